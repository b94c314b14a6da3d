-- Which positions the keys and cells of a saved solution stand for.
local tables = require "check.tables"

local expect, has = tables.expect, tables.has

local MOST_SETS, MOST_MULTISETS = 1 << 17, 1 << 20

---@class SavedRow
---@field position table without the column piece
---@field clock integer
---@field copies integer of the column piece on the board
---@field room any[] the vertices that its columns are sets or multisets of
---@field width integer its columns; none if the key stands for many positions
---@field stride integer the cells that it takes

---@class SavedRows
---@field game CheckedGame
---@field column table? the column piece
---@field key_length integer
---@field stride integer? that of every row, unless the column piece is a team
---@field repeats boolean the columns are multisets of all the vertices
local Rows = {}
Rows.__index = Rows

---@param game CheckedGame
---@param column table?
---@return SavedRows
function Rows.new(game, column)
  local self = setmetatable({ game = game, column = column, key_length = 2 }, Rows)
  if not column or (column.count or 1) == 1 then
    self.stride = column and (#game.graph.vertices + 7) // 8 * 8 or 1
  end
  self.repeats = column ~= nil and not self.stride
    and (#game.graph.vertices > 64 or not has(column.avoid, column[1]))
  for _, field in ipairs(game.fields) do
    local copies = field.kind == "piece" and field ~= column and (field.count or 1) or 0
    local numbers = field.size and math.max(field.size + 31, 32) // 32 or 1
    self.key_length = self.key_length + copies + numbers
  end
  return self
end

---Multisets are as many as the sets of `size` - 1 more members.
function Rows:count_columns(members, size)
  if self.repeats then members = members + size - 1 end
  local count = size <= members and 1 or 0
  for i = 1, math.min(size, members - size) do
    count = count * (members - i + 1) // i
    expect(count <= (self.repeats and MOST_MULTISETS or MOST_SETS), "a key is malformed")
  end
  return count
end

function Rows:find_room(position)
  local team, is_taken, room = self.column --[[@as table]], {}, {}
  for _, other in ipairs(team.avoid) do
    local is_mutual = has(self.game.named[other].avoid, team[1])
    for _, v in ipairs(is_mutual and position[other] or {}) do is_taken[v] = true end
  end
  for _, v in ipairs(self.game.graph.vertices) do
    if not is_taken[v] and not team.forbid[v] then room[#room + 1] = v end
  end
  return room
end

---@param keys string
---@param index integer
---@return SavedRow
function Rows:read(keys, index)
  local game, column, at = self.game, self.column, (index - 1) * 4 * self.key_length + 1
  local function take()
    at = at + 4
    return (("I4"):unpack(keys, at - 4))
  end
  local clock, position, counts = take(), { turn = take() + 1 }, {}
  expect(game.rules.turns[position.turn], "a key is malformed")
  for _, field in ipairs(game.fields) do
    if field.kind == "piece" then
      counts[field] = take()
      expect(counts[field] <= (field.count or 1), "a key is malformed")
    elseif field.kind == "var" then
      position[field[1]] = field.min + take()
    else
      local raised, word = {}, take()
      for flag = 1, field.size do
        if flag > 1 and flag % 32 == 1 then word = take() end
        raised[#raised + 1] = word >> (flag - 1) % 32 & 1 == 1 and flag or nil
      end
      position[field[1]] = raised
    end
  end
  local row = { position = position, clock = clock, copies = counts[column] or 0, room = {} }
  for _, piece in ipairs(game.pieces) do
    local copies = {}
    for _ = 1, piece ~= column and (piece.count or 1) or 0 do
      copies[#copies + 1] = game.graph.vertices[take() + 1]
    end
    if piece ~= column and #copies ~= counts[piece] then
      row.width, row.stride = 0, self.stride or 8
      return row
    end
    position[piece[1]] = game.graph:sort(copies)
  end
  row.room = (self.stride or self.repeats) and game.graph.vertices or self:find_room(position)
  row.width = self.stride and row.copies > 0 and #row.room
    or self:count_columns(#row.room, row.copies)
  row.stride = self.stride or (row.width + 7) // 8 * 8
  return row
end

---How many cells the rows of these keys take.
---@param keys string
---@return integer rows
---@return integer cells
function Rows:count(keys)
  local rows, cells = #keys // (4 * self.key_length), 0
  if self.stride then return rows, rows * self.stride end
  for index = 1, rows do cells = cells + self:read(keys, index).stride end
  return rows, cells
end

local function next_set(picks)
  local raised = 1
  while picks[raised + 1] and picks[raised + 1] == picks[raised] + 1 do
    picks[raised], raised = raised, raised + 1
  end
  picks[raised] = picks[raised] and picks[raised] + 1
end

local function next_multiset(picks, most)
  local raised = #picks
  while raised > 1 and picks[raised] == most do raised = raised - 1 end
  for i = #picks, math.max(raised, 1), -1 do picks[i] = picks[raised] + 1 end
end

---Gives each column's number, and the vertices of the column piece there.
---@param row SavedRow
---@return fun(): integer?, any[]?
function Rows:columns(row)
  local column, picks, advance = 0, {}, self.repeats and next_multiset or next_set
  for i = 1, row.copies do picks[i] = self.repeats and 1 or i end
  return function()
    if column == row.width then return nil end
    local copies = {}
    for i, pick in ipairs(picks) do copies[i] = row.room[pick] end
    advance(picks, #row.room)
    column = column + 1
    return column, copies
  end
end

return Rows
