-- A runner makes for vertex 0, and two hunters each step along a shortest path to her.
local P = require "pursuit"

local function hunter(name, start)
  return P.piece { name, player = "hunters", start = start, moves = P.toward("runner") }
end

return P.game {
  players = { "runner", "hunters" },
  rules = function()
    return {
      pieces = {
        P.piece { "runner", start = 1, stay = true },
        hunter("first", 2),
        hunter("second", 3),
      },
      turns = { "runner", "first", "second" },
      endings = {
        P.win("hunters", P.any(P.meet("first", "runner"), P.meet("second", "runner"))),
        P.win("runner", P.at("runner", 0)),
      },
    }
  end,
}
