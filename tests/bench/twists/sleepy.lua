-- The cat lies still while the mouse is over three steps away.
-- Lua is asked for every pair of vertices.
local P = require "pursuit"

return P.extend("catmouse", {
  amend = function(rules, graph)
    local cat = rules.pieces.cat
    cat.sees = { "mouse" }
    cat.moves = function(v, state)
      if graph.dist(v, state.mouse) > 3 then return { v } end
      return graph.out(v)
    end
  end,
})
