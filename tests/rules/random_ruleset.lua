-- Writes the text of a random ruleset, with a board of its own, from a seed.
local random = math.random

local function chance(percent) return random(100) <= percent end

local function pick(list) return list[random(#list)] end

local function quote(value) return ("%q"):format(value) end

local function some(list, percent)
  local chosen = {}
  for _, item in ipairs(list) do
    if chance(percent) then chosen[#chosen + 1] = item end
  end
  return chosen
end

local function braces(list) return "{ " .. table.concat(list, ", ") .. " }" end

---Labels that differ from the vertices' numbers, and sort otherwise than they were made.
local function make_labels(n)
  local labels, named = {}, chance(20)
  for i = 1, n do labels[i] = named and quote("v" .. n - i) or tostring(3 * i - 5) end
  return labels
end

---A large board may also get a clique or a hub, where rows have many moves.
local function add_knots(labels, edges)
  local n = #labels
  for i = chance(40) and n - math.min(n // 2, 90) or n + 1, n do
    for j = i + 1, n do edges[#edges + 1] = braces { labels[i], labels[j] } end
  end
  for i = chance(20) and n // 2 or n + 1, n do
    edges[#edges + 1] = braces { labels[n // 3], labels[i] }
  end
end

local function make_board(labels)
  local edges, directed = {}, chance(30)
  local percent, has_path = random(80, 200) // #labels, chance(70)
  if #labels > 30 then
    percent = 0
    add_knots(labels, edges)
    for _ = 1, pick { 1, 3, #labels, 2 * #labels } do
      edges[#edges + 1] = braces { pick(labels), pick(labels) }
    end
  end
  for i, u in ipairs(labels) do
    for j, v in ipairs(labels) do
      local on_path = has_path and j == i + 1
      if on_path or (directed or i <= j) and chance(i == j and percent // 5 or percent) then
        edges[#edges + 1] = braces { u, v }
      end
    end
  end
  local board = "{ vertices = %s, directed = %s, edges = %s }"
  return board:format(braces(labels), directed, braces(edges))
end

local function make_pieces(slots)
  local pieces = {}
  while slots > 0 and (#pieces < 2 or chance(50)) do
    local count = chance(35) and random(math.max(slots - (#pieces == 0 and 1 or 0), 1)) or nil
    local player = #pieces < 2 and #pieces + 1 or random(2)
    pieces[#pieces + 1] = { name = quote("p" .. #pieces), count = count, player = player }
    slots = slots - (count or 1)
  end
  return pieces
end

local function names_of(pieces)
  local names = {}
  for i, piece in ipairs(pieces) do names[i] = piece.name end
  return names
end

local function other_piece(game, piece)
  local other
  repeat other = pick(game.pieces) until other ~= piece
  return other
end

-- The functions in a ruleset decide by a hash of their arguments.
local HASH = [[
local function hash(salt, ...)
  for _, value in ipairs { ... } do
    local text = type(value) == "table" and not value.list and table.concat(value, ",")
      or (type(value) == "table" or type(value) == "userdata") and table.concat(value:list(), ",")
      or tostring(value)
    for i = 1, #text do salt = (salt * 31 + text:byte(i)) % 65521 end
    salt = salt * 7919 % 65521
  end
  return salt % 100
end
]]

local MOVES = [[sees = { %s }, moves = function(v, state)
  local moves = {}
  for _, w in ipairs(%s) do
    local h = hash(%d, v, w, %s)
    if h < %d then moves[#moves + 1] = %s end
  end
  return moves
end]]

local function make_moves(game, piece, is_slow)
  local seen, move = nil, "w"
  if game.counter and is_slow and not piece.count then
    seen, move = '"counter"', "{ to = w, counter = (state.counter + h) % 3 - 1 }"
  elseif game.marks and is_slow then
    seen = '"marks"'
    move = "{ to = w, marks = h < 25 and state.marks:without(1) or state.marks:with(h % 2 + 1) }"
  elseif chance(15) then
    seen = other_piece(game, piece).name
  end
  local along_edges = chance(70)
  return MOVES:format(seen or "", along_edges and "graph.out(v)" or "graph.vertices()", random(999),
    seen and "state[" .. seen .. "]" or "0", along_edges and 75 or 200 // #game.labels, move)
end

local function make_start(game, piece)
  if chance(40) then
    return chance(60) and "P.choose()" or "P.choose(" .. braces(some(game.labels, 60)) .. ")"
  end
  local vertices = {}
  for i = 1, piece.count or 1 do vertices[i] = pick(game.labels) end
  return braces(vertices)
end

local function write_piece(game, piece)
  local parts = { piece.name, "player = " .. game.players[piece.player] }
  local function add(key, value) parts[#parts + 1] = key .. " = " .. value end
  add("start", make_start(game, piece))
  if piece.count then add("count", piece.count) end
  if chance(15) then add("forbid", braces { pick(game.labels) }) end
  if chance(40) then add("stay", "true") end
  if chance(25) then add("avoid", braces(some(names_of(game.pieces), 60))) end
  local is_slow = chance(80)
  if not is_slow then add("speed", random(2, 3)) end
  if chance(15) then
    add("moves", "P.toward(" .. other_piece(game, piece).name .. ")")
  elseif chance((game.counter or game.marks) and 70 or 20) then
    parts[#parts + 1] = make_moves(game, piece, is_slow)
  end
  return "P.piece " .. braces(parts)
end

local function make_turns(game)
  local turns = {}
  for i = 1, pick { 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4 } do
    local piece = i <= 2 and chance(85) and game.pieces[i] or pick(game.pieces)
    local movers = { piece.name }
    for _, other in ipairs(game.pieces) do
      if other ~= piece and other.player == piece.player and chance(60) then
        movers[#movers + 1] = other.name
      end
    end
    turns[i] = chance(30) and "P.one(" .. table.concat(movers, ", ") .. ")" or piece.name
  end
  return braces(turns)
end

local function make_test(game)
  local names, values = some(names_of(game.pieces), 60), {}
  if game.counter and chance(50) then names[#names + 1] = '"counter"' end
  if game.marks and chance(50) then names[#names + 1] = '"marks"' end
  for i, name in ipairs(names) do values[i] = ", state[" .. name .. "]" end
  local test = "P.test(%s, function(state) return hash(%d%s) < 15 end)"
  return test:format(braces(names), random(999), table.concat(values))
end

local function make_simple(game, piece)
  if chance(35) then
    local vertices = some(game.labels, math.max(150 // #game.labels, 1))
    return ("P.at(%s, %s)"):format(piece.name, braces(vertices))
  end
  local other = piece.count and chance(20) and piece or other_piece(game, piece)
  if chance(30) then piece, other = other, piece end
  if chance(60) then return ("P.meet(%s, %s)"):format(piece.name, other.name) end
  return ("P.within(%s, %s, %d)"):format(piece.name, other.name, pick { 0, 1, 1, 2 })
end

local function make_condition(game, depth)
  local piece, roll = pick(game.pieces), random(depth < 2 and 100 or 60)
  if roll <= 48 then return make_simple(game, piece) end
  if roll <= 60 then return make_test(game) end
  local simple, other = make_simple(game, piece), make_condition(game, depth + 1)
  if roll <= 66 then return "P.every(" .. simple .. ")" end
  if roll <= 76 then
    return ("P.every(%s, P.%s(%s, %s))"):format(piece.name, pick { "any", "all" }, simple, other)
  end
  if roll <= 86 then return ("P.all(%s, P.none(%s))"):format(simple, other) end
  return ("P.%s(%s, %s)"):format(pick { "any", "all", "all" }, simple, other)
end

local function make_endings(game)
  local endings = {}
  for i = 1, pick { 0, 1, 1, 1, 2, 2, 3 } do
    local start = chance(25) and "P.draw(" or "P.win(" .. pick(game.players) .. ", "
    endings[i] = start .. make_condition(game, 0) .. ")"
  end
  if chance(75) then -- a capture makes for long games
    local capture = ('P.win(%s, P.meet("p0", "p1"))'):format(pick(game.players))
    table.insert(endings, random(#endings + 1), capture)
  end
  return braces(endings)
end

local RULESET = [[
local P = require "pursuit"
%s
return P.game {
  players = { "red", "blue" },
  board = %s,
  rules = function(graph)
    return {
      pieces = {
        %s,
      },
      turns = %s,
      endings = %s,
      stuck = %q, endless = %q, limit = %s,
    }
  end,
}
]]

---@param seed integer
---@param size? integer the board's vertices, for a game without variables
---@param slots? integer the most copies of all pieces together
---@return string
return function(seed, size, slots)
  math.randomseed(seed)
  local wide = size or seed % 150 == 0 -- two pieces on more vertices than a word has bits
  local n = size or wide and random(65, 70) or pick { 3, 4, 4, 5, 5, 6, 8, 10, 12 }
  local game = {
    players = { '"red"', '"blue"' },
    labels = make_labels(n),
    pieces = make_pieces(slots or n > 6 and 2 or n > 4 and 3 or 4),
    counter = not wide and chance(10),
    marks = not wide and chance(10),
  }
  local pieces = {}
  for i, piece in ipairs(game.pieces) do pieces[i] = write_piece(game, piece) end
  if game.counter then table.insert(pieces, 1, 'P.var { "counter", min = -1, max = 1 }') end
  if game.marks then table.insert(pieces, 'P.flags { "marks", size = 2, start = { 2 } }') end
  local limit = chance(25) and ("{ %s = %d }"):format(pick { "plies", "rounds" }, random(0, 7))
  return RULESET:format(HASH, make_board(game.labels), table.concat(pieces, ",\n        "),
    make_turns(game), make_endings(game), pick { "lose", "draw", "pass" },
    pick { "draw", "red", "blue" }, limit or "nil")
end
