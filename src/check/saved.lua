-- Reads a saved solution, in the format of docs/saving.md. A region is one, perhaps without
-- distances.
local Rows = require "check.rows"
local json = require "check.json"
local tables = require "check.tables"

local expect = tables.expect

local FIRST_LINE = '{"format": "pursuit-solution", "version": 1}'
local TRAILER = "<I8I8"
local FLAGS, NUMBERS = 4, 4

---@class SavedSolution
---@field header table its statement, as the first line of a proof would have it
---@field summary table the statement's "solution"
---@field packets { frame: string, crc: integer }[] the blocks
---@field column table? the column piece
---@field rows SavedRows
local Saved = {}
Saved.__index = Saved

---@class SavedBlock
---@field rows integer
---@field keys string numbers of four bytes
---@field flags string[] planes: solved, and each goal's wins
---@field numbers string[][] planes, the lowest bit first: the plies and cost of a win and an escape

local function unpack_packet(packet)
  return expect(require("check.native").unpack(packet.frame, packet.crc),
    "the file is damaged: a packet does not match its checksum")
end

---@param input file*
---@param line string the first, which has been read
---@return SavedSolution
function Saved.read(input, line)
  expect(line == FIRST_LINE, "this checker reads version 1 of saved solutions, and no other")
  local size = #line + 1
  local function take(count)
    local bytes = count == 0 and "" or input:read(count)
    size = size + count
    return expect(bytes and #bytes == count and bytes, "the file is truncated, or damaged")
  end
  local function take_packet()
    local length, crc = ("<I4I4"):unpack(take(8))
    local packet = { frame = take(length), crc = crc }
    return packet, unpack_packet(packet)
  end

  local self = { header = json.decode((select(2, take_packet()))), packets = {} }
  self.summary = self.header.solution
  self.header.solution, self.header.display = nil, nil
  expect(self.header.format == nil, "the statement has the unknown key 'format'")
  tables.expect_keys("the solution", self.summary, tables.set
    "column distances horizon symmetries covers off counts placed draw solver reason more")
  repeat
    local packet = take_packet()
    self.packets[#self.packets + 1] = packet.frame ~= "" and packet or nil
  until packet.frame == ""
  local index_offset = size
  take_packet()
  expect(take(TRAILER:packsize()) == TRAILER:pack(index_offset, size),
    "the file is damaged: its trailer is wrong")
  return setmetatable(self, Saved)
end

---Works out how the rows are laid out.
---@param game CheckedGame
function Saved:lay_out(game)
  local name = self.summary.column
  self.column = name ~= json.null and game:field(name, "piece") or nil
  self.rows = Rows.new(game, self.column)
end

---@return fun(): SavedBlock?
function Saved:blocks()
  local index = 0
  return function()
    index = index + 1
    if not self.packets[index] then return nil end
    local content = unpack_packet(self.packets[index])
    local keys, at = require("check.native").keys(content, self.rows.key_length)
    local rows, cells = self.rows:count(keys)
    local bytes = (cells + 7) // 8
    local function take_planes(count)
      local planes = {}
      for i = 1, count do planes[i], at = content:sub(at + 1, at + bytes), at + bytes end
      return planes
    end
    local flags = content:sub(at + 1, at + 1 + FLAGS * bytes)
    at = at + 1 + FLAGS * bytes
    expect(at <= #content, "a block is malformed")
    local block = { rows = rows, keys = keys, numbers = {} }
    block.flags = { require("check.native").flags(flags, (self.rows.stride or 0) // 8) }
    for i = 1, NUMBERS do
      local bits = self.summary.distances and content:byte(at + 1) or 0
      at = at + (self.summary.distances and 1 or 0)
      block.numbers[i] = take_planes(expect(bits < 64 and bits, "a block is malformed"))
    end
    expect(at == #content, "a block is malformed")
    return block
  end
end

---Each symmetry as a map of the vertices. Raises an error unless it is one of the graph.
---@param graph CheckedGraph
---@return table[]
function Saved:symmetries(graph)
  local maps = {}
  expect(json.is_list(self.summary.symmetries, json.is_list), "the symmetries are malformed")
  for i, images in ipairs(self.summary.symmetries) do
    local map, is_image = {}, {}
    for number, v in ipairs(graph.vertices) do
      map[v] = math.type(images[number]) and graph.vertices[images[number] + 1]
      expect(map[v] and not is_image[map[v]], "symmetry %d is no permutation of the vertices", i)
      is_image[map[v]] = true
    end
    for _, edge in ipairs(graph.edges) do
      local u, v = map[edge[1]], map[edge[2]]
      expect(graph.labels[u][v] or graph.labels[v][u],
        "permutation %d is no symmetry of the graph", i)
    end
    maps[i] = map
  end
  return maps
end

return Saved
