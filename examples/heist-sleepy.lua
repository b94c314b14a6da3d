-- Heist with a sleepy guard: he wanders at random, and dawn comes after `rounds` rounds.
local P = require "pursuit"

return P.extend("heist", {
  name = "Heist with a sleepy guard",
  about = [[
    The thief goes through one door or waits, and the guard does so at random. She must get out to
    the street before dawn.
  ]],
  params = { rounds = P.integer(4, "the rounds until dawn", { min = 1 }) },
  amend = function(rules, graph, p)
    rules.turns[2] = P.random("guard")
    rules.limit = { rounds = p.rounds }
  end,
})
