-- Writes the text of a random board game from a seed: one with guards, relative changes, ready-made
-- moves, drops and illegal positions. Half of the games are symmetric.
local new_board = require "random_board"
local shared = require "random_parts"

local braces, chance, pick, quote = shared.braces, shared.chance, shared.pick, shared.quote
local other_piece, random = shared.other_piece, math.random

local RED, BLUE = '"red"', '"blue"'

local function add(list, item) list[#list + 1] = item or nil end

local function where(list, is_wanted)
  local kept = {}
  for _, item in ipairs(list) do add(kept, is_wanted(item) and item) end
  return kept
end

local function pick_if_any(list) return list[1] and pick(list) end

local function call(word, ...) return ("P.%s(%s)"):format(word, table.concat({ ... }, ", ")) end

local function opponent(player) return player == RED and BLUE or RED end

---Whether the player is the seeker, whose steps may not read the hidden piece.
local function is_blind(game, player) return game.hidden and player == RED end

---The pieces that a step of the player may name.
local function known_to(game, player)
  return where(game.pieces, function(piece)
    return piece ~= game.hidden or not is_blind(game, player)
  end)
end

-- The shape of a game

local SIZES = { { 2, 3 }, { 2, 3 }, { 2, 4 }, { 2, 4 }, { 3, 3 }, { 3, 3 }, { 3, 3 }, { 3, 4 },
  { 4, 3 }, { 2, 5 }, { 3, 2 }, { 1, 7 } }

local function make_pieces(game, options)
  for i = 1, game.is_long and 2 or pick { 2, 2, 2, 3, 3, 4 } do
    local piece = { name = quote("p" .. i - 1), key = "p" .. i - 1, avoids = {}, least = 0 }
    piece.player = i == 1 and RED or i == 2 and BLUE or pick { RED, BLUE }
    if options.hidden and i == 2 then
      game.hidden = piece
    elseif options.teams then
      piece.count, piece.avoids[piece] = random(2, i == 1 and 3 or 8), true
    elseif not game.is_long and chance(65) then
      piece.count = pick { 1, 2, 2, 2, 2, 3, 3, 4 }
      piece.avoids[piece] = chance(88) or nil
    end
    piece.is_idle = i > 2 and chance(35)
    game.pieces[i] = piece
  end
end

---Each turn lists its pieces, and has one of the kinds "one", "all", "random" and "act".
local function plan_turns(game, options)
  local players = chance(80) and { RED, BLUE } or { BLUE, RED }
  if not game.is_long and chance(20) then table.insert(players, random(3), pick(players)) end
  for i, player in ipairs(players) do
    local turn = where(game.pieces, function(piece)
      return piece.player == player and not piece.is_idle
    end)
    if chance(#turn == 1 and 25 or 8) then turn = { pick(turn), kind = "all" } end
    turn.kind, turn.player = turn.kind or "one", player
    game.turns[i] = turn
  end
  if not game.is_long and chance(10) then
    table.insert(game.turns, random(#game.turns + 1), { kind = "act", player = pick(players) })
  end
  if options.chance then
    local piece = pick(game.pieces)
    piece.wanders, piece.avoids[piece] = true, nil
    local place = random(#game.turns + 1)
    for i, turn in ipairs(game.turns) do
      if turn[1] == piece and #turn == 1 then place = i end
    end
    game.turns[place] = { piece, kind = "random", player = piece.player }
  end
  for _, turn in ipairs(game.turns) do
    if turn.kind == "all" or turn.kind == "random" then
      turn[1].has_own_turn, turn[1].together = true, (turn[1].count or 1) > 1
    end
  end
end

---An upper bound.
local function count_positions(game)
  local n, total = #game.board.cells, #game.turns * (game.values or 1) << (game.flags or 0)
  for _, piece in ipairs(game.pieces) do
    local ways, sum = 1, 1
    for k = 1, piece.count or 1 do
      ways = ways * (piece.avoids[piece] and n - k + 1 or n + k - 1) // k
      sum = sum + ways
    end
    total = total * sum
  end
  return total
end

local function count_copies(game)
  local copies = 0
  for _, piece in ipairs(game.pieces) do copies = copies + (piece.count or 1) end
  return copies
end

---A long board has more vertices than a word has bits.
local function make_shape(options, is_long, is_symmetric)
  local most = options.chance and 700 or options.hidden and 2500
    or options.teams or 4500
  while true do
    local size = is_long and pick { { 1, random(65, 70) }, { 2, random(33, 35) } } or pick(SIZES)
    if options.teams then size = pick { { 3, 4 }, { 3, 5 }, { 4, 4 }, { 2, 7 } } end
    local game = { is_long = is_long, pieces = {}, turns = {}, ready = {} }
    game.board = new_board(size[1], size[2], is_symmetric)
    game.values = not is_long and chance(45) and random(2, 4)
    game.flags = not is_long and chance(35) and random(2)
    make_pieces(game, options)
    plan_turns(game, options)
    local positions, n = count_positions(game), #game.board.cells
    local has_room = count_copies(game) <= n - 2 and (n <= 9 or not options.hidden)
    if is_long or has_room and positions <= most and positions > most // 8 then return game end
  end
end

local function relate(game, a, b)
  local are_rivals = a.player ~= b.player and not a.is_idle and not b.is_idle
  local relation = are_rivals and pick { "both avoid", "both avoid", "both take", "both take",
    "takes one who avoids", "takes one who avoids", "takes", "avoids", "none" }
    or pick { "both avoid", "both avoid", "both avoid", "avoids", "takes", "none" }
  local function avoid(piece, other) piece.avoids[other] = other ~= game.hidden end
  local function take(piece, other)
    if other ~= game.hidden then piece.takes[other], other.is_prey = true, true end
  end
  if relation == "both avoid" or relation == "avoids" then avoid(a, b) end
  if relation == "both avoid" or relation == "takes one who avoids" then avoid(b, a) end
  if relation:find "take" then take(a, b) end
  if relation == "both take" then take(b, a) end
end

-- Conditions. A scope has the `player` whose guard is being written, if any, and `spots`, which are
-- expressions for vertices and lists of them.

local function spot(game, scope)
  return scope.spots and chance(80) and pick(scope.spots) or game.board:list(game.board:zone(30))
end

local function make_test(game, scope, piece)
  local body
  if game.values and chance(60) then
    return ('P.test({ "x" }, function(s) return s.x %s %d end)'):format(
      pick { "~=", "==", ">=" }, random(game.values - 1))
  elseif not game.board.symmetry and chance(50) then
    body = ("hash(%d, s.@) < 60"):format(random(999))
  elseif piece.count then
    body = scope.spots and "s.@[1] ~= w and s.@[2] ~= w and s.@[3] ~= w and s.@[4] ~= w"
      or "#s.@ % 2 == 1"
  else
    body = "s.@ ~= P.off and "
      .. (scope.spots and "graph.dist(s.@, w) > 1" or "#graph.out(s.@) > 2")
  end
  return ("P.test({ %s }, function(s) return %s end)"):format(piece.name, body:gsub("@", piece.key))
end

---Only a piece whose moves are already written can attack, so no guard leads back to itself.
local function make_attack(game, player)
  local a = pick_if_any(where(game.ready, function(piece)
    return piece.player == player or not is_blind(game, player)
  end))
  local others = where(known_to(game, player), function(piece) return piece ~= a end)
  local open = where(others, function(piece) return a and not a.avoids[piece] end)
  local b = pick_if_any(open[1] and chance(90) and open or others)
  return a and b and call("attacks", a.name, b.name), a
end

local function make_simple(game, scope)
  local pieces = known_to(game, scope.player)
  while true do
    local a, b = pick(pieces), pick(pieces)
    local kind = pick { "at", "at", "empty", "empty", "has", "has", "attacks", "attacks", "test",
      "test", "near", "near", "fewer", "every", "turn" }
    local is_pair = a ~= b or (a.count or 1) > 1
    local text = kind == "at" and call("at", a.name, spot(game, scope))
      or kind == "empty" and not is_blind(game, scope.player) and call("empty", spot(game, scope))
      or kind == "has" and game.flags
        and call("has", '"f"', pick { 1, game.flags, "{ 1 }", "1, " .. game.flags })
      or kind == "attacks" and make_attack(game, scope.player)
      or kind == "test" and not game.is_long and make_test(game, scope, a)
      or kind == "near" and is_pair and (chance(25) and call("meet", a.name, b.name)
        or call("within", a.name, b.name, random(2)))
      or kind == "fewer" and call("fewer", a.name, random(a.count or 1))
      or kind == "turn" and call("turn", pick { RED, BLUE })
    if kind == "every" then
      local at = call("at", a.name, game.board:list(game.board:zone(70)))
      text = chance(50) and call("every", at)
        or call("every", a.name, call("any", at, make_simple(game, scope)))
    end
    if text then return text end
  end
end

local function make_condition(game, scope, depth)
  if depth >= 2 or chance(55) then return make_simple(game, scope) end
  local word = pick { "none", "none", "any", "any", "all" }
  local parts = { make_condition(game, scope, depth + 1) }
  add(parts, (word ~= "none" or chance(25)) and make_condition(game, scope, depth + 1))
  return call(word, chance(20) and braces(parts) or table.concat(parts, ", "))
end

-- Steps and changes. Their text may use the vertices `v` and `w`, and `u`, a neighbour of `w`.

local function change_piece(game, mover, player)
  local piece = pick_if_any(where(known_to(game, player), function(piece)
    return piece ~= mover or (piece.count or 1) > 1 and not game.hidden
  end))
  if not piece then return nil end
  local values = { "P.remove(w)", "P.remove(u)", "P.add(v)", "P.add(v)", "P.add(u)",
    "P.shift(w, v)", "P.shift(w, u)", "P.shift(u, v)" }
  add(values, piece.count and pick { "P.remove(w, u)", "P.add { v, u }" })
  add(values, not piece.count and pick { "v", "u", "P.off" })
  local value = pick(values)
  piece.is_prey = piece.is_prey or value:find "remove" or value == "P.off"
  piece.is_dropped = piece.is_dropped or value:find "add"
  return piece.key .. " = " .. value
end

---Copies that move at once only add to the variable, so that their changes cannot clash.
local function change_variable(game, scope)
  local mover = scope.mover or {}
  local may_add, may_set = not (game.hidden and mover.has_own_turn), not mover.together
  if may_add and (not may_set or chance(70)) then
    return "x = " .. pick { "P.add(1)", "P.add(1)", "P.remove(1)", "P.add(-1)", "P.add(2)" }
  end
  return may_set and "x = " .. (scope.sees and ("(state.x + 1) %% %d"):format(game.values)
    or random(game.values) - 1)
end

local function change_flags(game)
  local a, b = random(game.flags), random(game.flags)
  return "f = " .. pick { call("add", a), call("add", braces { a, b }), call("remove", a),
    call("remove", a, b), call("shift", a, b) }
end

---The entries of a step or a change, after any that are given.
local function make_entries(game, scope, entries, is_sparse)
  local mover = scope.mover or {}
  add(entries, chance(is_sparse and 45 or 70) and "when = " .. make_condition(game, scope, 0))
  if mover.speed then return braces(entries) end
  add(entries, not mover.together and not is_sparse and chance(55)
    and change_piece(game, scope.mover, scope.player))
  add(entries, game.values and chance(50) and change_variable(game, scope))
  add(entries, game.flags and chance(50) and change_flags(game))
  add(entries, game.score == "cost" and "cost = " .. pick { 0, 1, 2, 5, "#graph.out(w)" })
  add(entries, mover.wanders and chance(50) and "weight = " .. pick { 2, 3, "#graph.out(w) + 1" })
  return braces(entries)
end

---A loop that lists an entry for each `w`.
local function make_loop(game, scope, targets, entry)
  local filter = scope.sees and chance(50) and "state.x ~= " .. random(game.values) - 1
    or not game.board.symmetry and chance(30) and ("hash(%d, v, w) < 75"):format(random(999))
  local text = "list[#list + 1] = " .. entry
  if entry:find "%f[%w]u%f[%W]" then
    text = ("for _, u in ipairs(graph.out(w)) do %s end"):format(text)
  end
  if filter then text = ("if %s then %s end"):format(filter, text) end
  return ("\n          for _, w in ipairs(%s) do %s end"):format(targets, text)
end

local function make_function(game, piece, stands_alone)
  local scope = { mover = piece, player = piece.player, sees = piece.sees }
  scope.spots = { "w", "w", "graph.out(w)", "graph.out(v)", "graph.ball(w, 1)", "{ v }" }
  local body = ""
  for i = 1, stands_alone and random(2, 3) or random(2) do
    local is_main = stands_alone and i == 1
    local targets, to = "graph.out(v)", "to = w"
    if not is_main and chance(25) then
      targets = ("leaps(v, %s)"):format(game.board:directions(true))
    elseif not is_main and chance(20) and not (piece.wanders and piece.stay) then
      targets = "{ v }"
      if not piece.speed and chance(60) then
        targets, to = ("among(v, %s)"):format(game.board:list(game.board:zone(30))), "to = P.off"
        piece.may_leave = true
      end
    end
    local step = is_main and chance(25) and "w" or make_entries(game, scope, { to }, is_main)
    if step == "{ to = w }" then step = "w" end
    -- How often chance counts a destination that one entry of a list repeats is left open.
    if step == "w" and piece.wanders and not stands_alone then step = "{ to = w, weight = 2 }" end
    body = body .. make_loop(game, scope, targets, step)
  end
  return ("function(v%s)\n          local list = {}%s\n          return list\n        end"):format(
    piece.sees and ", state" or "", body)
end

---Drops a copy, or else changes anything.
local function make_action(game, player, may_wait)
  local scope = { player = player, sees = game.values and chance(25) }
  scope.spots = { "w", "graph.out(w)", "graph.ball(w, 1)" }
  local own = where(game.pieces, function(piece) return piece.player == player end)
  local piece = chance(75) and pick(own)
  local change = make_entries(game, scope, { piece and piece.key .. " = P.add(w)" or nil }, piece)
  if piece then piece.is_dropped = true end
  local zone = game.board:list(game.board:zone(game.is_long and 5 or 60))
  local body = make_loop(game, scope, piece and "{ v }" or "graph.out(v)", change)
  return ([[P.act(%s, %s, function(state)
        local list = { %s }
        for _, v in ipairs(%s) do%s
        end
        return list
      end)]]):format(player, scope.sees and '{ "x" }' or "{}", may_wait and "{}" or "", zone, body)
end

---A jump, a push or a slide, or nil if the one that was drawn does not suit the piece.
local function make_word(game, piece)
  local kind = pick { "slide", "jump", "jump", "push" }
  if kind ~= "push" and is_blind(game, piece.player) then return nil end
  if kind == "slide" then
    -- A slide along a long board gives each position too many moves for the naive solver.
    if game.is_long and (game.has_slide or chance(50)) then return nil end
    game.has_slide = true
    return call("slide", pick { '"straight"', '"straight"',
      game.board.rows > 1 and '"diagonal"' or '"straight"',
      game.board:directions(not piece.wanders) })
  end
  local other = pick(known_to(game, piece.player))
  if other == piece and (game.hidden or (piece.count or 1) == 1 or chance(30)) then
    other = other_piece(game, piece)
  end
  if piece.together or piece.speed or other == game.hidden and is_blind(game, piece.player) then
    return nil
  end
  if kind == "push" then return call("push", other.name) end
  other.is_prey = true
  return call("jump", other.name, not piece.wanders and chance(45) and "{ chain = true }" or nil)
end

local function make_moves(game, piece)
  if piece.together and chance(65) or piece.is_idle and chance(70) then
    return chance(30) and "P.along()"
  end
  local entries, is_scripted = {}, chance((game.values or game.flags) and 75 or 45)
  piece.sees = is_scripted and game.values and chance(40)
  if is_scripted and chance(45) then return make_function(game, piece, true) end
  for _ = 1, pick { 1, 1, 2 } do add(entries, make_word(game, piece)) end
  local slides = table.concat(entries):find "slide"
  -- How often chance counts a slide that another entry also gives is left open.
  if slides and piece.wanders then
    piece.sees = nil
    return where(entries, function(entry) return entry:find "slide" end)[1]
  end
  if entries[1] == entries[2] then entries[2] = nil end
  add(entries, (not entries[1] or chance(slides and 35 or 92)) and "P.along()")
  local prey = other_piece(game, piece)
  add(entries, chance(8) and prey ~= game.hidden and call("toward", prey.name))
  add(entries, is_scripted and make_function(game, piece, false))
  return #entries == 1 and chance(70) and entries[1] or braces(entries)
end

local function write_turn(game, turn)
  if turn.kind == "all" then return turn[1].name end
  if turn.kind == "random" then return call("random", turn[1].name) end
  if turn.kind == "act" then return make_action(game, turn.player, chance(80)) end
  local parts = shared.names_of(turn)
  for _ = 1, chance(22) and pick { 1, 1, 1, 2 } or 0 do
    table.insert(parts, random(#parts + 1), make_action(game, turn.player))
  end
  return call("one", table.unpack(parts))
end

-- Endings and starts

local function make_race(game, piece)
  local board = game.board
  local cells = board:closed { piece.player == RED and board.cells[#board.cells] or board.cells[1] }
  if chance(40) then cells = board:zone(game.is_long and 3 or 12) end
  piece.goal = cells
  local at = call("at", piece.name, board:list(cells))
  return chance(25) and call("all", at, call("turn", piece.player)) or at
end

local function make_goal(game, player)
  while true do
    local own, other = pick(game.pieces), pick(game.pieces)
    local kind = own.player == player and other.player ~= player
      and pick { "fewer", "fewer", "fewer", "fewer", "leave", "leave", "race", "race", "meet",
        "mate", "any" }
    if kind == "fewer" and other.is_prey or kind == "leave" and own.may_leave then
      local piece = kind == "fewer" and other or own
      piece.least = math.max(piece.least, random(piece.count or 1))
      return call("fewer", piece.name, piece.least)
    elseif kind == "race" and not own.goal then
      return make_race(game, own)
    elseif kind == "meet" and not own.avoids[other] and not own.takes[other] then
      return call("all", call("meet", own.name, other.name), call("turn", other.player))
    elseif kind == "mate" then
      return call("all", call("stuck", other.player), chance(50)
        and call("attacks", own.name, other.name) or call("none", make_simple(game, {})))
    elseif kind == "any" then
      return call("all", call("within", own.name, other.name, 1), make_simple(game, {}),
        call("at", own.name, game.board:list(game.board:zone(35))))
    end
  end
end

local function make_endings(game)
  local endings = {}
  add(endings, game.hidden and call("win", RED, pick { 'P.meet("p0", "p1")', 'P.meet("p0", "p1")',
    'P.within("p0", "p1", 1)', 'P.attacks("p0", "p1")' }))
  for _, player in ipairs { RED, BLUE } do
    for _ = 1, game.hidden and random(0, 1) or pick { 0, 1, 1, 1, 1, 1, 2, 2 } do
      table.insert(endings, random(#endings + 1), call("win", player, make_goal(game, player)))
    end
  end
  if chance(22) then
    local player = pick { RED, BLUE }
    local condition = chance(35) and call("stuck", player) or make_goal(game, player)
    table.insert(endings, random(#endings + 1), call("draw", condition))
  end
  return braces(endings)
end

local function make_illegal(game)
  local a = pick(game.pieces)
  local b, attack, attacker = other_piece(game, a), make_attack(game)
  local check = call("all", call("turn", attacker.player), attack)
  local zone = call("at", a.name, game.board:list(game.board:zone(20)))
  return pick {
    check,
    check,
    check,
    call("any", check, call("meet", a.name, b.name)),
    call("all", call("turn", opponent(a.player)), call("within", a.name, b.name, 1)),
    call("all", call("turn", pick { RED, BLUE }), zone),
    call("all", zone, make_condition(game, {}, 1)),
  }
end

---Copies start on vertices of their own, away from their goal, and red and blue at opposite ends.
local function make_start(game, piece, taken, has_chance)
  local board, goal, forbid = game.board, piece.goal or {}, piece.forbid or {}
  local free = where(board.cells, function(cell)
    return not taken[cell] and not goal[cell] and not forbid[cell]
  end)
  local count = piece.count or 1
  if chance(piece == game.hidden and 70 or 22) and #free > count then
    local word = has_chance and not piece.avoids[piece] and chance(50) and "scatter" or "choose"
    local choices = piece.goal and free or { pick(free), table.unpack(free, 1, count + 1) }
    return call(word, chance(piece.goal and 90 or 50) and board:list(board:closed(choices)) or nil)
  end
  local starts = {}
  for i = 1, count do
    local is_off = i > piece.least and chance(piece.is_dropped and (i > 1 and 60 or 15) or 3)
    local place = #free > 0 and random(math.min(#free, 2))
    local cell = not is_off and place
      and table.remove(free, piece.player == RED and place or #free + 1 - place)
    starts[i] = cell and board:label(cell) or "P.off"
    if cell then taken[cell] = true end
  end
  return braces(starts)
end

local function make_seen(game)
  return pick {
    "nil",
    'P.within("p0", "p1", 1)',
    'P.attacks("p0", "p1")',
    make_condition(game, {}, 1),
  }
end

local function write_piece(game, piece, start)
  local parts = { piece.name, "player = " .. piece.player, "start = " .. start }
  local function put(key, value) add(parts, value and key .. " = " .. tostring(value)) end
  local function put_names(key, set)
    local names = shared.names_of(where(game.pieces, function(other) return set[other] end))
    put(key, names[1] and braces(names))
  end
  put("count", piece.count)
  put("forbid", piece.forbid and game.board:list(piece.forbid))
  put("stay", piece.stay)
  put("speed", piece.speed)
  put_names("avoid", piece.avoids)
  put_names("takes", piece.takes)
  put("hidden", piece == game.hidden)
  put("seen", piece == game.hidden and make_seen(game))
  put("sees", piece.sees and '{ "x" }')
  put("moves", piece.moves)
  return "P.piece " .. braces(parts)
end

local RULESET = [[
local P = require "pursuit"
%s
return P.game {
  players = { "red", "blue" },
  board = %s,
  rules = function(graph)
    local function leaps(v, directions)
      local list = {}
      for _, d in ipairs(directions) do list[#list + 1] = graph.step(v, d[1], d[2]) end
      return list
    end
    local function among(v, vertices)
      for _, w in ipairs(vertices) do
        if w == v then return { v } end
      end
      return {}
    end
    return {
      pieces = {
        %s,
      },
      turns = %s,
      illegal = %s,
      endings = %s,
      stuck = %q, endless = %q, limit = %s, score = %q,
    }
  end,
}
]]

local function plan_pieces(game)
  for _, piece in ipairs(game.pieces) do
    piece.takes, piece.stay = {}, chance(15)
    piece.forbid = chance(15) and game.board:zone(5)
    piece.speed = not piece.together and not game.is_long and chance(7) and 2
  end
  for i, a in ipairs(game.pieces) do
    for _, b in ipairs { table.unpack(game.pieces, i + 1) } do
      if chance(50) then relate(game, a, b) else relate(game, b, a) end
    end
  end
  local waiting = { table.unpack(game.pieces) }
  while waiting[1] do
    local piece = table.remove(waiting, random(#waiting))
    piece.moves = make_moves(game, piece)
    add(game.ready, piece)
  end
end

---@param seed integer
---@param options? { chance?: boolean, hidden?: boolean, teams?: integer } a random turn, blue's
---hidden piece, or a game of up to so many positions in which every piece is a team
---@return string
return function(seed, options)
  math.randomseed(seed)
  options = options or {}
  local is_plain = not options.chance and not options.hidden
  local game = make_shape(options, is_plain and not options.teams and seed % 40 == 0, chance(50))
  game.score = not game.hidden and not game.is_long and chance(6) and "cost"
    or pick { "plies", "rounds" }
  plan_pieces(game)

  local turns, fields, taken = {}, {}, {}
  for i, turn in ipairs(game.turns) do turns[i] = write_turn(game, turn) end
  local endings = make_endings(game)
  for i, piece in ipairs(game.pieces) do
    fields[i] = write_piece(game, piece, make_start(game, piece, taken, options.chance))
  end
  add(fields, game.values and ('P.var { "x", max = %d, start = 1 }'):format(game.values - 1))
  add(fields, game.flags and ('P.flags { "f", size = %d }'):format(game.flags))
  local illegal = not game.hidden and chance(42) and make_illegal(game)
  local limit = chance(12) and pick { ("{ plies = %d }"):format(random(options.chance and 4 or 12)),
    ("{ rounds = %d }"):format(random(options.chance and 2 or 5)) }
  return RULESET:format(shared.HASH, game.board:text(), table.concat(fields, ",\n        "),
    braces(turns), illegal or "nil", endings, pick { "lose", "lose", "draw", "pass" },
    pick { "draw", "draw", "draw", "red", "blue" }, limit or "nil", game.score)
end
