-- Cops and an attacking robber. With a `speed` above 1 he avoids the cops, and so takes none.
local P = require "pursuit"

return P.extend("cops", {
  name = "Cops and an Attacking Robber",
  about = [[
    The cops choose their places, and then the robber his. In turn, all the cops and then the robber
    move along an edge or stay. The robber takes a cop by moving onto it, though another cop on that
    vertex still catches him.
  ]],
  amend = function(rules)
    rules.pieces.robber.takes = { "cop" }
  end,
})
