-- Cat and Mouse: the mouse runs for a hole that the cat may not enter.
local P = require "pursuit"

return P.game {
  name = "Cat and Mouse",
  about = [[
    The mouse and the cat take turns, and each must move along one edge. The mouse runs for the
    hole, which the cat may not enter.
  ]],
  players = { "mouse", "cat" },
  codes = { draw = 0, mouse = 1, cat = 2 },
  params = {
    hole = P.vertex(0, "the mouse's goal", { mark = "H" }),
    mouse = P.vertex(1, "where the mouse starts", { mark = "M" }),
    cat = P.vertex(2, "where the cat starts", { mark = "C" }),
    stuck = P.choice({ "lose", "draw", "pass" }, "what befalls a player with no move"),
  },
  rules = function(graph, p)
    return {
      pieces = {
        P.piece { "mouse", start = p.mouse },
        P.piece { "cat", start = p.cat, forbid = { p.hole } },
      },
      turns = { "mouse", "cat" },
      endings = {
        P.win("mouse", P.at("mouse", p.hole), "the mouse reaches the hole"),
        P.win("cat", P.meet("cat", "mouse"), "the cat catches the mouse"),
      },
      stuck = p.stuck,
    }
  end,
}
