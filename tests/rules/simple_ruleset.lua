-- Writes the text of a random game that the proof checker can put in tables: its pieces ignore each
-- other, and its endings ask only where they stand. Half of the boards can be turned round.
local shared = require "random_parts"

local braces, chance, pick, random = shared.braces, shared.chance, shared.pick, math.random

local RULESET = [[
local P = require "pursuit"
return P.game {
  players = { "red", "blue" },
  board = { directed = %s, vertices = %s, edges = %s },
  rules = function()
    return {
      pieces = %s,
      turns = %s,
      endings = %s,
      stuck = %q, endless = %q, limit = %s,
    }
  end,
}
]]

local PIECE = [[P.piece { %s, player = %q, count = %s, start = %s,
  stay = %s, speed = %d, forbid = %s, avoid = %s }]]

---Some vertices, and with each all those that are a multiple of `period` further on.
local function zone(board, percent)
  local list = {}
  for v = 0, board.period - 1 do
    for w = v, chance(percent) and board.n - 1 or -1, board.period do list[#list + 1] = w end
  end
  return braces(list), #list
end

local function make_edges(board)
  local edges = {}
  for _ = 1, random(board.period, 2 * board.period) do
    local u, v = random(0, board.n - 1), random(0, board.n - 1)
    for turn = 0, board.n - 1, board.period do
      edges[#edges + 1] = braces { (u + turn) % board.n, (v + turn) % board.n }
    end
  end
  return braces(edges)
end

local function make_piece(board, name, player, count, avoid)
  local choices, size = zone(board, 60)
  local start = pick { "P.choose()", size > 0 and ("P.choose(%s)"):format(choices) or "P.choose()",
    avoid and "P.choose()" or tostring(random(0, board.n - 1)) }
  local stays, speed = chance(50), pick { 1, 1, 1, 2 }
  return PIECE:format(name, player, count, start, stays, avoid and 1 or speed, zone(board, 8),
    avoid or "nil")
end

local function make_condition(board, names, depth)
  local first = random(#names)
  local a, b = names[first], names[first % #names + 1]
  if chance(50) then a, b = b, a end
  if depth < 2 and chance(45) then
    return ("P.%s(%s, %s)"):format(pick { "any", "all", "all", "all", "none" },
      make_condition(board, names, depth + 1), make_condition(board, names, depth + 1))
  end
  local vertices, size = zone(board, 25)
  return pick { ("P.meet(%s, %s)"):format(a, b), ("P.within(%s, %s, 1)"):format(a, b),
    size > 0 and ("P.at(%s, %s)"):format(a, vertices) or ("P.meet(%s, %s)"):format(a, b),
    depth > 0 and ('P.turn("%s")'):format(pick { "red", "blue" })
      or ("P.meet(%s, %s)"):format(b, a) }
end

---@param seed integer
---@param has_teams boolean? both sides are teams that avoid themselves, which tables do not suit
---@param may_share boolean? those teams do not avoid themselves, and mostly suit tables after all
---@return string
return function(seed, has_teams, may_share)
  math.randomseed(seed)
  local is_wide = seed % 10 == 0 and not has_teams
  local n = is_wide and 66 or pick { 6, 8, 9 }
  local board = { n = n, period = chance(50) and n or n // (n == 8 and 4 or 3) }
  local vertices, names, pieces, endings = {}, { '"a"', '"b"' }, {}, {}
  for v = 1, n do vertices[v] = v - 1 end
  pieces[1] = make_piece(board, names[1], "red", not is_wide and pick { 1, 2, 3 } or "nil")
  pieces[2] = make_piece(board, names[2], "blue", not is_wide and chance(20) and 2 or "nil")
  local turns = { chance(70) and '"a"' or 'P.one("a")', chance(70) and '"b"' or 'P.one("b")' }
  if has_teams then
    for i, player in ipairs { "red", "blue" } do
      local avoid = chance(75) and braces(names) or braces { names[i] }
      if may_share then avoid = seed % 4 == 0 and braces { names[3 - i] } or nil end
      pieces[i] = make_piece(board, names[i], player, random(2, 3), avoid)
    end
  elseif not is_wide and chance(30) then
    names[3] = '"c"'
    pieces[3] = make_piece(board, names[3], "blue", "nil")
    turns[random(2, 3)] = pick { 'P.one("b", "c")', 'P.one("c")' }
  end
  if chance(30) then turns[1], turns[2] = turns[2], turns[1] end
  for i = 1, random(3) do
    local condition = make_condition(board, names, 0)
    endings[i] = chance(20) and ("P.draw(%s)"):format(condition)
      or ("P.win(%q, %s)"):format(pick { "red", "blue" }, condition)
  end
  return RULESET:format(chance(30), braces(vertices), make_edges(board), braces(pieces),
    braces(turns), braces(endings), pick { "lose", "draw" }, pick { "draw", "red", "blue" },
    chance(15) and ("{ plies = %d }"):format(random(6)) or "nil")
end
