-- Checks how a hidden piece's player gets the claimed result. A line is a position of check.hidden,
-- with a promise as in check.strategy, and gives no move. More places are never worse for the
-- hider, so a line covers each position that looks the same and has all of its places. The family
-- of lines must be closed: from each, the hider can answer every move so as to be covered one ply
-- later.
local Strategy = require "check.strategy"
local json = require "check.json"
local tables = require "check.tables"

---@class CheckedFamily: CheckedStrategy
---@field arena HiddenArena
---@field members table<string, { places: any[], promise: table }[]> by what the seeker sees
local Family = setmetatable({}, Strategy)
Family.__index = Family

---@param arena HiddenArena
---@param player string
---@param claim { winner: string, plies: integer?, cost: integer? }
---@return CheckedFamily
function Family.new(arena, player, claim)
  local family = Strategy.new(arena, player, claim) --[[@as CheckedFamily]]
  family.members = {}
  return setmetatable(family, Family)
end

function Family:add(line, text, number)
  tables.expect(line.move == nil, "a family's line has no move")
  Strategy.add(self, line, text, number)
  local position = self.arena:read(line.at)
  local visible = self.arena:visible(position)
  tables.expect(not self.arena.game:next_to_place(position), "a family's line lacks a piece")
  self.members[visible] = self.members[visible] or {}
  table.insert(self.members[visible],
    { places = position[self.arena.piece[1]], promise = self.lines[#self.lines].promise })
end

function Family:covers(position, promise)
  local has_place = {}
  for _, place in ipairs(position[self.arena.piece[1]] or {}) do has_place[place] = true end
  for _, member in ipairs(self.members[self.arena:visible(position)] or {}) do
    local covers = Strategy.implies(member.promise, promise)
    for _, place in ipairs(member.places) do covers = covers and has_place[place] end
    if covers then return true end
  end
  return false
end

---Whether the hider can keep the promise.
---@param may_play boolean whether a ply may be played before a line must cover the position
---@return boolean
function Family:keeps(position, promise, may_play)
  if promise.rank and promise.rank < 0 then return false end
  if not may_play and self:covers(position, promise) then return true end
  local successors, winner, chooser, plies = self.arena:play(position)
  if winner then return self.is_good[winner] == true end
  if promise.left and promise.left < plies then return true end
  if plies > 0 and not may_play then return false end
  local picks, rest = chooser == self.player, Strategy.remainder(promise, plies, 0)
  for _, after in ipairs(successors) do
    if self:keeps(after, rest, may_play and plies == 0) == picks then return picks end
  end
  return not picks
end

---Raises an error at the first promise that is not kept.
---@param locate fun(number: integer?) is told each line's number, or nil for the claim
function Family:check(locate)
  for _, line in ipairs(self.lines) do
    locate(line.number)
    local position = self.arena:read(json.decode(line.text).at)
    if not self:keeps(position, line.promise, true) then
      self:fail(position, "%s cannot be sure of a position that the family covers", self.player)
    end
  end
  locate(nil)
  tables.expect(self:keeps(self.arena:start(), self.claim, false),
    "the family does not cover the start")
end

return Family
