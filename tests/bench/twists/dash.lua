-- The cat has two dashes, each a move of two steps.
local P = require "pursuit"

return P.extend("catmouse", {
  amend = function(rules, graph, p)
    local cat = rules.pieces.cat
    cat.sees = { "left" }
    cat.moves = function(v, state)
      local steps = graph.out(v)
      for i = 1, state.left > 0 and #steps or 0 do
        for _, far in ipairs(steps[i] ~= p.hole and graph.out(steps[i]) or {}) do
          table.insert(steps, { to = far, left = state.left - 1 })
        end
      end
      return steps
    end
    table.insert(rules.pieces, P.var { "left", max = 2, start = 2 })
  end,
})
