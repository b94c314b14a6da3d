-- The mouse must visit vertices 3 and 4 before the hole lets it in.
local P = require "pursuit"

return P.extend("catmouse", {
  amend = function(rules, graph, p)
    local mouse = rules.pieces.mouse
    mouse.sees = { "eaten" }
    mouse.moves = function(v, state)
      local steps = {}
      for i, w in ipairs(graph.out(v)) do
        steps[i] = { to = w, eaten = state.eaten | (w == 3 and 1 or w == 4 and 2 or 0) }
      end
      return steps
    end
    table.insert(rules.pieces, P.var { "eaten", max = 3 })
    local full = P.test({ "eaten" }, function(state) return state.eaten == 3 end)
    rules.endings[1] = P.win("mouse", P.all(P.at("mouse", p.hole), full))
  end,
})
