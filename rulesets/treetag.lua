-- Tree Tag (Codeforces 1404B).
-- Example: engine treetag path:6 -p alice=5 -p bob=0 -p alice_jump=2 -p bob_jump=5
local P = require "pursuit"

return P.game {
  name = "Tree Tag",
  about = [[
    Alice chases Bob, and moves first. Each may stay, or jump to any vertex within their longest
    jump, even over the other.
  ]],
  players = { "alice", "bob" },
  params = {
    alice = P.vertex(1, "where Alice starts"),
    bob = P.vertex(2, "where Bob starts"),
    alice_jump = P.integer(1, "Alice's longest jump", { min = 1 }),
    bob_jump = P.integer(1, "Bob's longest jump", { min = 1 }),
  },
  rules = function(graph, p)
    return {
      pieces = {
        P.piece { "alice", start = p.alice, stay = true, speed = p.alice_jump },
        P.piece { "bob", start = p.bob, stay = true, speed = p.bob_jump },
      },
      turns = { "alice", "bob" },
      endings = { P.win("alice", P.meet("alice", "bob"), "Alice catches Bob") },
      endless = "bob",
    }
  end,
}
