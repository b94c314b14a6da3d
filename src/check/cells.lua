-- Checks the values of a saved solution one position at a time, by the interpreter. It gives each
-- image of a position that position's values, and checks the image too, so it trusts no symmetry.
local Game = require "check.game"
local tables = require "check.tables"

local copy, expect = tables.copy, tables.expect

---@alias Depth { plies: integer, cost: integer }|false false for never
---@alias Depths Depth[] beside the goals

local ZERO = { plies = 0, cost = 0 }

local function is_less(a, b)
  if not a or not b then return a and not b end
  if a.cost ~= b.cost then return a.cost < b.cost end
  return a.plies < b.plies
end

---@class Cells
---@field arena Arena
---@field game CheckedGame
---@field saved SavedSolution
---@field goals Goal[]
---@field symmetries table[]
---@field horizon integer the greatest clock; 0 unless values depend on the plies left
---@field values table<string, string> by clock and position, as Cells:pack gives them
local Cells = {}
Cells.__index = Cells

local function has_cell(plane, cell) return plane:byte(cell // 8 + 1) >> cell % 8 & 1 == 1 end

local function read_number(planes, cell)
  local number = 0
  for bit, plane in ipairs(planes) do
    if has_cell(plane, cell) then number = number | 1 << bit - 1 end
  end
  return number
end

---The plies and the cost for each goal, with -1 plies for never. A string takes little memory.
---@return string
function Cells:pack(block, cell)
  local parts = {}
  for i, goal in ipairs(self.goals) do
    local first = goal.number == 3 and 3 or 1
    parts[i] = ("jj"):pack(-1, 0)
    if has_cell(block.flags[goal.number + 1], cell) then
      parts[i] = ("jj"):pack(read_number(block.numbers[first], cell),
        read_number(block.numbers[first + 1], cell))
    end
  end
  return table.concat(parts)
end

---Calls `visit(position, key, clock, packed)` for the position and each of its images.
function Cells:each_image(position, visit, ...)
  local game = self.game
  local orbit, is_met = { position }, { [game:key(position)] = true }
  for _, known in ipairs(orbit) do
    visit(known, game:key(known), ...)
    for _, map in ipairs(self.symmetries) do
      local image = copy(known)
      for _, piece in ipairs(game.pieces) do
        local copies = {}
        for i, v in ipairs(known[piece[1]]) do copies[i] = map[v] end
        image[piece[1]] = game.graph:sort(copies)
      end
      local key = game:key(image)
      if not is_met[key] then is_met[key], orbit[#orbit + 1] = true, image end
    end
  end
end

function Cells:each(visit)
  local rows = self.saved.rows
  for block in self.saved:blocks() do
    local first = 0
    for index = 1, block.rows do
      local row = rows:read(block.keys, index)
      expect(row.clock <= self.horizon, "a key is malformed")
      for column, copies in rows:columns(row) do
        local cell, position = first + column - 1, copy(row.position)
        if copies[1] then position[self.saved.column[1]] = copies end
        if has_cell(block.flags[1], cell) then
          self:each_image(position, visit, row.clock, self:pack(block, cell))
        end
      end
      first = first + row.stride
    end
  end
end

---@return Depths
function Cells:unpack(packed)
  local depths = {}
  for i = 1, #self.goals do
    local plies, cost = ("jj"):unpack(packed, 16 * i - 15)
    depths[i] = plies >= 0 and { plies = plies, cost = cost }
  end
  return depths
end

---What the rules make of a position, given the values after it. A position that is yet to be
---placed, or in which the game is over, need not be in the file.
---@param left number plies
---@param is_trusted boolean whether the file's own values for it will do
---@return Depths
function Cells:evaluate(position, left, is_trusted)
  local arena, best = self.arena, {}
  local packed = is_trusted
    and self.values[math.min(left, self.horizon) .. " " .. arena:key(position)]
  if packed then return self:unpack(packed) end
  local successors, winner, chooser, plies = arena:play(position)
  expect(winner or plies == 0 or not is_trusted, "the file lacks %s", arena:describe(position))
  for i, goal in ipairs(self.goals) do
    best[i] = winner and goal.includes[winner] and ZERO
      or not winner and left >= plies and chooser ~= goal.player and ZERO or false
  end
  for _, after in ipairs(left >= plies and successors or {}) do
    local cost = plies > 0 and self.saved.summary.distances and after[Game.PAID] or 0
    for i, depth in ipairs(self:evaluate(after, left - plies, true)) do
      depth = depth and depth.plies + plies <= left and {
        plies = self.saved.summary.distances and depth.plies + plies or 0,
        cost = depth.cost + cost,
      }
      expect(not depth or depth.cost >= 0 and depth.plies >= 0, "a value is too large")
      local is_chooser = chooser == self.goals[i].player
      if is_chooser and is_less(depth, best[i]) or not is_chooser and is_less(best[i], depth) then
        best[i] = depth
      end
    end
  end
  return best
end

function Cells:check(position, left, packed)
  local stored = self:unpack(packed)
  for i, required in ipairs(self:evaluate(position, left, false)) do
    expect(not is_less(stored[i], required) and not is_less(required, stored[i]),
      "at %s: its value does not follow from the rules and the next positions",
      self.arena:describe(position))
  end
end

---@param arena Arena
---@param saved SavedSolution
---@param goals Goal[]
---@param symmetries table[]
---@return Depths starts
return function(arena, saved, goals, symmetries)
  local game, limit = arena.game, arena.limit
  local has_clock = game.rules.score == "cost" and limit < math.huge
  local self = setmetatable({ arena = arena, game = game, saved = saved, goals = goals }, Cells)
  self.horizon = has_clock and math.min(tables.count("horizon", saved.summary.horizon), limit) or 0
  self.symmetries, self.values = symmetries, {}
  self:each(function(_, key, clock, packed) self.values[clock .. " " .. key] = packed end)
  self:each(function(position, _, clock, packed)
    self:check(position, has_clock and clock or limit, packed)
    -- If one more ply changes nothing, then nor do any more.
    if has_clock and clock == self.horizon and clock < limit then
      self:check(position, clock + 1, packed)
    end
  end)
  return self:evaluate(arena:start(), limit, true)
end
