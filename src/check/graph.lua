-- Graphs. A vertex is its label: an integer or a string.
local tables = require "check.tables"

local expect = tables.expect

---@class CheckedGraph
---@field directed boolean
---@field vertices (integer|string)[] in label order
---@field order table<any, integer> each vertex's place in that list
---@field out table<any, any[]> by vertex, in label order
---@field into table<any, any[]>
---@field labels table<any, table<any, string[]>> by both ends, for each edge
---@field edges any[][] pairs in label order; the lesser end comes first, unless `directed`
---@field edge_numbers table<any, table<any, integer>> by both ends, each edge's place in that list
---@field coords table<any, integer[]>
---@field cells table<string, any> by "ROW COLUMN"
---@field distances table<any, table<any, integer>> by target and then source, filled on demand
local Graph = {}
Graph.__index = Graph

---The string "7" and the float 7.0 both mean the vertex 7.
local function to_label(value)
  local number = math.tointeger(tonumber(value) or 0.5)
  if type(value) == "string" and tostring(number) ~= value then return value end
  return number or expect(type(value) == "string" and value, "%s is not a vertex", value)
end

---@param board table as a ruleset's `board` gives it
---@return CheckedGraph
function Graph.new(board)
  local self = { directed = board.directed or false, labels = {}, coords = {}, cells = {} }
  local function add(value)
    local v = to_label(value)
    self.labels[v] = self.labels[v] or {}
    return v
  end
  for _, v in ipairs(tables.list(board.vertices)) do add(v) end
  for v, cell in next, board.coords or {} do
    local place = cell[1] .. " " .. cell[2]
    expect(not self.cells[place] and not self.coords[add(v)], "coords repeats a vertex or a cell")
    self.coords[add(v)], self.cells[place] = { cell[1], cell[2] }, add(v)
  end
  for _, edge in ipairs(tables.list(board.edges)) do
    local u, v, label = add(edge[1]), add(edge[2]), edge[3] and tostring(edge[3])
    local labels = self.labels[u][v] or {}
    if label and not tables.has(labels, label) then labels[#labels + 1] = label end
    self.labels[u][v] = labels
    if not self.directed then self.labels[v][u] = labels end
  end

  self.vertices = tables.sorted_keys(self.labels)
  self.order, self.out, self.into, self.distances = {}, {}, {}, {}
  self.edges, self.edge_numbers = {}, {}
  for i, v in ipairs(self.vertices) do
    self.order[v], self.out[v], self.into[v] = i, tables.sorted_keys(self.labels[v]), {}
    self.edge_numbers[v] = {}
  end
  for _, v in ipairs(self.vertices) do
    for _, w in ipairs(self.out[v]) do
      local reverse = not self.directed and self.edge_numbers[w][v]
      if not reverse then table.insert(self.edges, { v, w }) end
      self.edge_numbers[v][w] = reverse or #self.edges
      table.insert(self.into[w], v)
    end
  end
  return setmetatable(self, Graph)
end

---The vertex that a ruleset or a proof means by `value`. Raises an error if there is none.
function Graph:find(value)
  local place = self.order[value] or self.order[to_label(value)]
  return self.vertices[expect(place, "the graph has no vertex %s", value)]
end

---Sorts a short list of vertices in place.
---@param list any[]
function Graph:sort(list)
  local order = self.order
  for i = 2, #list do
    local v, j = list[i], i
    while j > 1 and order[list[j - 1]] > order[v] do list[j], j = list[j - 1], j - 1 end
    list[j] = v
  end
  return list
end

---The distances from `start` along `neighbours`, by breadth-first search, as far as `radius`.
local function search(neighbours, start, radius)
  local queue, distances = { start }, { [start] = 0 }
  for _, v in ipairs(queue) do
    for _, w in ipairs(distances[v] + 1 <= radius and neighbours[v] or {}) do
      if not distances[w] then distances[w], queue[#queue + 1] = distances[v] + 1, w end
    end
  end
  return distances
end

---@return number
function Graph:dist(u, v)
  self.distances[v] = self.distances[v] or search(self.into, v, math.huge)
  return self.distances[v][u] or math.huge
end

---The vertices within `radius` edges of `v`, along `out` or `into`.
---@return any[]
function Graph:ball(v, radius, neighbours)
  return tables.sorted_keys(search(neighbours or self.out, v, radius))
end

---@return integer[] cell the row and the column
function Graph:cell(v) return expect(self.coords[v], "vertex %s has no coordinates", v) end

---The vertex at an offset from `v`, unless a wall is in the way.
---@return (integer|string)?
function Graph:step(v, down, right)
  local cell = self:cell(v)
  local w = self.cells[("%d %d"):format(cell[1] + down, cell[2] + right)]
  local is_walled = math.abs(down) + math.abs(right) == 1 and not self.labels[v][w]
  return not is_walled and w or nil
end

---Where an edge leads from `v`, in a straight line with the one from `u` to `v`.
---@return (integer|string)?
function Graph:beyond(u, v)
  local from, via = self:cell(u), self:cell(v)
  local w = self:step(v, via[1] - from[1], via[2] - from[2])
  return self.labels[v][w] and w
end

---The `graph` that a ruleset is given. It hands out copies, so the ruleset cannot change this one.
---@return table
function Graph:for_ruleset()
  local function find(v) return self:find(v) end
  local function labels(u, v) return tables.copy(self.labels[find(u)][find(v)] or {}) end
  local methods = {
    vertices = function() return tables.copy(self.vertices) end,
    out = function(v) return tables.copy(self.out[find(v)]) end,
    into = function(v) return tables.copy(self.into[find(v)]) end,
    dist = function(u, v) return self:dist(find(u), find(v)) end,
    name = function(v) return tostring(find(v)) end,
    step = function(v, down, right) return self:step(find(v), down, right) end,
    labels = labels,
    label = function(u, v) return labels(u, v)[1] end,
  }
  function methods.ball(v, radius)
    return radius < 0 and {} or self:ball(find(v), radius)
  end
  function methods.coords(v)
    local cell = self.coords[find(v)]
    if cell then return cell[1], cell[2] end
    return nil
  end

  ---@type table<string, any>
  local object = { n = #self.vertices, directed = self.directed }
  for name, method in pairs(methods) do
    object[name] = function(...) return method(select((...) == object and 2 or 1, ...)) end
  end
  return object
end

return Graph
