-- The guard walks a fixed round, whatever the thief does. She must time her run.
local P = require "pursuit"

local ROUND = { "archive", "cafe", "shop", "lobby", "stairs", "gallery", "vault", "office" }

return P.extend("heist", {
  name = "Heist past a patrol",
  defaults = { guard = ROUND[1] },
  amend = function(rules)
    table.insert(rules.pieces, P.var { "clock", min = 1, max = #ROUND })
    rules.turns[2] = P.act("guard", { "clock" }, function(state)
      local clock = state.clock % #ROUND + 1
      return { { clock = clock, guard = ROUND[clock] } }
    end)
  end,
})
