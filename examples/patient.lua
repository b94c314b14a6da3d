-- Cat and Mouse where the mouse may wait.
local P = require "pursuit"

return P.extend("catmouse", {
  name = "Patient Mouse",
  amend = function(rules)
    rules.pieces.mouse.stay = true
  end,
})
