-- Chess: White's king and rook against Black's king.
local P = require "pursuit"

-- The edges are a king's moves.
local function board(p)
  local function square(row, column) return string.char(97 + column) .. p.size - row end
  return P.grid(p.size, p.size, { diagonals = true, label = square })
end

return P.game {
  name = "King and Rook against King",
  about = [[
    The pieces move as in chess. White moves the king or the rook, and must mate. Black draws by
    stalemate, or by taking the rook.
  ]],
  players = { "white", "black" },
  params = {
    size = P.integer(8, "the side of the board", { min = 4, max = 26 }),
    king = P.vertex("a1", "White's king"),
    rook = P.vertex("b1", "White's rook"),
    black = P.vertex("c3", "Black's king"),
  },
  board = board,
  rules = function(graph, p)
    local check = P.attacks("rook", "black")
    return {
      pieces = {
        P.piece { "king", player = "white", start = p.king, avoid = { "rook" } },
        P.piece {
          "rook",
          player = "white",
          start = p.rook,
          avoid = { "king" },
          moves = P.slide("straight"),
        },
        P.piece { "black", start = p.black, takes = { "rook" } },
      },
      turns = { P.one("king", "rook"), "black" },
      illegal = P.any(
        P.within("king", "black", 1),
        P.meet("rook", "black"),
        P.all(P.turn("white"), check)
      ),
      endings = {
        P.draw(P.fewer("rook", 1), "the rook is taken"),
        P.win("white", P.all(P.stuck("black"), check), "Black is mated"),
      },
      stuck = "draw",
    }
  end,
}
