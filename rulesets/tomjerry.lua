-- Tom and Jerry: Cat and Mouse under other names.
local P = require "pursuit"

return P.extend("catmouse", {
  name = "Tom and Jerry",
  about = [[
    Jerry and Tom take turns, and each must move along one edge. Jerry runs for the hole, which Tom
    may not enter.
  ]],
  rename = { mouse = "jerry", cat = "tom" },
  -- Only the words differ: `rename` alone would speak of "the tom".
  amend = function(rules, _, p)
    rules.endings = {
      P.win("jerry", P.at("jerry", p.hole), "Jerry reaches the hole"),
      P.win("tom", P.meet("tom", "jerry"), "Tom catches Jerry"),
    }
  end,
})
