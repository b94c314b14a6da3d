-- Cat and Mouse under other names, with three holes and a runner who may stay: the engine's speed
-- comes from a game's shape, not from knowing the game.
local P = require "pursuit"

local BURROWS = { 0, 1, 2 }

return P.game {
  name = "Vole and Stoat",
  players = { "vole", "stoat" },
  rules = function()
    return {
      pieces = {
        P.piece { "vole", start = 3, stay = true },
        P.piece { "stoat", start = 4, forbid = BURROWS },
      },
      turns = { "vole", "stoat" },
      endings = { P.win("vole", P.at("vole", BURROWS)), P.win("stoat", P.meet("stoat", "vole")) },
    }
  end,
}
