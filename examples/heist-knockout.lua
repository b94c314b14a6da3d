-- The heist with a team, where the thief knocks out a guard by ending her move on him.
local P = require "pursuit"

return P.extend("heist-team", {
  name = "Heist with knockouts",
  about = [[
    One guard moves in a turn, through one door. The thief may run through several, and knocks out a
    guard by ending her move on him.
  ]],
  amend = function(rules)
    rules.pieces.thief.avoid = nil
    rules.pieces.thief.takes = { "guard" }
    table.insert(rules.endings, P.win("thief", P.fewer("guard", 1), "every guard is knocked out"))
  end,
})
