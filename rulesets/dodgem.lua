-- Dodgem, by Colin Vout. Squares are numbered row by row from 0, at the top left.
local P = require "pursuit"

return P.game {
  name = "Dodgem",
  about = [[
    Blue's cars drive to the right, and Red's drive up. One car moves in a turn, forward or sideways
    to a free square, or forward off the far edge. A player wins when all his cars have left, or
    when the other blocks them in.
  ]],
  players = { "blue", "red" },
  params = { size = P.integer(3, "the side of the board", { min = 3, max = 8 }) },
  board = function(p) return P.grid(p.size, p.size) end,
  rules = function(graph, p)
    local left, bottom, cars = {}, {}, { "blue", "red" }
    for i = 1, p.size - 1 do left[i], bottom[i] = (i - 1) * p.size, (p.size - 1) * p.size + i end
    local function team(name, start, down, right)
      local function drive(v)
        local ahead = graph.step(v, down, right) or P.off
        return { ahead, graph.step(v, right, down), graph.step(v, -right, -down) }
      end
      return P.piece { name, count = #start, start = start, avoid = cars, moves = drive }
    end
    return {
      pieces = { team("blue", left, 0, 1), team("red", bottom, -1, 0) },
      turns = { P.one("blue"), P.one("red") },
      endings = {
        P.win("blue", P.fewer("blue", 1), "Blue's last car leaves"),
        P.win("red", P.fewer("red", 1), "Red's last car leaves"),
        P.win("blue", P.stuck("blue"), "Blue is blocked in"),
        P.win("red", P.stuck("red"), "Red is blocked in"),
      },
    }
  end,
}
