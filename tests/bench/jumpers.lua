-- Two teams that step along edges and capture by jumping. Whoever is down to one man loses.
local P = require "pursuit"

return P.game {
  players = { "white", "black" },
  rules = function(graph)
    local top, bottom, both = {}, {}, { "white", "black" }
    for i = 1, 4 do top[i], bottom[i] = i - 1, graph.n - i end
    local function team(name, start, prey)
      local moves = { P.along(), P.jump(prey) }
      return P.piece { name, count = 4, start = start, avoid = both, moves = moves }
    end
    return {
      pieces = { team("white", top, "black"), team("black", bottom, "white") },
      turns = { P.one("white"), P.one("black") },
      endings = { P.win("white", P.fewer("black", 2)), P.win("black", P.fewer("white", 2)) },
    }
  end,
}
