-- Cat and Mouse where the mouse has only so many moves. With none left, it is stuck.
local P = require "pursuit"

return P.extend("catmouse", {
  name = "Cat and Mouse with fuel",
  about = [[
    The mouse and the cat take turns, and each must move along one edge. The mouse runs for the
    hole, which the cat may not enter. Each move of the mouse uses one unit of fuel, and with none
    left it is stuck.
  ]],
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
