-- Cat and Mouse where the mouse has only so many moves. With none left, it is stuck.
local P = require "pursuit"

return P.extend("catmouse", {
  name = "Cat and Mouse with fuel",
  params = { fuel = P.integer(5, "how many moves the mouse has", { min = 0 }) },
  amend = function(rules, graph, p)
    table.insert(rules.pieces, P.var { "fuel", max = p.fuel, start = p.fuel })
    rules.pieces.mouse.sees = { "fuel" }
    rules.pieces.mouse.moves = function(v, state)
      if state.fuel == 0 then return {} end
      local moves = {}
      for i, w in ipairs(graph.out(v)) do moves[i] = { to = w, fuel = state.fuel - 1 } end
      return moves
    end
  end,
})
