-- Rabbit and Fox: Cat and Mouse under other names, and with other codes.
local P = require "pursuit"

return P.extend("catmouse", {
  name = "Rabbit and Fox",
  rename = { mouse = "rabbit", cat = "fox", hole = "burrow" },
  codes = { rabbit = 0, draw = 1, fox = 2 },
})
