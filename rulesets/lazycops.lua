-- Lazy Cops and Robbers: only one cop may move in a turn.
local P = require "pursuit"

return P.extend("cops", {
  name = "Lazy Cops and Robbers",
  amend = function(rules)
    rules.turns = { P.one("cop"), "robber" }
  end,
})
