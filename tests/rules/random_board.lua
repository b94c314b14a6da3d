-- Draws a small board with coordinates, for board_ruleset.lua. If the board is symmetric, so is
-- every list of vertices or of directions that it gives.
local shared = require "random_parts"

local braces, chance, pick, quote = shared.braces, shared.chance, shared.pick, shared.quote

local Board = {}
Board.__index = Board

---The image of an offset under the symmetry, or the offset itself if there is none.
function Board:turned(down, right)
  return self.symmetry == "rotation" and -down or down, self.symmetry and -right or right
end

---Cells are numbered from 0, row by row.
function Board:image(cell)
  if self.symmetry == "rotation" then return self.rows * self.columns - 1 - cell end
  return self.symmetry and cell + self.columns - 1 - 2 * (cell % self.columns) or cell
end

function Board:label(cell)
  if not self.is_named then return tostring(cell) end
  return quote(("c%dr%d"):format(cell % self.columns, cell // self.columns))
end

---@param cells table<integer, true>
---@return string
function Board:list(cells)
  local labels = {}
  for _, cell in ipairs(self.cells) do labels[#labels + 1] = cells[cell] and self:label(cell) end
  return braces(labels)
end

---The cells of a list, and their images.
---@return table<integer, true>
function Board:closed(list)
  local cells = {}
  for _, cell in ipairs(list) do cells[cell], cells[self:image(cell)] = true, true end
  return cells
end

---At least one cell, and about this percentage of them all.
function Board:zone(percent)
  local list = shared.some(self.cells, self.symmetry and percent // 2 or percent)
  return self:closed(list[1] and list or { pick(self.cells) })
end

local OFFSETS = {
  { 0, 1 }, { 0, -1 }, { 1, 0 }, { -1, 0 }, { 1, 1 }, { 1, -1 }, { -1, 1 }, { -1, -1 },
  { 0, 2 }, { 0, -2 }, { 1, 2 }, { 1, -2 }, { -1, 2 }, { -1, -2 },
}

---@param has_leaps boolean whether an offset may pass over a cell
---@return string list of { drow, dcol }
function Board:directions(has_leaps)
  local list, known = {}, {}
  for _ = 1, self.symmetry and 3 or 5 do
    local offset = OFFSETS[math.random(has_leaps and #OFFSETS or 8)]
    for _, text in ipairs { braces(offset), braces { self:turned(offset[1], offset[2]) } } do
      list[#list + 1], known[text] = not known[text] and text or nil, true
    end
  end
  return braces(list)
end

---Whether there is an edge from `u` to `v`. An edge and its image get the same answer.
function Board:decide(decided, u, v, percent)
  local function key(a, b) return (self.is_directed or a < b) and a * 100 + b or b * 100 + a end
  local first = math.min(key(u, v), key(self:image(u), self:image(v)))
  if decided[first] == nil then decided[first] = chance(percent) end
  return decided[first]
end

---The board as P.grid gives it, with every straight edge.
---@param has_diagonals boolean
---@return string
function Board:grid(has_diagonals)
  local options = { "diagonals = " .. tostring(has_diagonals) }
  if #self.cells < self.rows * self.columns then
    local kept = {}
    for i, cell in ipairs(self.cells) do kept[i] = ("[%d] = true"):format(cell) end
    options[#options + 1] = ("cells = function(r, c) return (%s)[r * %d + c] end"):format(
      braces(kept), self.columns)
  end
  if self.is_named then
    options[#options + 1] = 'label = function(r, c) return "c" .. c .. "r" .. r end'
  end
  return ("P.grid(%d, %d, %s)"):format(self.rows, self.columns, braces(options))
end

function Board:text()
  local edges, coords, decided, columns = {}, {}, {}, self.columns
  local straight = (self.is_directed or chance(20)) and #self.cells < 30 and 85 or 100
  local diagonal = pick { 0, 0, 50, straight }
  for _, u in ipairs(self.cells) do
    coords[#coords + 1] = ("[%s] = %s"):format(self:label(u), braces { u // columns, u % columns })
    for _, v in ipairs(self.cells) do
      local down, right = math.abs(u // columns - v // columns), math.abs(u % columns - v % columns)
      if math.max(down, right) == 1 and (self.is_directed or u < v)
        and self:decide(decided, u, v, down == right and diagonal or straight) then
        edges[#edges + 1] = braces { self:label(u), self:label(v) }
      end
    end
  end
  if not self.is_directed and straight == 100 and diagonal ~= 50 then
    return self:grid(diagonal == 100)
  end
  return ("{ directed = %s,\n    coords = %s,\n    edges = %s }"):format(
    self.is_directed, braces(coords), braces(edges))
end

---@param rows integer
---@param columns integer
---@param is_symmetric boolean
return function(rows, columns, is_symmetric)
  local board = setmetatable({ rows = rows, columns = columns, cells = {} }, Board)
  board.symmetry = is_symmetric and pick { "mirror", "mirror", "rotation" }
  board.is_named, board.is_directed = chance(20), rows > 1 and chance(15)
  local size = rows * columns
  local has_holes = rows > 1 and size > 6 and size <= 12 and chance(25)
  local holes = board:closed { has_holes and math.random(size) - 1 or nil }
  for cell = 0, size - 1 do board.cells[#board.cells + 1] = not holes[cell] and cell or nil end
  return board
end
