-- Fox and Geese, on the cross of 33 points. The traditional game has 13 geese.
-- Example: engine foxgeese -p geese=4
local P = require "pursuit"

-- Points are numbered row by row from 0, as if the board were a whole 7 x 7 square.
local function on_cross(row, column) return math.abs(row - 3) <= 1 or math.abs(column - 3) <= 1 end

-- The geese fill the board from the bottom, and each row from the middle.
local NESTS = { 45, 44, 46, 38, 37, 39, 31, 30, 32, 29, 33, 28, 34 }

return P.game {
  name = "Fox and Geese",
  about = [[
    One goose moves, and then the fox, along a line to a free point. The fox may instead jump over a
    goose and take it, and may go on jumping. The geese must leave the fox no move. The fox wins
    when fewer than four are left.
  ]],
  players = { "flock", "fox" },
  params = {
    geese = P.integer(7, "how many geese there are", { min = 4, max = #NESTS }),
    fox = P.vertex(24, "where the fox starts"),
  },
  board = P.grid(7, 7, { cells = on_cross }),
  rules = function(graph, p)
    local nests, animals = { table.unpack(NESTS, 1, p.geese) }, { "goose", "fox" }
    local step_or_jump = { P.along(), P.jump("goose", { chain = true }) }
    return {
      pieces = {
        P.piece { "goose", player = "flock", count = p.geese, start = nests, avoid = animals },
        P.piece { "fox", start = p.fox, avoid = { "goose" }, moves = step_or_jump },
      },
      turns = { P.one("goose"), "fox" },
      endings = { P.win("fox", P.fewer("goose", 4), "too few geese are left to trap the fox") },
    }
  end,
}
