-- Fox and Hounds, on the dark squares of a chessboard.
-- Example: engine foxhounds -p size=4
local P = require "pursuit"

-- Squares are numbered row by row from 0, at the top left.
local function board(p)
  assert(p.size % 2 == 0, "size must be even")
  local function is_dark(row, column) return (row + column) % 2 == 1 end
  return P.grid(p.size, p.size, { cells = is_dark, diagonals = true })
end

local function in_rows(graph, squares, first, last)
  local found = {}
  for _, square in ipairs(squares) do
    local row = graph.coords(square)
    if row >= first and row <= last then found[#found + 1] = square end
  end
  return found
end

return P.game {
  name = "Fox and Hounds",
  about = [[
    All move one square diagonally, to a free square. The fox may go up or down. One hound moves in
    a turn, and only down the board. The hounds must trap the fox before it slips past them.
  ]],
  players = { "fox", "hounds" },
  params = { size = P.integer(8, "the side of the board, an even number", { min = 4, max = 62 }) },
  board = board,
  rules = function(graph, p)
    local function rows(first, last) return in_rows(graph, graph.vertices(), first, last) end
    local function forward(v) return in_rows(graph, graph.out(v), graph.coords(v) + 1, p.size) end
    local escapes = {}
    for row = 0, p.size - 1 do
      escapes[row + 1] = P.all(P.at("fox", rows(row, row)), P.none(P.at("hound", rows(0, row - 1))))
    end
    return {
      pieces = {
        P.piece { "fox", start = (p.size - 1) * p.size + 2 * (p.size // 4), avoid = { "hound" } },
        P.piece {
          "hound",
          player = "hounds",
          count = p.size // 2,
          start = rows(0, 0),
          avoid = { "fox", "hound" },
          moves = forward,
        },
      },
      turns = { "fox", P.one("hound") },
      endings = { P.win("fox", P.any(escapes), "the fox gets past every hound") },
    }
  end,
}
