-- P.grid. A ruleset may read its lists, so they are in the engine's order.
local expect = require("check.tables").expect

local function holds(option, row, column)
  return option == true or option and option(row, column)
end

---@param rows integer
---@param columns integer
---@param options table?
---@return table board
return function(rows, columns, options)
  options = options or {}
  local board, cells = { vertices = {}, edges = {}, coords = {} }, {}
  for row = 0, rows - 1 do
    for column = 0, columns - 1 do
      if holds(options.cells or true, row, column) then
        local v = row * columns + column ---@type any
        if options.label then v = options.label(row, column) end
        if type(v) == "number" then v = math.tointeger(v) end
        expect(v and not board.coords[v], "P.grid needs a new label for each cell")
        table.insert(board.vertices, v)
        board.coords[v] = { row, column }
        local cell = { v, has_diagonals = holds(options.diagonals, row, column) }
        cells[row .. " " .. column] = cell
        for _, by in ipairs { { -1, -1 }, { -1, 0 }, { -1, 1 }, { 0, -1 } } do
          local near = cells[(row + by[1]) .. " " .. (column + by[2])]
          if near and (by[1] * by[2] == 0 or near.has_diagonals and cell.has_diagonals) then
            table.insert(board.edges, { near[1], v })
          end
        end
      end
    end
  end
  return board
end
