-- Zombies and Survivor: like Cops and Robbers, but each zombie must step along a shortest path to
-- the survivor. Where there are several, the zombies choose.
local P = require "pursuit"

return P.game {
  name = "Zombies and Survivor",
  players = { "zombies", "survivor" },
  params = { zombies = P.integer(1, "how many zombies there are", { min = 1 }) },
  rules = function(graph, p)
    return {
      pieces = {
        P.piece {
          "zombie",
          player = "zombies",
          count = p.zombies,
          start = P.choose(),
          moves = P.toward("survivor"),
        },
        P.piece { "survivor", start = P.choose(), stay = true },
      },
      turns = { "zombie", "survivor" },
      endings = { P.win("zombies", P.meet("zombie", "survivor")) },
      stuck = "pass", -- zombies with no path to the survivor wait
      endless = "survivor",
    }
  end,
}
