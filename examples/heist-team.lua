-- Heist with a fast thief, and several guards of whom one moves a turn.
local P = require "pursuit"

return P.extend("heist", {
  name = "Heist with a team",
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
