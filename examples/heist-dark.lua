-- Heist at night: a guard sees the thief only within `torch` doors of him.
local P = require "pursuit"

return P.extend("heist-team", {
  name = "Heist in the dark",
  about = [[
    One guard moves in a turn, through one door. The thief may run through several, but never past a
    guard. A guard sees her only within reach of his torch.
  ]],
  params = { torch = P.integer(0, "how far a guard sees", { min = 0 }) },
  amend = function(rules, graph, p)
    rules.pieces.thief.hidden = true
    rules.pieces.thief.seen = P.within("guard", "thief", p.torch)
  end,
})
