-- Chess: White's king and rook against Black's king.
local P = require "pursuit"

local DIRECTIONS = { { 0, 1 }, { 1, 0 }, { 0, -1 }, { -1, 0 } }

-- The edges are a king's moves.
local function board(p)
  local function square(row, column) return string.char(97 + column) .. p.size - row end
  local edges, coords = {}, {}
  for cell = 0, p.size * p.size - 1 do
    local row, column = cell // p.size, cell % p.size
    coords[square(row, column)] = { row, column }
    for _, step in ipairs { { 0, 1 }, { 1, -1 }, { 1, 0 }, { 1, 1 } } do
      local to_row, to_column = row + step[1], column + step[2]
      if to_row < p.size and to_column >= 0 and to_column < p.size then
        edges[#edges + 1] = { square(row, column), square(to_row, to_column) }
      end
    end
  end
  return { edges = edges, coords = coords }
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
    local function slides(from, king, black)
      local squares = {}
      for _, direction in ipairs(from == P.off and {} or DIRECTIONS) do
        local to = graph.step(from, direction[1], direction[2])
        while to and to ~= king and to ~= black do
          squares[#squares + 1], to = to, graph.step(to, direction[1], direction[2])
        end
      end
      return squares
    end
    local function rook_attacks(state)
      local attacked = {}
      for _, v in ipairs(slides(state.rook, state.king)) do attacked[v] = true end
      return attacked
    end
    local function safe_steps(from, enemy_king, attacked)
      local squares = {}
      for _, to in ipairs(graph.out(from)) do
        if graph.dist(to, enemy_king) > 1 and not attacked[to] then squares[#squares + 1] = to end
      end
      return squares
    end
    local check = P.test({ "king", "rook", "black" }, function(state)
      return rook_attacks(state)[state.black]
    end)
    local illegal = P.any(P.within("king", "black", 1), P.meet("rook", "black"),
      P.all(P.turn("white"), check))
    return {
      pieces = {
        P.piece {
          "king",
          player = "white",
          start = p.king,
          avoid = { "rook" },
          sees = { "black" },
          moves = function(v, state) return safe_steps(v, state.black, {}) end,
        },
        P.piece {
          "rook",
          player = "white",
          start = p.rook,
          avoid = { "king" },
          sees = { "king", "black" },
          moves = function(v, state) return slides(v, state.king, state.black) end,
        },
        P.piece {
          "black",
          start = p.black,
          takes = { "rook" },
          sees = { "king", "rook" },
          moves = function(v, state) return safe_steps(v, state.king, rook_attacks(state)) end,
        },
      },
      turns = { P.one("king", "rook"), "black" },
      endings = {
        P.draw(P.fewer("rook", 1), "the rook is taken"),
        P.draw(illegal, "the position is not legal"),
        P.win("white", P.all(P.stuck("black"), check), "Black is mated"),
      },
      stuck = "draw",
    }
  end,
}
