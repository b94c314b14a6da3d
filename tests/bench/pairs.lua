-- Two cops against two robbers: neither side has a lone piece, and copies may share a vertex.
local P = require "pursuit"

return P.game {
  players = { "cops", "robbers" },
  rules = function()
    return {
      pieces = {
        P.piece { "cop", player = "cops", count = 2, start = 0, stay = true },
        P.piece { "robber", player = "robbers", count = 2, start = 1, stay = true },
      },
      turns = { "cop", "robber" },
      endings = { P.win("cops", P.meet("cop", "robber")) },
      endless = "robbers",
    }
  end,
}
