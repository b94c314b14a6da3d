-- Puts a simple game in tables, for the pass in native/. In such a game each copy's steps depend
-- only on its own vertex, nothing is ever taken, and the endings ask only where pieces stand. The
-- tables are those of native/pass.h, where vertices and pieces count from 0.
local tables = require "check.tables"

local expect = tables.expect

local MOST_SLOTS, MOST_VERTICES, MOST_BITS, NOBODY = 32, 65535, 61, 0xffffffff
local RELATED, NONE_OF, ENDING = 0, 1, 2

---Raised where the game turns out not to be that simple.
local UNSUITED = {}
local function need(condition) return condition or error(UNSUITED) end

---@param numbers integer[]
local function pack(numbers)
  local parts = {}
  for i, number in ipairs(numbers) do parts[i] = ("I4"):pack(number) end
  return table.concat(parts)
end

---@class Tabler
---@field game CheckedGame
---@field symmetries table[]
---@field column table? the column piece, if it is a lone one
---@field team table? the column piece, if it is a team
---@field team_offset integer how many bytes of a key come before that team's vertices would
---@field team_cells string[]? those vertices, for each cell of a row
---@field numbers table<string, integer> of the pieces, by name
---@field pool integer[]
---@field relations table<table, integer> those of the conditions
local Tabler = {}
Tabler.__index = Tabler

