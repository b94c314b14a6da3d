-- A cop chases a drunk robber. Each round costs 1 in wages, and a step costs `fare` more.
-- Example: engine examples/wages.lua cycle:9 -p fare=4
local P = require "pursuit"

return P.game {
  name = "Wages and Fares",
  about = "The robber steps to a random neighbour. The cop pays her wages each round, and a fare "
    .. "if she moves. She wants to catch him at the least cost.",
  players = { "cop", "robber" },
  params = {
    wages = P.integer(1, "the cost of a round", { min = 0 }),
    fare = P.integer(4, "the further cost of a step", { min = 0 }),
  },
  rules = function(graph, p)
    local function steps(v)
      local all = { { to = v, cost = p.wages } }
      for _, w in ipairs(graph.out(v)) do all[#all + 1] = { to = w, cost = p.wages + p.fare } end
      return all
    end
    return {
      pieces = {
        P.piece { "cop", start = P.choose(), moves = steps },
        P.piece { "robber", start = P.scatter() },
      },
      turns = { "cop", P.random("robber") },
      endings = { P.win("cop", P.meet("cop", "robber"), "the cop catches the robber") },
      stuck = "pass",
      endless = "robber",
      score = "cost",
    }
  end,
}
