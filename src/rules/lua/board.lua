-- Builds the graph of a game that has a `board`.
local check = require "check"
local environment = require "environment"
local host = require "host"

local KEYS = check.set "vertices edges coords directed"
local LAST_COORDINATE = 1000000

local function new_label(place, key, value)
  if type(value) ~= "string" then return check.label(place, key, value) end
  if value == "" then check.fail(place, key, "a vertex in %s has an empty name", key) end
  return check.text(place, "a vertex's name", value)
end

local function is_edge(edge)
  return type(edge) == "table" and #edge >= 2 and #edge <= 3
end

local function read_edges(place, given)
  local edges = check.list(place, "edges", check.type(place, "edges", given, "table"))
  for i, edge in ipairs(edges) do
    if not is_edge(edge) then check.fail(place, "edges", "edge %d must be { from, to }", i) end
    edges[i] = {
      new_label(place, "edges", edge[1]),
      new_label(place, "edges", edge[2]),
      edge[3] and tostring(edge[3]) or nil,
    }
  end
  return edges
end

local function is_coordinate(value)
  return math.type(value) == "integer" and value >= 0 and value <= LAST_COORDINATE
end

local function read_cells(place, given)
  local cells = {}
  for vertex, cell in environment.pairs(check.optional(place, "coords", given, "table") or {}) do
    if type(cell) ~= "table" or not is_coordinate(cell[1]) or not is_coordinate(cell[2]) then
      check.fail(place, "coords", "the coords of %s must be { row, column }, integers from 0 to %d",
        check.show(vertex), LAST_COORDINATE)
    end
    cells[#cells + 1] = { new_label(place, "coords", vertex), cell[1], cell[2] }
  end
  return cells
end

---@param game table
---@param values table the parameters, less the vertices
---@return userdata graph
return function(game, values)
  local place, board = game.board_place, game.board
  if type(board) == "function" then place, board = check.defined(board), board(values) end
  check.keys(place, "board", board, KEYS)
  local vertices = check.list(place, "vertices", board.vertices)
  for i, vertex in ipairs(vertices) do vertices[i] = new_label(place, "vertices", vertex) end
  local directed = check.optional(place, "directed", board.directed, "boolean")
  return host.board(place, directed, vertices, read_edges(place, board.edges),
    read_cells(place, board.coords))
end
