-- Checks one player's strategy: that following its lines gets the player the claimed result,
-- whatever the opponent does.
--
-- A line gives the move at one of the player's positions, and promises something about the rest of
-- play. The claim is such a promise about the start. A promise is kept if every play from there
-- reaches a good ending, or a line whose own promise is strong enough. A promise is a table:
--   rank   a good ending comes within this many plies; nil if the player need only hold out
--   cost   at most this much is paid until then; nil unless the claim has a cost
--   left   no bad ending comes within this many plies; nil if an ending is to be forced
-- Ranks fall with each ply, so by induction a strategy that forces an ending cannot go in circles.
local Game = require "check.game"
local json = require "check.json"
local tables = require "check.tables"

local LINE_KEYS = tables.set "at move rank cost left"
local ANY_RANK = math.maxinteger -- not math.huge, which would never fall

---@class CheckedStrategy
---@field arena Arena
---@field player string
---@field is_good table<string, true> the results that the player may settle for
---@field claim table the promise about the start
---@field lines { number: integer, text: string, promise: table }[]
---@field promises table<string, table> those of the lines, by the key of the position
---@field followed table<string, table> the strongest followed from each other position
---@field reached integer how many such positions there are
local Strategy = {}
Strategy.__index = Strategy

---@param arena Arena
---@param player string
---@param claim { winner: string, plies: integer?, cost: integer? }
---@return CheckedStrategy
function Strategy.new(arena, player, claim)
  local is_good = { [player] = true, [claim.winner] = true }
  local promise = { left = arena.limit }
  if claim.plies or claim.cost or not is_good[arena.endless] then
    promise = { rank = math.min(claim.plies or ANY_RANK, arena.limit), cost = claim.cost }
  end
  local strategy = { arena = arena, player = player, is_good = is_good, claim = promise }
  strategy.lines, strategy.promises, strategy.followed, strategy.reached = {}, {}, {}, 0
  return setmetatable(strategy, Strategy)
end

---Notes a line. Of two for one position, other lines rely on the later.
---@param line table
---@param text string the same as JSON, which takes far less memory to keep
---@param number integer its place in the file
function Strategy:add(line, text, number)
  tables.expect_keys("the line", line, LINE_KEYS)
  local promise = {}
  for key in pairs(self.claim) do
    local is_unlimited = key == "left" and self.arena.limit == math.huge
    promise[key] = is_unlimited and math.huge or tables.count(key, line[key])
  end
  self.promises[self.arena:key(self.arena:read(line.at))] = promise
  self.lines[#self.lines + 1] = { number = number, text = text, promise = promise }
end

---Whether keeping the promise `kept` also keeps `wanted`.
local function implies(kept, wanted)
  if not wanted.rank then return kept.left >= wanted.left end
  return kept.rank <= wanted.rank and (not wanted.cost or kept.cost <= wanted.cost)
end

local function paid(after) return after[Game.PAID] or 0 end

---What remains of a promise after a move.
local function remainder(promise, plies, cost)
  if not promise.rank then return { left = promise.left - plies } end
  return { rank = promise.rank - plies, cost = promise.cost and promise.cost - cost }
end

Strategy.implies, Strategy.remainder = implies, remainder

local function describe(promise)
  if not promise.rank then return "left " .. promise.left end
  local cost = promise.cost and "cost " .. promise.cost
  if cost and promise.rank > ANY_RANK // 2 then return cost end
  return "rank " .. promise.rank .. (cost and " and " .. cost or "")
end

function Strategy:fail(position, format, ...)
  error(("at %s: " .. format):format(self.arena:describe(position), ...), 0)
end

---Checks what can be told of a position at once.
---@return table[]? successors those that must be followed, if the opponent is to choose
---@return integer? plies that the choice takes
function Strategy:examine(position, promise)
  if promise.rank and promise.rank < 0 then self:fail(position, "play is longer than promised") end
  if promise.cost and promise.cost < 0 then self:fail(position, "play costs more than promised") end
  local key = self.arena:key(position)
  local listed, followed = self.promises[key], self.followed[key]
  if listed and not implies(listed, promise) then
    self:fail(position, "its line has %s, but needs %s", describe(listed), describe(promise))
  end
  if listed or followed and implies(followed, promise) then return end

  local successors, winner, chooser, plies = self.arena:play(position)
  self.followed[key], self.reached = promise, self.reached + (followed and 0 or 1)
  if winner and not self.is_good[winner] then self:fail(position, "the result is %s", winner) end
  if winner or promise.left and promise.left < plies then return end
  if chooser == self.player then self:fail(position, "no line gives the move of %s", chooser) end
  return successors, plies
end

---Follows every choice of the opponent from a position, as far as an ending or a line.
function Strategy:follow(position, promise)
  local level, promises, depth = { position }, { promise }, 0
  while #level > 0 do
    local deeper, remainders = {}, {}
    for i, here in ipairs(level) do
      local successors, plies = self:examine(here, promises[i])
      if successors then
        local rest = remainder(promises[i], plies, 0)
        for _, after in ipairs(successors) do
          if promise.cost then rest = remainder(promises[i], plies, paid(after)) end
          deeper[#deeper + 1], remainders[#deeper + 1] = after, rest
        end
      end
    end
    level, promises, depth = deeper, remainders, depth + 1
    if promise.rank and level[1] and depth > self.reached then
      self:fail(level[1], "the opponent can keep play going for ever")
    end
  end
end

---Checks that a line's move is legal, and keeps its promise.
function Strategy:check_line(line, promise)
  local arena = self.arena
  local position = arena:read(line.at)
  local successors, winner, chooser, plies = arena:play(position)
  if winner then self:fail(position, "the game is over, so there is no move") end
  if chooser ~= self.player then self:fail(position, "the choice is for %s", chooser) end

  local wanted, cheapest = arena:read(line.move, position), nil
  wanted.turn = successors[1].turn
  local key = arena:key(wanted)
  for _, after in ipairs(successors) do
    local is_cheaper = not cheapest or paid(after) < paid(cheapest)
    if is_cheaper and arena:key(after) == key then cheapest = after end
  end
  if not cheapest then self:fail(position, "no move leads to %s", arena:describe(wanted)) end
  if promise.left and promise.left < plies then return end
  self:follow(cheapest, remainder(promise, plies, paid(cheapest)))
end

---Raises an error at the first promise that is not kept.
---@param locate fun(number: integer?) is told each line's number, or nil for the claim
function Strategy:check(locate)
  for _, line in ipairs(self.lines) do
    locate(line.number)
    self:check_line(json.decode(line.text), line.promise)
  end
  locate(nil)
  self:follow(self.arena:start(), self.claim)
end

return Strategy
