-- Tom and Jerry: Cat and Mouse under other names.
local P = require "pursuit"

return P.extend("catmouse", {
  name = "Tom and Jerry",
  about = [[
    Jerry and Tom take turns, and each must move along one edge. Jerry runs for the hole, which Tom
    may not enter.
  ]],
  rename = { mouse = "jerry", cat = "tom" },
})
