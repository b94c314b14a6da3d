-- Cops and Robbers with a hidden robber. With a `sight` of 0 the cops are blind.
-- Example: engine blindcops grid:3x4 -p cops=2
local P = require "pursuit"

return P.extend("cops", {
  name = "Blind Cops and Robbers",
  about = [[
    The cops choose their places, and then the robber his. In turn, all the cops and then the robber
    move along an edge or stay. The cops see the robber only when he is within their sight, so they
    must sweep every place where he may be.
  ]],
  params = { sight = P.integer(0, "the distance at which a cop sees the robber", { min = 0 }) },
  amend = function(rules, _, p)
    rules.pieces.robber.hidden = true
    rules.pieces.robber.seen = P.within("cop", "robber", p.sight)
  end,
})
