-- Zombies and Survivor: Cops and Robbers in which the pursuers must come straight on.
local P = require "pursuit"

return P.game {
  name = "Zombies and Survivor",
  about = [[
    The zombies choose their places, and then the survivor does. Each zombie must step along a
    shortest path to the survivor, and chooses if there are several. The survivor moves along an
    edge or stays.
  ]],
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
      endings = { P.win("zombies", P.meet("zombie", "survivor"), "a zombie catches the survivor") },
      stuck = "pass", -- zombies with no path to the survivor wait
      endless = "survivor",
    }
  end,
}
