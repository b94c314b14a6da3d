-- P.grid, which writes out the `board` of a game that is played on rows and columns.
local check = require "check"

local OPTIONS = check.set "cells diagonals label"
local MOST_CELLS = 250000
---The neighbours that come before a cell in row order.
local EARLIER = { { -1, -1 }, { -1, 0 }, { -1, 1 }, { 0, -1 } }

---@param site Site
---@param what string
---@return integer
local function read_side(site, what, value)
  local side = type(value) == "number" and math.tointeger(value)
  if not side or side < 1 then
    check.fail(site, nil, "the %s of P.grid must be an integer of at least 1, not %s", what,
      check.show(value))
  end
  return side --[[@as integer]]
end

---@param site Site
---@return GridOptions
local function read_options(site, given)
  if given == nil then return {} end
  check.keys(site, "the options of P.grid", given, OPTIONS)
  check.optional(site, "cells", given.cells, "function")
  check.optional(site, "label", given.label, "function")
  local diagonals = given.diagonals
  if diagonals and diagonals ~= true and type(diagonals) ~= "function" then
    check.mismatch(site, "diagonals", diagonals, "a boolean or a function")
  end
  return given
end

---What the option `key` says of a cell.
---@param site Site
---@param key string
---@param option boolean|CellTest|nil
---@param row integer
---@param column integer
---@return any
local function holds(site, key, option, row, column)
  if type(option) ~= "function" then return option end
  local answer = option(row, column)
  if answer == 0 then
    check.fail(site, key, "%s(%d, %d) returned 0, which Lua takes as true; return a comparison, "
      .. "as in x ~= 0", key, row, column)
  end
  return answer
end

---@param site Site
---@param label fun(row: integer, column: integer): any
---@param row integer
---@param column integer
---@param named table<string, string> the call that gave each label so far; 7 and "7" are one vertex
---@return Vertex
local function new_label(site, label, row, column, named)
  local given, call = label(row, column), ("label(%d, %d)"):format(row, column)
  local v = type(given) == "number" and math.tointeger(given) or given
  if math.type(v) ~= "integer" and (type(v) ~= "string" or v == "") then
    check.fail(site, "label", "%s must be an integer or a name, not %s", call, check.show(given))
  end
  local text = check.text(site, "label", tostring(v)) --[[@as string]]
  if named[text] then
    check.fail(site, "label", "%s and %s are both %s", named[text], call, check.show(v))
  end
  named[text] = call
  return v
end

---@param site Site
---@return Board
return function(site, rows, columns, given, ...)
  if rows == nil or columns == nil or select("#", ...) > 0 then
    check.fail(site, nil, "expected P.grid(rows, columns) or P.grid(rows, columns, options)")
  end
  rows, columns = read_side(site, "rows", rows), read_side(site, "columns", columns)
  if rows > MOST_CELLS // columns then
    check.exceed(site, "a P.grid of %d x %d is over the limit of %d cells", rows, columns,
      MOST_CELLS)
  end
  local options = read_options(site, given)
  local vertices, edges, coords = {}, {}, {}
  local vertex_at, has_diagonals, named = {}, {}, {}

  ---@param row integer
  ---@param column integer
  local function add(row, column)
    local v = row * columns + column ---@type Vertex
    if options.label then v = new_label(site, options.label, row, column, named) end
    vertices[#vertices + 1], coords[v], vertex_at[row][column] = v, { row, column }, v
    has_diagonals[v] = holds(site, "diagonals", options.diagonals, row, column)
    for _, offset in ipairs(EARLIER) do
      local u = vertex_at[row + offset[1]][column + offset[2]]
      local is_straight = offset[1] == 0 or offset[2] == 0
      if u and (is_straight or has_diagonals[u] and has_diagonals[v]) then
        edges[#edges + 1] = { u, v }
      end
    end
  end

  vertex_at[-1] = {}
  for row = 0, rows - 1 do
    vertex_at[row] = {}
    for column = 0, columns - 1 do
      if holds(site, "cells", options.cells or true, row, column) then add(row, column) end
    end
  end
  if #vertices == 0 then check.fail(site, "cells", "`cells` leaves P.grid with no cell") end
  return { vertices = vertices, edges = edges, coords = coords }
end
