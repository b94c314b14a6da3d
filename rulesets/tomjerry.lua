-- Tom and Jerry: Cat and Mouse under other names.
local P = require "pursuit"

return P.extend("catmouse", {
  name = "Tom and Jerry",
  rename = { mouse = "jerry", cat = "tom" },
})
