-- Stepping on a vertex 7k + 3, the mouse shuts or opens gates.
-- They keep the cat off the vertices 5k.
local P = require "pursuit"

return P.extend("catmouse", {
  amend = function(rules, graph)
    local function steps(step)
      return function(v, state)
        local found = graph.out(v)
        for i, w in ipairs(found) do found[i] = step(w, state.shut) end
        return found
      end
    end
    local mouse, cat = rules.pieces.mouse, rules.pieces.cat
    mouse.sees, cat.sees = { "shut" }, { "shut" }
    mouse.moves = steps(function(w, shut)
      return w % 7 == 3 and { to = w, shut = 1 - shut } or w
    end)
    cat.moves = steps(function(w, shut) return (shut == 0 or w % 5 > 0) and w end)
    table.insert(rules.pieces, P.var { "shut", max = 1 })
  end,
})
