-- Heist at night: a guard sees the thief only within `torch` doors of him.
local P = require "pursuit"

return P.extend("heist-team", {
  name = "Heist in the dark",
  params = { torch = P.integer(0, "how far a guard sees", { min = 0 }) },
  amend = function(rules, graph, p)
    rules.pieces.thief.hidden = true
    rules.pieces.thief.seen = P.within("guard", "thief", p.torch)
  end,
})
