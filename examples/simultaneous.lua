-- Cops and Robbers where both sides step at the same moment: a meeting counts only once both have.
local P = require "pursuit"

return P.extend("cops", {
  name = "Cops and Robbers, moving at once",
  about = [[
    The cops choose their places, and then the robber his. All move along an edge or stay, and a
    meeting counts only once both sides have moved.
  ]],
  amend = function(rules)
    local caught = P.all(P.meet("cop", "robber"), P.turn("cops"))
    rules.endings = { P.win("cops", caught, "a round ends with a cop on the robber") }
  end,
})