---Adds a relation to the pool, once it is known that each symmetry preserves it.
---@param lists table<any, any[]> by vertex; the key `true` stands for a copy that is not placed
---@return integer
function Tabler:relation(lists)
  for _, map in ipairs(self.symmetries) do
    for from, list in pairs(lists) do
      local is_listed = {}
      for _, to in ipairs(lists[from == true or map[from]] or {}) do is_listed[to] = true end
      for _, to in ipairs(list) do need(is_listed[map[to]]) end
    end
  end
  local pool, graph = self.pool, self.game.graph
  local first, n = #pool, #graph.vertices
  for i = 1, n + 2 do pool[first + i] = 0 end
  for i = 1, n + 1 do
    pool[first + i] = #pool
    for _, to in ipairs(lists[graph.vertices[i] or true] or {}) do
      pool[#pool + 1] = graph.order[to] - 1
    end
  end
  pool[first + n + 2] = #pool
  return first
end

---Asks the interpreter where one copy of the piece can go, and can be placed.
---@return integer relation
function Tabler:steps(piece)
  local game, name, lists = self.game, piece[1], { [true] = {} }
  need(not (piece.avoid[1] or piece.bars[1] or piece.takes[1] or piece.sees[1]))
  need(type(piece.moves) == "function" or piece.moves.kind == "along")
  for _, v in ipairs(game.graph.vertices) do
    local position = { [name] = { v } }
    for _, step in next, game:steps(position, piece, v, piece.moves, position) do
      need(type(step) ~= "table")
    end
  end
  for _, v in ipairs(game.graph.vertices) do
    local position = { [name] = { v } }
    lists[v] = {}
    for i, option in ipairs(piece.forbid[v] and {} or game:options(position, piece, 1, position)) do
      lists[v][i] = option.to
    end
    need(lists[v][1] or piece.forbid[v] or game.rules.stuck ~= "pass")
  end
  for _, v in ipairs(piece.start.kind and (piece.start[1] or game.graph.vertices) or {}) do
    if not piece.forbid[v] then table.insert(lists[true], v) end
  end
  need(lists[true][1] or not piece.start.kind)
  return self:relation(lists)
end

---@return integer[] test
function Tabler:related(condition)
  local graph, a, b, lists = self.game.graph, condition[1], condition[2], {}
  if condition.kind == "at" then
    self.relations[condition] = self.relations[condition]
      or self:relation { [true] = tables.sorted_keys(b) }
    return { RELATED, NOBODY, need(self.numbers[a]), self.relations[condition] }
  end
  need(a ~= b and self.numbers[a] and self.numbers[b])
  local is_turned = self.column and self.column[1] == a
  if not self.relations[condition] then
    for _, v in ipairs(graph.vertices) do
      lists[v] = graph:ball(v, condition[3] or 0, is_turned and graph.into or graph.out)
    end
    self.relations[condition] = self:relation(lists)
  end
  if is_turned then a, b = b, a end
  return { RELATED, self.numbers[a], self.numbers[b], self.relations[condition] }
end

---Appends the tests that leave a condition's truth on the stack.
---@param tests integer[]
function Tabler:add_tests(tests, condition, turn)
  local kind = condition.kind
  local function add_none_of(count) tables.append(tests, { NONE_OF, count, 0, 0 }) end
  if kind == "at" or kind == "meet" or kind == "within" then
    tables.append(tests, self:related(condition))
  elseif kind == "turn" then
    add_none_of(0)
    if self.game:mover(turn) ~= condition[1] then add_none_of(1) end
  else
    need(kind == "any" or kind == "all" or kind == "none")
    for _, part in ipairs(condition) do
      self:add_tests(tests, part, turn)
      if kind == "all" then add_none_of(1) end
    end
    add_none_of(#condition)
    if kind == "any" then add_none_of(1) end
  end
end

---Adds the phases and the tests, which depend on the goal, and the start.
---@param goal Goal
---@param start table
function Tabler:add_phases(native, goal, start)
  local game, phases, tests = self.game, {}, {}
  local turns = game.rules.turns
  local function bit(condition) return condition and 1 or 0 end
  for turn, entry in ipairs(turns) do
    local player, movers, first = game:mover(turn), 0, #tests // 4
    local names = type(entry) == "string" and { entry } or need(entry.kind == "one" and entry)
    for _, name in ipairs(names) do
      movers = movers | 1 << need(self.numbers[name])
    end
    for _, ending in ipairs(game.rules.endings) do
      self:add_tests(tests, ending.condition, turn)
      tables.append(tests, { ENDING, bit(goal.includes[ending.winner]), 0, 0 })
    end
    local if_stuck = game.rules.stuck == "draw" and "draw" or game:opponent(player)
    tables.append(phases, { bit(player == goal.player), movers, bit(type(entry) == "string"),
      turn % #turns, bit(goal.includes[if_stuck]), first, #tests // 4 })
  end

  local placed, row = tables.copy(start), { game:next_to_place(start) and #turns or 0, 0 }
  while game:next_to_place(placed) do
    local piece = game:next_to_place(placed) --[[@as table]]
    placed[piece[1]] = {}
    local next_phase = game:next_to_place(placed) and #phases // 7 + 1 or 0
    tables.append(phases,
      { bit(piece.player == goal.player), 1 << self.numbers[piece[1]], 1, next_phase, 0, 0, 0 })
  end
  for _, piece in ipairs(game.pieces) do
    local copies = start[piece[1]]
    for i = 1, piece.count or 1 do
      local vertex = copies and game.graph.order[need(copies[i])] - 1
      if piece == self.column then native.start_column = vertex or 0 end
      if piece ~= self.column then row[#row + 1] = vertex or native.n end
    end
  end
  native.phases, native.tests, native.test_count = pack(phases), pack(tests), #tests // 4
  native.start, native.pool = pack(row), pack(self.pool)
end

---@param arena Arena
---@param saved SavedSolution
---@return table native the tables that do not depend on the goal
function Tabler:begin(arena, saved)
  local game, graph, pieces, images, slots = self.game, self.game.graph, {}, {}, 0
  local n = #graph.vertices
  need(#game.fields == #game.pieces and not game.rules.illegal and game.rules.score ~= "cost")
  for i, piece in ipairs(game.pieces) do
    local copies = piece == self.column and 0 or piece.count or 1
    self.numbers[piece[1]] = i - 1
    if piece == self.team then self.team_offset = 4 * (2 + #game.pieces + slots) end
    tables.append(pieces, { slots, slots + copies, self:steps(piece) })
    slots = slots + copies
  end
  need(game.pieces[1] and #game.pieces <= MOST_SLOTS and slots <= MOST_SLOTS and n <= MOST_VERTICES)
  for _, map in ipairs(self.symmetries) do
    for _, v in ipairs(graph.vertices) do images[#images + 1] = graph.order[map[v]] - 1 end
    images[#images + 1] = n
  end
  return {
    n = n, slots = slots, piece_count = #game.pieces, pieces = pack(pieces),
    turns = #game.rules.turns, limit = math.min(arena.limit, math.maxinteger),
    column = self.column and self.numbers[self.column[1]] or NOBODY,
    width = self.column and n or 1, start_column = 0,
    symmetry_count = #self.symmetries, symmetries = pack(images),
    key_length = 2 + #game.pieces + slots, stride = saved.rows.stride or 1,
  }
end

---The pass has no columns for a team, so each of its cells becomes a row.
---@param rows SavedRows
---@param keys string
---@return string keys
function Tabler:spread(rows, keys)
  local size, parts = 4 * rows.key_length, {}
  for index = 1, #keys // size do
    local row, key = rows:read(keys, index), keys:sub((index - 1) * size + 1, index * size)
    need(rows.repeats and row.copies == self.team.count and row.width > 0)
    if not self.team_cells then
      self.team_cells = {}
      for column, copies in rows:columns(row) do
        for i, v in ipairs(copies) do copies[i] = self.game.graph.order[v] - 1 end
        self.team_cells[column] = pack(copies)
      end
      local nowhere = pack({ NOBODY }):rep(row.copies)
      for column = row.width + 1, row.stride do self.team_cells[column] = nowhere end
    end
    local before, after = key:sub(1, self.team_offset), key:sub(self.team_offset + 1)
    parts[index] = before .. table.concat(self.team_cells, after .. before) .. after
  end
  return table.concat(parts)
end

---Raises the error that the pass found.
---@param arena Arena
function Tabler:fail(arena, fault, phase, column, slots)
  local vertices, position, at = self.game.graph.vertices, { turn = phase + 1 }, 1
  for _, piece in ipairs(self.game.pieces) do
    local copies = { vertices[column + 1] }
    for i = 1, piece ~= self.column and (piece.count or 1) or 0 do
      copies[i], at = vertices[("I4"):unpack(slots, at) + 1], at + 4
    end
    position[piece[1]] = copies
  end
  expect(false, "at %s: %s", arena:describe(position), fault)
end

---@return Depths starts
local function check(arena, saved, goals, symmetries)
  local self = { game = arena.game, symmetries = symmetries }
  self[saved.rows.stride and "column" or "team"] = saved.column
  self.numbers, self.pool, self.relations = {}, {}, {}
  local native, starts = setmetatable(self, Tabler):begin(arena, saved), {}
  for i, goal in ipairs(goals) do
    self:add_phases(native, goal, arena:start())
    local plies, next_block = goal.number == 3 and 3 or 1, saved:blocks()
    native.bits = 0
    for block in saved.summary.distances and saved:blocks() or function() end do
      native.bits = math.max(native.bits, #block.numbers[plies] + 1)
      need(native.bits <= MOST_BITS and not block.numbers[plies + 1][1])
    end
    local result = { require("check.native").check(native, function()
      local block = next_block()
      if not block then return nil end
      return self.team and self:spread(saved.rows, block.keys) or block.keys, block.flags[1],
        block.flags[goal.number + 1], table.concat(block.numbers[plies])
    end) }
    if need(#result > 0) and not result[1] then self:fail(arena, table.unpack(result, 2)) end
    starts[i] = result[1] >= 0 and { plies = result[1], cost = 0 }
    collectgarbage()
  end
  return starts
end

---@param arena Arena
---@param saved SavedSolution
---@param goals Goal[]
---@param symmetries table[]
---@return Depths? starts nil if the game, or a symmetry, does not suit tables
return function(arena, saved, goals, symmetries)
  local is_checked, result = pcall(check, arena, saved, goals, symmetries)
  if not is_checked and result ~= UNSUITED then error(result, 0) end
  return is_checked and result or nil
end
