-- Writes a random ruleset in which one thing depends on a parameter k, from 1 to 3.
local generate = dofile "tests/rules/random_ruleset.lua"

local VARIANT = [[
local P = require "pursuit"
local base = (function() %s end)()
return P.extend(base, {
  params = { k = P.integer(1, "", { min = 1, max = 3 }) },
  amend = function(rules, graph, p)
    local k, piece, other = p.k, rules.pieces[%q], %q
    local v = graph.vertices()[k]
    local function first(ending) table.insert(rules.endings, 1, ending) end
    %s
  end,
})
]]

local USES = {
  "piece.start = v",
  "piece.start = k == 1 and P.off or v",
  "piece.start = k == 2 and P.choose() or v",
  "piece.start = P.choose { v }",
  "piece.start = P.choose(graph.ball(v, 1))",
  "piece.start = k == 1 and P.choose() or P.choose { v }",
  "piece.start, piece.count = P.choose(), k == 2 and 2 or piece.count",
  "piece.forbid = { v }",
  "piece.stay = k == 2",
  "piece.speed, piece.moves, piece.sees = k, nil, nil",
  "piece.avoid = k == 2 and { other }",
  "piece.takes = k ~= 2 and { other }",
  "piece.player = k == 2 and 'red' or 'blue'",
  "piece.moves, piece.sees = k == 2 and P.toward(other) or nil, nil",
  "piece.moves, piece.sees = function() return { v } end, nil",
  "piece.moves, piece.sees = function() return { v } end, { other }",
  "rules.turns[1] = k == 2 and other or P.one(piece[1])",
  "rules.turns[1] = P.act('red', {}, function() return { { [other] = v } } end)",
  "rules.stuck = ({ 'lose', 'draw', 'pass' })[k]",
  "rules.endless = ({ 'red', 'draw', 'blue' })[k]",
  "rules.limit, rules.score = { plies = k }, nil",
  "first(P.win(k == 2 and 'red' or 'blue', P.meet(piece[1], other)))",
  "first(P.win('red', P.at(piece[1], v)))",
  "first(P.win('red', P.within(piece[1], other, k - 1)))",
  "first(P.win('red', P.fewer(piece[1], k)))",
  "first(P.win('red', P.turn(k == 2 and 'red' or 'blue')))",
  "first(P.win('red', P.test({}, function() return k == 2 end)))",
}

return function(seed)
  local base = generate(seed, 3 + seed % 4, 2, seed % 5 == 0 and 4 or 1)
  local piece = math.random(0, 1)
  return VARIANT:format(base, "p" .. piece, "p" .. 1 - piece, USES[seed % #USES + 1])
end
