-- Lazy Cops and Robbers: only one cop may move in a turn.
local P = require "pursuit"

return P.extend("cops", {
  name = "Lazy Cops and Robbers",
  about = [[
    The cops choose their places, and then the robber his. In the cops' turn only one of them may
    move, along an edge. Then the robber moves along an edge or stays.
  ]],
  amend = function(rules)
    rules.turns = { P.one("cop"), "robber" }
  end,
})
