-- Cat and Mouse with the popular shortcut of calling a draw after 2n plies. It is unsound, since
-- some wins take longer: compare it with catmouse.lua to see where.
local P = require "pursuit"

return P.extend("catmouse", {
  name = "Cat and Mouse, drawn after 2n plies",
  amend = function(rules, graph)
    rules.limit = { plies = 2 * graph.n }
  end,
})
