-- Random Zombies: each zombie starts at random, and then the survivor chooses a place. A zombie
-- steps along a shortest path to the survivor, picking at random where there are several. The
-- zombie number is the fewest that win at least half the time.
-- Example: engine randomzombies cycle:9 --least zombies --at-least 1/2
local P = require "pursuit"

return P.game {
  name = "Random Zombies",
  players = { "zombies", "survivor" },
  params = { zombies = P.integer(1, "how many zombies there are", { min = 1 }) },
  rules = function(graph, p)
    return {
      pieces = {
        P.piece {
          "zombie",
          player = "zombies",
          count = p.zombies,
          start = P.scatter(),
          moves = P.toward("survivor"),
        },
        P.piece { "survivor", start = P.choose(), stay = true },
      },
      turns = { P.random("zombie"), "survivor" },
      endings = { P.win("zombies", P.meet("zombie", "survivor")) },
      stuck = "pass", -- zombies with no path to the survivor wait
      endless = "survivor",
      score = "rounds",
    }
  end,
}
