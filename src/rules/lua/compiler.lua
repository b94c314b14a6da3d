-- Runs a game's rules() and checks the result. What comes out is plain data, shaped like the Rules
-- of game/rules.h, which the host copies without looking.
local Scope = require "scope"
local check = require "check"
local compile_endings = require "endings"
local compile_fields = require "fields"
local host = require "host"
local params = require "params"

local compiler = {}

local KEYS = check.set "pieces turns endings stuck endless limit"
local LIMIT_KEYS = check.set "plies rounds"
local STUCK = { lose = "lose", draw = "draw", pass = "pass" }
local DRAW = 2
local LONGEST_LIMIT = 1 << 56

---@param scope Scope
---@param rules_place Place
local function compile_turn(scope, rules_place, entry)
  local kind, place = check.kind(entry)
  if kind ~= "one" then
    local piece = scope:piece(rules_place, entry)
    return { player = piece.player, movers = 1 << piece.index }
  end
  if #entry.names == 0 then check.fail(place, nil, "P.one needs a piece") end
  local player = scope:piece(place, entry.names[1]).player
  for _, name in ipairs(entry.names) do
    if scope:piece(place, name).player ~= player then
      check.fail(place, name, "the pieces of one P.one must belong to one player")
    end
  end
  return { player = player, movers = scope:set(place, "P.one", entry.names, "pieces"), one = true }
end

local function compile_turns(scope, place, given)
  local turns = check.list(place, "turns", given)
  if #turns == 0 then check.fail(place, "turns", "turns must list at least one piece") end
  if #turns > host.MAX_TURNS then
    check.exceed(place, "turns may have at most %d entries", host.MAX_TURNS)
  end
  for i, entry in ipairs(turns) do turns[i] = compile_turn(scope, place, entry) end
  return turns
end

local function compile_limit(place, given, turn_count)
  if not given then return math.maxinteger end
  check.keys(place, "limit", given, LIMIT_KEYS)
  if (given.plies == nil) == (given.rounds == nil) then
    check.fail(place, "limit", "limit must be { plies = N } or { rounds = N }")
  end
  local unit = given.plies and "plies" or "rounds"
  local count = math.min(check.integer(place, unit, given[unit], 0), LONGEST_LIMIT)
  return unit == "plies" and count or count * turn_count
end

---@param scope Scope
---@param place Place
local function compile_rules(scope, place, rules)
  check.keys(place, "the result of rules()", rules, KEYS)
  local compiled, winners = {}, check.copy(scope.players)
  winners.draw = DRAW
  compile_fields(scope, place, rules.pieces, compiled)
  compiled.turns = compile_turns(scope, place, rules.turns)
  compiled.endings = compile_endings(scope, place, rules.endings)
  compiled.stuck = check.known(place, "value of stuck", rules.stuck or "lose", STUCK)
  compiled.endless = check.known(place, "value of endless", rules.endless or "draw", winners)
  compiled.limit = compile_limit(place, rules.limit, #compiled.turns)
  compiled.functions, compiled.test_count = scope.functions, scope.tests
  compiled.mentions = scope.mentions
  return compiled
end

---@param game table
---@param graph userdata?
---@param settings string[]
---@return userdata graph
---@return table compiled
function compiler.compile(game, graph, settings)
  if not graph and not game.board then host.fail("usage", game.name .. " needs a graph") end
  local values = params.resolve(game.params, graph, settings)
  graph = graph or require "board"(game, values)
  local scope = Scope.new(graph, game.players)
  params.locate(game.params, graph, values, function(label) return scope:find(label) end)
  return graph, compile_rules(scope, game.rules_place, game.rules(graph, values))
end

return compiler
