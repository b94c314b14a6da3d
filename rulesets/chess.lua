-- Chess endings without pawns. The men are named by colour and letter: wK, wQ, bK, bR and so on.
-- Example: engine chess -p men=KRK -p size=5
local P = require "pursuit"

local ENDINGS = { "KQK", "KRK", "KBNK", "KBBK", "KNNK", "KQKR", "KQKB", "KQKN", "KRKB", "KRKN" }

local function square(file, rank) return string.char(96 + file) .. rank end

-- The edges are a king's moves.
local function board(p)
  local function label(row, column) return square(column + 1, p.size - row) end
  return P.grid(p.size, p.size, { diagonals = true, label = label })
end

-- ("w", "KBB") gives wK, wB and wB2.
local function names_of(colour, letters)
  local names = {}
  for letter in letters:gmatch "." do
    local name = colour .. letter
    names[#names + 1] = name == names[#names] and name .. 2 or name
  end
  return names
end

return P.game {
  name = "Chess Endings",
  about = [[
    The men move as in chess, and White moves first. Stalemate and endless play are draws. There is
    no castling, and no rule of fifty moves.
  ]],
  players = { "white", "black" },
  params = {
    men = P.choice(ENDINGS, "White's men, and then Black's"),
    size = P.integer(8, "the side of the board", { min = 5, max = 26 }),
  },
  board = board,
  rules = function(graph, p)
    local function leap(v)
      local function by(down, right) return graph.step(v, down, right) end
      return { by(1, 2), by(2, 1), by(2, -1), by(1, -2),
        by(-1, -2), by(-2, -1), by(-2, 1), by(-1, 2) }
    end
    local rook, bishop = P.slide("straight"), P.slide("diagonal")
    local moves = { K = P.along(), Q = { rook, bishop }, R = rook, B = bishop, N = leap }
    local white, black = p.men:match "(K.*)(K.*)"
    white, black = names_of("w", white), names_of("b", black)
    local pieces, illegal, endings = {}, {}, {}
    local function add_side(player, own, opponent, enemies, home)
      local checks = {}
      for i, name in ipairs(own) do
        pieces[#pieces + 1] = P.piece { name, player = player, start = home(i), avoid = own,
          takes = { table.unpack(enemies, 2) }, moves = moves[name:sub(2, 2)] }
        checks[i] = P.attacks(name, enemies[1])
        for _, enemy in ipairs(enemies) do illegal[#illegal + 1] = P.meet(name, enemy) end
      end
      illegal[#illegal + 1] = P.all(P.turn(player), P.any(checks))
      local mate = P.all(P.stuck(opponent), P.any(checks))
      endings[#endings + 1] = P.win(player, mate, "the " .. opponent .. " king is mated")
    end
    add_side("white", white, "black", black, function(i) return square(i, 1) end)
    add_side("black", black, "white", white, function(i) return square(p.size + 1 - i, p.size) end)
    return {
      pieces = pieces,
      turns = { P.one(white), P.one(black) },
      illegal = P.any(illegal),
      endings = endings,
      stuck = "draw",
    }
  end,
}
