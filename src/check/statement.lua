-- The first line of a proof: the game that it is about, and what it claims.
local Answers = require "check.answers"
local Arena = require "check.arena"
local BUNDLED = require "check.bundled"
local Game = require "check.game"
local Hidden = require "check.hidden"
local json = require "check.json"
local params = require "check.params"
local run_ruleset = require "check.sandbox"
local sha256 = require "check.sha256"
local tables = require "check.tables"

local expect, expect_keys, set = tables.expect, tables.expect_keys, tables.set

---@class Statement
---@field header table
---@field claim { winner: string, plies: integer?, cost: integer? }
---@field files { name: string, digest: string, is_bundled: boolean }[]
---@field title string
---@field params table<string, table> as the ruleset declares them
---@field board table? the proof's graph, unless the ruleset's own board is meant
---@field replaces_board boolean
---@field answers Answers
---@field game CheckedGame
---@field arena Arena
---@field provers string[] the players whose strategies prove the claim
local Statement = {}
Statement.__index = Statement

local function is_file(file)
  expect_keys("a file", file, set "name text")
  return type(file.name) == "string" and type(file.text) == "string"
end

local function identify_file(file)
  local name, digest = file.name:gsub("^<bundled>/", ""), sha256(file.text)
  local is_bundled = name ~= file.name
  expect(not name:find "/", "a file cannot be called %s", file.name)
  expect(not is_bundled or BUNDLED[digest] == name,
    "%s is not the bundled ruleset: it was edited, or is newer than this checker", file.name)
  return { name = name, digest = digest, is_bundled = is_bundled }
end

local function is_edge(edge)
  return json.is_list(edge) and (#edge == 2 or #edge == 3 and type(edge[3]) == "string")
end

local function is_cell(cell)
  return json.is_list(cell) and #cell == 3 and math.type(cell[2]) and math.type(cell[3])
end

local function read_graph(given)
  expect_keys("the graph", given, set "directed vertices edges coords")
  expect(type(given.directed) == "boolean", "the graph must say whether it is directed")
  expect(json.is_list(given.vertices or {}) and json.is_list(given.edges or {}, is_edge)
    and json.is_list(given.coords or {}, is_cell), "the graph has a malformed list")
  local board = tables.copy(given)
  board.coords = {}
  for _, cell in ipairs(given.coords or {}) do board.coords[cell[1]] = { cell[2], cell[3] } end
  return board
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

local function hidden_piece(game)
  local hidden
  for _, piece in ipairs(game.pieces) do
    expect(not (hidden and piece.hidden), "only one piece can be hidden")
    hidden = piece.hidden and piece or hidden
  end
  return hidden
end

local function new_arena(game)
  local hidden = hidden_piece(game)
  return hidden and Hidden.new(game, hidden) or Arena.new(game)
end

---@param header table a proof's first line, or the statement of a saved solution
---@return Statement
function Statement.read(header)
  expect_keys("the line", header, set "format version engine claim params graph files")
  expect(json.is_list(header.files, is_file) and header.files[1], "the proof has no valid ruleset")
  local self = { header = header, claim = header.claim, files = {}, answers = Answers.new() }
  for i, file in ipairs(header.files) do self.files[i] = identify_file(file) end

  -- These are read before rules() runs, since it could change them.
  local ruleset = run_ruleset(header.files)
  self.title = ruleset.name or self.files[1].name
  self.params = tables.deep_copy(ruleset.params or {})
  self.board = header.graph ~= nil and read_graph(header.graph) or nil
  self.replaces_board = self.board ~= nil and ruleset.board ~= nil
  expect(type(self.title) == "string", "the ruleset's name is not a string")
  params.check(header.params, self.params)

  self.game = Game.new(ruleset, header.params, self.board,
    function(call, place) return self.answers:record(call, place) end)
  self.arena = new_arena(self.game)
  check_claim(self.claim, self.game)
  self.provers = self.claim.winner == "draw" and self.game.players or { self.claim.winner }
  return setmetatable(self, Statement)
end

---Raises an error if what the ruleset's functions have answered depends on earlier calls.
function Statement:confirm_answers()
  self.answers:confirm(function(wrap)
    Game.new(run_ruleset(self.header.files), self.header.params, self.board, wrap)
  end)
end

---Whether the game would have a hidden piece, if one parameter had another value.
---@param name string
---@param value integer
---@return boolean
function Statement:hides_with(name, value)
  local changed = tables.copy(self.header.params)
  changed[name] = value
  return hidden_piece(Game.new(run_ruleset(self.header.files), changed, self.board)) ~= nil
end

return Statement
