-- Cops and an attacking robber, who takes a cop by moving onto it. Another cop on that vertex still
-- catches him. With a `speed` above 1 he avoids the cops, and so takes none.
local P = require "pursuit"

return P.extend("cops", {
  name = "Cops and an Attacking Robber",
  amend = function(rules)
    rules.pieces.robber.takes = { "cop" }
  end,
})
