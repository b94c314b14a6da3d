-- Small cases of each word for board games, on the proof checker's interpreter, and proofs that try
-- to misuse them. Run it with lua5.4 from the top folder.
package.path = "src/?.lua"
local Game = require "check.game"
local check = require "check.proof"

-- The board is a row of seven vertices, from 0. Unless `rules` says otherwise, "a" is to move.
local SOURCE = [[
local P = require "pursuit"
local edges, coords, calls = {}, {}, 0
for v = 0, 6 do coords[v], edges[v + 1] = { 0, v }, v > 0 and { v - 1, v } end
local function just(...) local steps = { ... } return function() return steps end end
local game = P.game { players = { "a", "b" }, board = { edges = edges, coords = coords },
  rules = function()
    local a, b = P.piece { "a", %s }, P.piece { "b", %s }
    local rules = { turns = { P.one "a", P.one "b" }, %s }
    rules.pieces = { a, b, P.var { "x", max = 2 }, P.flags { "f", size = 2, start = { 1 } } }
    return rules
  end }
return %s]]

local function source(a, b, rules, game) return SOURCE:format(a, b, rules or "", game or "game") end

---Each move is given as "A B", and then the variable and the flags if they change.
local function moves(expected, ...)
  local game, found = Game.load(source(...)), {}
  local successors, winner = game:play(game:start())
  for i, after in ipairs(successors) do found[i] = game:key(after):sub(3):gsub(" 0 1$", "") end
  table.sort(found)
  local actual = winner and winner .. " wins" or table.concat(found, "; ")
  if actual ~= expected then error(("got %q, not %q"):format(actual, expected), 2) end
end

local function fails(cause, ...)
  local is_good, problem = pcall(moves, "", ...)
  assert(not is_good and problem:find(cause, 1, true), problem)
end

local function steps(start, list) return ("start = %s, moves = just(%s)"):format(start, list) end

moves("0 3; 2 3; 3 3", "start = 1, moves = P.slide 'straight'", "start = 3")
moves("2 3", "start = 1, avoid = 'b', moves = P.slide { { 0, 1 } }", "start = 3")
moves("2 3,off", "start = 0, moves = P.jump 'b'", "count = 2, start = { 1, 3 }")
moves("2 3,off; 4 off,off", "start = 0, moves = P.jump('b', { chain = true })",
  "count = 2, start = { 1, 3 }")
moves("2 1,off", "start = 0, moves = P.jump('b', { chain = true })",
  "count = 2, start = 1")
moves("2,off 6", "count = 2, start = { 0, 1 }, moves = P.jump 'a'", "start = 6")
moves("0 3; 2 4", "start = 1, moves = just(0, { to = 2, b = P.shift(3, 4) })", "start = 3")
moves("0 3; 2 3", "start = 1, moves = { P.along(), false, P.toward 'b', just(2) }", "start = 3")
moves("1 3; 3 4", "start = 2, avoid = 'b', moves = { P.along(), P.push 'b' }", "start = 3")
moves("1,2 6", "count = 2, start = { 0, 1 }, avoid = 'a', moves = P.push 'a'", "start = 6")
moves("b wins", "start = 0, moves = P.push 'b'", "count = 2, start = { 1, 2 }, avoid = 'b'")

moves("1 6; 4 6", steps(0, [[{ to = 1, when = P.has("f", 2, 1) }, { to = 2, when = P.has("f", 2) },
  { to = 3, when = P.empty { 0 } }, { to = 4, when = P.empty { 1, 2 } }]]), "start = 6")
moves("1 6", [[start = 0, moves = function()
  local list = { 6 }
  local early = P.at("b", list)
  list[1] = 5
  return { { to = 1, when = early }, { to = 2, when = P.at("b", list) } }
end]], "start = 6")
fails("P.stuck cannot", steps(0, "{ to = 1, when = P.none(P.stuck 'b') }"), "start = 6")

moves("1 6 2 1; 4 6 0 2", steps(0, [[{ to = 1, x = P.add(2) }, { to = 2, x = P.remove(1) },
  { to = 3, b = P.add(2) }, { to = 4, f = P.shift(1, 2) }]]), "start = 6")
moves("b wins", steps(0, "{ to = P.off, a = P.add(3) }, { to = 1, a = P.remove(0) }"), "start = 6")
local TEAM, AT_ONCE = "count = 2, ", "turns = { 'a', 'b' }"
moves("1,1 6 2 1", TEAM .. steps(0, "{ to = 1, x = P.add(1) }, { to = 2, x = P.add(2) }"),
  "start = 6", AT_ONCE)
fails("move at once", TEAM .. steps(0, "{ to = 1, a = P.remove(0) }"), "start = 6", AT_ONCE)
fails("different values", TEAM .. steps(0, "{ to = 1, b = P.shift(6, 5) }, { to = 1, b = 4 }"),
  "start = 6", AT_ONCE)

