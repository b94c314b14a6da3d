-- Cat and Mouse with the popular shortcut of calling a draw after 2n plies. It is unsound, since
-- some wins take longer: compare it with catmouse.lua to see where.
local P = require "pursuit"

return P.extend("catmouse", {
  name = "Cat and Mouse, drawn after 2n plies",
  about = [[
    The mouse and the cat take turns, and each must move along one edge. The mouse runs for the
    hole, which the cat may not enter. The game is drawn after as many rounds as there are vertices.
  ]],
  amend = function(rules, graph)
    rules.limit = { plies = 2 * graph.n }
  end,
})
