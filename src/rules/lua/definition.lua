-- P.game: the part of a ruleset that is known before there is a graph.
local check = require "check"
local params = require "params"

local definition = {}

local KEYS = check.set "name about players codes params board rules"

---@param place Place
---@return string[]
function definition.players(place, given)
  local players = check.list(place, "players", check.type(place, "players", given, "table"))
  for _, player in ipairs(players) do check.name(place, "a player's name", player) end
  if #players ~= 2 or players[1] == players[2] or players[1] == "draw" or players[2] == "draw" then
    check.fail(place, "players", "players must be two different names, and neither 'draw'")
  end
  return players
end

---The codes of the first player, the second, and a draw; nil if none are given.
---@param place Place
---@param players string[]
---@return integer[]?
function definition.codes(place, given, players)
  if given == nil then return nil end
  check.keys(place, "codes", given, { [players[1]] = true, [players[2]] = true, draw = true })
  local codes = {}
  for i, winner in ipairs { players[1], players[2], "draw" } do
    if given[winner] == nil then check.fail(place, "codes", "codes lacks %s", winner) end
    codes[i] = check.integer(place, winner, given[winner])
  end
  return codes
end

---The rules in words, as one paragraph; nil if there are none.
---@param place Place
---@return string?
function definition.about(place, given)
  if not check.optional(place, "about", given, "string") then return nil end
  local paragraph = given:gsub("%s+", " "):gsub("^ ", ""):gsub(" $", "")
  return paragraph ~= "" and check.text(place, "about", paragraph) or nil
end

function definition.game(place, given)
  check.keys(place, "P.game", given, KEYS)
  local players = definition.players(place, given.players)
  return check.node("game", place, {
    name = check.text(place, "name", given.name) or place:match "([^/]*):%d+$",
    about = definition.about(place, given.about),
    players = players,
    codes = definition.codes(place, given.codes, players) or { 1, 2, 0 },
    params = params.declare(place, given.params, {}),
    board = given.board,
    board_place = place,
    rules = check.type(place, "rules", given.rules, "function"),
    rules_place = check.defined(given.rules),
  })
end

return definition