local DROP = "turns = { P.one(P.act(%q, {}, just { a = P.add(4) }), 'a'), 'b' }"
moves("0,4 6; 1,off 6", TEAM .. "start = { 0, P.off }", "start = 6", DROP:format "a")
fails("more than one player", "start = 0", "start = 6", DROP:format "b")

local CHECK = "illegal = P.all(P.turn 'b', P.attacks('b', 'a'))"
moves("1 4", "start = 2", "start = 4", CHECK)
moves("3 6", "start = 2", steps(6, "{ to = 1, when = P.turn 'b' }"), CHECK)
moves("b wins", "start = 0", "start = 1, stay = true", CHECK .. ", stuck = 'pass'")
moves("0 2", "start = 0", "start = 2", CHECK .. ", stuck = 'pass'")
fails("leads back", steps(0, "{ to = 1, when = P.attacks('b', 'a') }"),
  steps(6, "{ to = 5, when = P.attacks('a', 'b') }"))

moves("0 3; 1 3 1 1; 4 off", [[start = 2, moves = { P.jump 'b', P.slide 'diagonal', just(0,
  { to = 1, x = P.add(1), when = P.all(P.turn 'a', P.has('f', 1), P.at('b', 3),
    P.test('b', function(state) return state.b == 3 end)) }) }]], "start = 3",
  "illegal = P.at('b', 0)",
  "P.extend(game, { rename = { a = 'b', b = 'diagonal', x = 'f', f = 'x' } })")

---A proof that "a" wins, by getting to vertex 2.
local function proof(cause, lines, a, b, rules)
  rules = "endings = P.win('a', P.at('a', 2)), " .. (rules or "")
  local text = source(a, b, rules):gsub('"', '\\"'):gsub("\n", "\\n")
  local all = { '{"format":"pursuit-proof","version":1,"claim":{"winner":"a"},"params":{},'
    .. '"files":[{"name":"game.lua","text":"' .. text .. '"}]}', '{"strategy":"a"}' }
  table.move(lines, 1, #lines, 3, all)
  all[#all + 1] = '{"end":true}'
  local report, problem = check { read = function() return table.remove(all, 1) end }
  if not (cause and problem and problem:find(cause, 1, true) or not cause and report) then
    error(problem or "the proof is accepted", 2)
  end
end

local function line(at, move)
  return ('{"at":{"turn":1,%s,"x":0,"f":[1]},"move":{%s},"rank":1}'):format(at, move)
end

local WIN = { line('"a":1,"b":6', '"a":2') }
proof(nil, WIN, "start = 1", "start = 6", "illegal = P.at('a', 0)")
proof("no move leads", WIN, "start = 1", "start = 6", "illegal = P.at('a', 2)")
proof("position is illegal", WIN, "start = 1", "start = 6", "illegal = P.at('a', 1)")
proof("start is illegal", {}, "start = 2", "start = 6", "illegal = P.at('a', 2)")
local PLACE = { line('"b":6', '"a":2') }
proof(nil, PLACE, "start = P.choose()", "start = 6", "illegal = P.at('a', 1)")
proof("no move leads", PLACE, "start = P.choose()", "start = 6", "illegal = P.at('a', 2)")

local function guarded(test)
  return ("start = 1, moves = function() return { { to = 2, when = %s } } end"):format(test)
end
local COUNTING = "P.test({}, function() calls = calls + 1 return calls < 3 end)"
proof(nil, WIN, guarded "P.test('b', function(state) return state.b == 6 end)", "start = 6")
proof("earlier calls", WIN, guarded(("P.all(%s, %s, P.none(%s))"):format(COUNTING, COUNTING,
  COUNTING)), "start = 6")

local HIDDEN, BLIND_WIN = "start = 6, hidden = true", { line('"a":1,"b":[6]', '"a":2') }
proof(nil, BLIND_WIN, guarded "P.has('f', 1)", HIDDEN)
proof("cannot go with a hidden", BLIND_WIN, "start = 1", HIDDEN, "illegal = P.at('a', 0)")
for _, a in ipairs {
  guarded "P.at('b', 6)",
  guarded "P.empty { 2 }",
  guarded "P.none(P.attacks('b', 'a'))",
  guarded "P.test('b', function() return true end)",
  steps(1, "2, { to = 0, b = P.remove(5) }"),
  "start = 1, moves = P.slide 'straight'",
  "start = 1, moves = { P.along(), P.jump 'b' }",
  "start = 1, moves = { P.along(), P.push 'b' }",
} do
  proof("reads the hidden piece", BLIND_WIN, a, HIDDEN)
end
