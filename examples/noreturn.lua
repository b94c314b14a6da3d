-- Cat and Mouse where the mouse may not go straight back to the vertex that it came from.
local P = require "pursuit"

return P.extend("catmouse", {
  name = "Cat and Mouse with no way back",
  about = [[
    In turn, the mouse and the cat must each move along one edge. The mouse runs for the hole, and
    may not go straight back to where it came from.
  ]],
  amend = function(rules, graph)
    table.insert(rules.pieces, P.piece { "last", start = P.off })
    rules.pieces.mouse.sees = { "last" }
    rules.pieces.mouse.moves = function(v, state)
      local moves = {}
      for i, w in ipairs(graph.out(v)) do moves[i] = w ~= state.last and { to = w, last = v } end
      return moves
    end
  end,
})
