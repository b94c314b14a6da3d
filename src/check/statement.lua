-- The first line of a proof: the game that it is about, and what it claims.
local Arena = require "check.arena"
local Game = require "check.game"
local Hidden = require "check.hidden"
local run_ruleset = require "check.sandbox"
local tables = require "check.tables"

local expect, expect_keys, set = tables.expect, tables.expect_keys, tables.set

---@class Statement
---@field header table
---@field claim { winner: string, plies: integer?, cost: integer? }
---@field ruleset table
---@field game CheckedGame
---@field arena Arena
---@field provers string[] the players whose strategies prove the claim
local Statement = {}
Statement.__index = Statement

local function read_graph(given)
  expect_keys("the graph", given, set "directed vertices edges coords")
  local board = tables.copy(given)
  expect(type(board.directed) == "boolean", "the graph must say whether it is directed")
  board.coords = {}
  for _, entry in ipairs(given.coords or {}) do board.coords[entry[1]] = { entry[2], entry[3] } end
  return board
end

local function check_params(given, declared)
  expect_keys("params", given, declared)
  local types = { integer = "number", boolean = "boolean", choice = "string", vertices = "table" }
  for name, param in pairs(declared) do
    local kind = type(given[name])
    local is_vertex = param.kind == "vertex" and (kind == "number" or kind == "string")
    expect(is_vertex or kind == types[param.kind], "params has no valid %s", name)
  end
end

local function check_claim(claim, game)
  expect_keys("the claim", claim, set "winner plies cost")
  local is_win = tables.has(game.players, claim.winner)
  expect(is_win or claim.winner == "draw", "the claim's winner is neither a player nor draw")
  for _, bound in ipairs { "plies", "cost" } do
    expect(claim[bound] == nil or tables.count(bound, claim[bound]) and is_win,
      "a draw has no %s", bound)
  end
  expect(not claim.cost or game.rules.score == "cost", "the game has no costs to claim")
end

local function new_arena(game, claim)
  local arena
  for _, piece in ipairs(game.pieces) do
    if piece.hidden then
      expect(not arena, "only one piece can be hidden")
      arena = Hidden.new(game, piece)
      expect(claim.winner == arena.seeker, "with a hidden piece, only the seeker's win has a proof")
    end
  end
  return arena or Arena.new(game)
end

---@param header table
---@return Statement
function Statement.read(header)
  expect(header.format == "pursuit-proof", "this is not the first line of a proof")
  expect(header.version == 1, "this checker reads version 1 of the format, not %s", header.version)
  expect_keys("the line", header, set "format version engine claim params graph files")
  expect(type(header.files) == "table" and header.files[1], "the proof has no ruleset")
  local ruleset = run_ruleset(header.files)
  check_params(header.params, ruleset.params or {})
  local game = Game.new(ruleset, header.params, header.graph and read_graph(header.graph))
  check_claim(header.claim, game)
  local statement = { header = header, claim = header.claim, ruleset = ruleset, game = game }
  statement.arena = new_arena(game, header.claim)
  statement.provers = header.claim.winner == "draw" and game.players or { header.claim.winner }
  return setmetatable(statement, Statement)
end

local function quantity(count, one, many) return count .. " " .. (count == 1 and one or many) end

---@return string[] edges each as "0-1", or as "0>1" if it is directed, followed by any labels
function Statement:edges()
  local graph, texts, edges = self.game.graph, self.game.texts, {}
  for _, u in ipairs(graph.vertices) do
    for _, v in ipairs(graph.out[u]) do
      local edge = { texts[u], graph.directed and "->" or "--", texts[v] }
      table.move(graph.labels[u][v], 1, #graph.labels[u][v], #edge + 1, edge)
      local is_listed = graph.directed or graph.order[u] <= graph.order[v]
      edges[#edges + 1] = is_listed and table.concat(edge, " ") or nil
    end
  end
  return edges
end

---@return string text such as "Cops and Robbers with cops=2, on 5 vertices and 5 edges"
function Statement:describe_game()
  local params, graph, settings = self.header.params, self.game.graph, {}
  for i, name in ipairs(tables.sorted_keys(params)) do
    local value = params[name]
    if type(value) == "table" then value = table.concat(value, ",") end
    settings[i] = ("%s=%s"):format(name, value)
  end
  return ("%s%s, on %s and %s%s"):format(
    self.ruleset.name or self.header.files[1].name,
    settings[1] and " with " .. table.concat(settings, " ") or "",
    quantity(#graph.vertices, "vertex", "vertices"),
    graph.directed and quantity(#self:edges(), "one-way edge", "one-way edges")
      or quantity(#self:edges(), "edge", "edges"),
    self.ruleset.board and self.header.graph and ", in place of its own board" or "")
end

---@return string
function Statement:describe_claim()
  local claim = self.claim
  if claim.winner == "draw" then return "a draw, since neither player can force a win" end
  return ("%s can force a win%s%s"):format(claim.winner,
    claim.plies and " within " .. quantity(claim.plies, "ply", "plies") or "",
    claim.cost and " at a cost of at most " .. claim.cost or "")
end

---@return string[] lines the rules and the graph in full, for a person to read
function Statement:show()
  local lines, graph = { self:describe_game(), "claim: " .. self:describe_claim() }, self.game.graph
  for _, v in ipairs(graph.vertices) do
    local cell = graph.coords[v] and " at " .. table.concat(graph.coords[v], ",") or ""
    lines[#lines + 1] = "vertex " .. self.game.texts[v] .. cell
  end
  for _, edge in ipairs(self:edges()) do lines[#lines + 1] = "edge " .. edge end
  for _, file in ipairs(self.header.files) do
    lines[#lines + 1] = "file " .. file.name
    local text = file.text:gsub("\r\n", "\n"):gsub("\n$", "")
    for line in (text .. "\n"):gmatch "(.-)\n" do lines[#lines + 1] = "  " .. line end
  end
  return lines
end

return Statement
