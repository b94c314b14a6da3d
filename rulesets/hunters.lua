-- Hunters and Rabbit. With one hunter on a path, this is the cat in the boxes.
-- Example: engine hunters path:5
local P = require "pursuit"

return P.game {
  name = "Hunters and Rabbit",
  about = [[
    Each round the hunters shoot at any vertices they like. Then the rabbit, which they never see,
    must jump along an edge: it cannot stay. The hunters must hit it wherever it started.
  ]],
  players = { "hunters", "rabbit" },
  params = { hunters = P.integer(1, "how many shots there are in a round", { min = 1 }) },
  rules = function(graph, p)
    local anywhere = graph.vertices()
    -- A shot counts only as it is fired, so the rabbit may then jump to where it fell.
    local hit = P.all(P.turn("rabbit"), P.meet("shot", "rabbit"))
    return {
      pieces = {
        P.piece {
          "shot",
          player = "hunters",
          count = p.hunters,
          start = anywhere[1],
          moves = function() return anywhere end,
        },
        P.piece { "rabbit", start = P.choose(), hidden = true },
      },
      turns = { "shot", "rabbit" },
      endings = { P.win("hunters", hit, "a shot hits the rabbit") },
      stuck = "pass",
      endless = "rabbit",
    }
  end,
}
