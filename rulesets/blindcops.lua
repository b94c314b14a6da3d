-- Cops and Robbers in which the cops see the robber only within `sight` edges of one of them. With
-- a sight of 0 they are blind.
-- Example: engine blindcops grid:3x4 -p cops=2
local P = require "pursuit"

return P.extend("cops", {
  name = "Blind Cops and Robbers",
  params = { sight = P.integer(0, "the distance at which a cop sees the robber", { min = 0 }) },
  amend = function(rules, _, p)
    rules.pieces.robber.hidden = true
    rules.pieces.robber.seen = P.within("cop", "robber", p.sight)
  end,
})
