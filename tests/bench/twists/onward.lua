-- The mouse never turns straight back.
local P = require "pursuit"

return P.extend("catmouse", {
  amend = function(rules, graph, p)
    local mouse = rules.pieces.mouse
    mouse.sees = { "behind" }
    mouse.moves = function(v, state)
      local steps = graph.out(v)
      for i, w in ipairs(steps) do steps[i] = w ~= state.behind and { to = w, behind = v } end
      return steps
    end
    table.insert(rules.pieces, P.var { "behind", max = graph.n - 1, start = p.mouse })
  end,
})
