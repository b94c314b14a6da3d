-- A dog drives a flock into a pen, on a map marked D, S and P.
local P = require "pursuit"

return P.game {
  name = "Sheepdog",
  about = [[
    The dog runs up to three steps or waits, and may not enter the pen. Each sheep within two steps
    of the dog must then step away if it can. A sheep in the pen stays there.
  ]],
  players = { "dog", "sheep" },
  params = {
    dog = P.vertex(nil, "where the dog starts", { mark = "D" }),
    sheep = P.vertices(nil, "where the sheep start", { mark = "S" }),
    pen = P.vertices(nil, "the cells of the pen", { mark = "P" }),
  },
  rules = function(graph, p)
    local in_pen = {}
    for _, v in ipairs(p.pen) do in_pen[v] = true end
    local function flee(v, state)
      local gap, moves = graph.dist(state.dog, v), {}
      if gap > 2 or in_pen[v] then return moves end
      for _, w in ipairs(graph.out(v)) do
        if graph.dist(state.dog, w) > gap then moves[#moves + 1] = w end
      end
      return moves
    end
    return {
      pieces = {
        P.piece { "dog", start = p.dog, stay = true, speed = 3, forbid = p.pen },
        P.piece { "sheep", count = #p.sheep, start = p.sheep, sees = { "dog" }, moves = flee },
      },
      turns = { "dog", "sheep" },
      endings = { P.win("dog", P.every(P.at("sheep", p.pen)), "every sheep is in the pen") },
      stuck = "pass",
      endless = "sheep",
    }
  end,
}
