-- Random Zombies. The zombie number is the fewest that win at least half the time.
-- Example: engine randomzombies cycle:9 --least zombies --at-least 1/2
local P = require "pursuit"

return P.game {
  name = "Random Zombies",
  about = [[
    The zombies start at random, and then the survivor chooses a place. Each zombie must step along
    a shortest path to the survivor, at random if there are several. The survivor moves along an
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
          start = P.scatter(),
          moves = P.toward("survivor"),
        },
        P.piece { "survivor", start = P.choose(), stay = true },
      },
      turns = { P.random("zombie"), "survivor" },
      endings = { P.win("zombies", P.meet("zombie", "survivor"), "a zombie catches the survivor") },
      stuck = "pass", -- zombies with no path to the survivor wait
      endless = "survivor",
      score = "rounds",
    }
  end,
}
