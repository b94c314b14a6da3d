-- Heist with a fast thief, and several guards of whom one moves a turn.
local P = require "pursuit"

return P.extend("heist", {
  name = "Heist with a team",
  about = [[
    One guard moves in a turn, through one door. The thief may run through several, but never past a
    guard. She must get out to the street.
  ]],
  params = {
    guards = P.integer(1, "how many guards there are", { min = 1 }),
    speed = P.integer(2, "the thief's steps in a turn", { min = 1 }),
  },
  defaults = { guard = "cafe" },
  amend = function(rules, graph, p)
    rules.pieces.guard.count = p.guards
    rules.pieces.thief.speed = p.speed
    rules.pieces.thief.avoid = { "guard" }
    rules.turns = { P.one("guard"), "thief" }
  end,
})
