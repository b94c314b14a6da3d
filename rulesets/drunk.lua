-- Cops and a Drunk Robber, who makes no choices.
-- Example: engine drunk petersen
local P = require "pursuit"

return P.game {
  name = "Cops and a Drunk Robber",
  about = [[
    The cops choose their places, and the robber starts at random. Each cop moves along an edge or
    stays. Then the robber must step to a random neighbour, even onto a cop.
  ]],
  players = { "cops", "robber" },
  params = { cops = P.integer(1, "how many cops there are", { min = 1 }) },
  rules = function(graph, p)
    return {
      pieces = {
        P.piece { "cop", player = "cops", count = p.cops, start = P.choose(), stay = true },
        P.piece { "robber", start = P.scatter() },
      },
      turns = { "cop", P.random("robber") },
      endings = { P.win("cops", P.meet("cop", "robber"), "a cop catches the robber") },
      stuck = "pass", -- a robber with no neighbour waits
      endless = "robber",
      score = "rounds",
    }
  end,
}
