-- Cops and Robbers where both sides step at the same moment: a meeting counts only once both have.
local P = require "pursuit"

return P.extend("cops", {
  name = "Cops and Robbers, moving at once",
  amend = function(rules)
    rules.endings = { P.win("cops", P.all(P.meet("cop", "robber"), P.turn("cops"))) }
  end,
})
