-- P.game: the part of a ruleset that is known before there is a graph.
local check = require "check"
local params = require "params"

local definition = {}

local KEYS = check.set "name about players codes params board rules"

---@param site Site
---@return string[]
function definition.players(site, given)
  local players = check.list(site, "players", check.type(site, "players", given, "table"))
  for _, player in ipairs(players) do check.name(site, "a player's name", player) end
  if #players ~= 2 or players[1] == players[2] or players[1] == "draw" or players[2] == "draw" then
    check.fail(site, "players", "players must be two different names, and neither 'draw'")
  end
  return players
end

---The codes of the first player, the second, and a draw; nil if none are given.
---@param site Site
---@param players string[]
---@return integer[]?
function definition.codes(site, given, players)
  if given == nil then return nil end
  check.keys(site, "codes", given, { [players[1]] = true, [players[2]] = true, draw = true })
  local codes = {}
  for i, winner in ipairs { players[1], players[2], "draw" } do
    if given[winner] == nil then check.fail(site, "codes", "codes lacks %s", winner) end
    codes[i] = check.integer(site, winner, given[winner])
  end
  return codes
end

---The rules in words, as one paragraph; nil if there are none.
---@param site Site
---@return string?
function definition.about(site, given)
  if not check.optional(site, "about", given, "string") then return nil end
  local paragraph = given:gsub("%s+", " "):gsub("^ ", ""):gsub(" $", "")
  return paragraph ~= "" and check.text(site, "about", paragraph) or nil
end

function definition.game(site, given)
  check.keys(site, "P.game", given, KEYS)
  local players = definition.players(site, given.players)
  return check.node("game", site, {
    name = check.text(site, "name", given.name) or site:match "([^/]*):%d+$",
    about = definition.about(site, given.about),
    players = players,
    codes = definition.codes(site, given.codes, players) or { 1, 2, 0 },
    params = params.declare(site, given.params, {}),
    board = given.board,
    board_site = site,
    rules = check.type(site, "rules", given.rules, "function"),
    rules_site = check.defined(given.rules),
  })
end

return definition
