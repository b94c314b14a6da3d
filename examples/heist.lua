-- A thief in the vault runs for the street. The guard wins by catching her, or by stalling her.
local P = require "pursuit"

return P.game {
  name = "Heist",
  about = [[
    In turn, the thief and the guard go through one door or wait. The thief must get out to the
    street, where the guard may not follow.
  ]],
  players = { "thief", "guard" },
  params = {
    thief = P.vertex("vault", "where the thief starts"),
    guard = P.vertex("archive", "where the guard starts"),
    exit = P.vertex("street", "the way out"),
  },
  rules = function(graph, p)
    return {
      pieces = {
        P.piece { "thief", start = p.thief, stay = true },
        P.piece { "guard", start = p.guard, stay = true, forbid = { p.exit } },
      },
      turns = { "thief", "guard" },
      endings = {
        P.win("guard", P.meet("guard", "thief"), "the thief is caught"),
        P.win("thief", P.at("thief", p.exit), "the thief gets out"),
      },
      endless = "guard",
    }
  end,
}
