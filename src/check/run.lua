-- A run: the proofs that `"more": true` joins, as --least writes them. They must be about one game,
-- in which one integer parameter rises, and only then do they prove anything together.
local params = require "check.params"
local tables = require "check.tables"
local text = require "check.text"

local expect, spell = tables.expect, text.spell

---@class Run
---@field last Statement
---@field name string? the parameter that rises; nil until there are two proofs
---@field from integer? every value from this one to the last has a proof
---@field has_won table<string, true> the winners of the proofs before the last
local Run = {}
Run.__index = Run

---@param first Statement
---@return Run
function Run.new(first) return setmetatable({ last = first, has_won = {} }, Run) end

---The one parameter that differs from the last proof's.
---@param statement Statement
---@return string
function Run:rising_param(statement)
  local before, after, rising = self.last.header.params, statement.header.params, self.name
  for _, name in ipairs(tables.sorted_keys(after)) do
    if spell(after[name]) ~= spell(before[name]) then
      expect(statement.params[name].kind == "integer" and name == (rising or name),
        "%s changes within a run, where only one integer parameter may", name)
      rising = name
    end
  end
  expect(rising and after[rising] > before[rising], "a parameter must rise within a run")
  return rising
end

---Raises an error unless the statement may come next.
---@param statement Statement
function Run:add(statement)
  local before, after = self.last.header, statement.header
  expect(spell(before.files) == spell(after.files), "the rules change within a run")
  -- A ruleset's own board may grow with the parameter. Then neither proof has a graph.
  expect(spell(before.graph) == spell(after.graph), "the graph changes within a run")

  local name = self:rising_param(statement)
  self.name, self.from = name, self.from or before.params[name]
  for missing = before.params[name] + 1, after.params[name] - 1 do
    -- In version 1, a hidden piece's escape had no proof, and such a value was left out.
    expect(statement:hides_with(name, missing), "the run lacks a proof for %s=%d", name, missing)
    self.from = after.params[name]
  end

  self.has_won[before.claim.winner], self.last = true, statement
  local players = statement.game.players
  expect(not (self.has_won[players[1]] and self.has_won[players[2]]),
    "the run goes on after each player has won, so it seeks no least value")
end

---What the proofs show together, about each player who wins none before the last.
---@return string[]
function Run:conclusions()
  local name, from, last, lines = self.name, self.from, self.last, {}
  if not name or from == last.header.params[name] then return lines end
  local to = last.header.params[name]
  for _, player in ipairs(last.game.players) do
    local who, setting = text.word(player), params.setting(name, to)
    local line
    if player ~= last.claim.winner then
      line = ("%s cannot force a win with %s from %d to %d"):format(who, text.word(name), from, to)
    elseif from == last.params[name].min then
      line = ("least %s at which %s can force a win"):format(setting, who)
    else
      line = ("from %d up, %s is the first value at which %s can force a win; values below %d are "
        .. "not covered"):format(from, setting, who, from)
    end
    if not self.has_won[player] then lines[#lines + 1] = line end
  end
  return lines
end

return Run
