-- Builds the graph of a game that has a `board`.
local check = require "check"
local environment = require "environment"
local host = require "host"

local KEYS = check.set "vertices edges coords directed"
local LAST_COORDINATE = 1000000

local function new_label(site, key, value)
  if type(value) ~= "string" then return check.label(site, key, value) end
  if value == "" then check.fail(site, key, "a vertex in %s has an empty name", key) end
  return check.text(site, "a vertex's name", value)
end

local function is_edge(edge)
  return type(edge) == "table" and #edge >= 2 and #edge <= 3
end

local function read_edges(site, given)
  local edges = check.list(site, "edges", check.type(site, "edges", given, "table"))
  for i, edge in ipairs(edges) do
    if not is_edge(edge) then check.fail(site, "edges", "edge %d must be { from, to }", i) end
    edges[i] = {
      new_label(site, "edges", edge[1]),
      new_label(site, "edges", edge[2]),
      edge[3] and tostring(edge[3]) or nil,
    }
  end
  return edges
end

local function is_coordinate(value)
  return math.type(value) == "integer" and value >= 0 and value <= LAST_COORDINATE
end

local function read_cells(site, given)
  local cells = {}
  for vertex, cell in environment.pairs(check.optional(site, "coords", given, "table") or {}) do
    if type(cell) ~= "table" or not is_coordinate(cell[1]) or not is_coordinate(cell[2]) then
      check.fail(site, "coords", "the coords of %s must be { row, column }, integers from 0 to %d",
        check.show(vertex), LAST_COORDINATE)
    end
    cells[#cells + 1] = { new_label(site, "coords", vertex), cell[1], cell[2] }
  end
  return cells
end

---@param game table
---@param values table the parameters, less the vertices
---@return userdata graph
return function(game, values)
  local site, board = game.board_site, game.board
  if type(board) == "function" then site, board = check.defined(board), board(values) end
  check.keys(site, "board", board, KEYS)
  local vertices = check.list(site, "vertices", board.vertices)
  for i, vertex in ipairs(vertices) do vertices[i] = new_label(site, "vertices", vertex) end
  local directed = check.optional(site, "directed", board.directed, "boolean")
  return host.board(site, directed, vertices, read_edges(site, board.edges),
    read_cells(site, board.coords))
end
