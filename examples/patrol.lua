-- The guard walks a fixed round, whatever the thief does. She must time her run.
local P = require "pursuit"

local ROUND = { "archive", "cafe", "shop", "lobby", "stairs", "gallery", "vault", "office" }

return P.extend("heist", {
  name = "Heist past a patrol",
  about = [[
    The thief goes through one door or waits. The guard walks a fixed round, one room a turn,
    whatever she does. She must get out to the street.
  ]],
  defaults = { guard = ROUND[1] },
  amend = function(rules)
    table.insert(rules.pieces, P.var { "clock", min = 1, max = #ROUND })
    rules.turns[2] = P.act("guard", { "clock" }, function(state)
      local clock = state.clock % #ROUND + 1
      return { { clock = clock, guard = ROUND[clock] } }
    end)
  end,
})
