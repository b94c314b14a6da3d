-- Heist from the outside: the thief must fetch the jewel before she leaves.
local P = require "pursuit"

return P.extend("heist", {
  name = "Heist with a jewel",
  about = [[
    In turn, the thief and the guard go through one door or wait. The thief must fetch the jewel,
    and get back to the street, where the guard may not follow.
  ]],
  params = { jewel = P.vertex("stairs", "where the jewel lies") },
  defaults = { thief = "street" },
  amend = function(rules, graph, p)
    table.insert(rules.pieces, P.var { "loot", max = 1 })
    rules.pieces.thief.moves = function(v)
      local moves = {}
      for i, w in ipairs(graph.out(v)) do
        moves[i] = w == p.jewel and { to = w, loot = 1 } or w
      end
      return moves
    end
    local has_loot = P.test({ "loot" }, function(state) return state.loot == 1 end)
    rules.endings[2] = P.win("thief", P.all(P.at("thief", p.exit), has_loot), "the jewel is out")
  end,
})
