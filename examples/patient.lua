-- Cat and Mouse where the mouse may wait.
local P = require "pursuit"

return P.extend("catmouse", {
  name = "Patient Mouse",
  about = "The mouse moves along one edge or waits, and runs for the hole. The cat must move.",
  amend = function(rules)
    rules.pieces.mouse.stay = true
  end,
})
