-- A maze marked H, G, K, D and E. The hero must fetch the key to open the door, and reach the exit.
-- The ghost must step along a shortest path to her, and no door stops it.
local P = require "pursuit"

return P.game {
  name = "Key and Door",
  players = { "hero", "ghost" },
  params = {
    hero = P.vertex(nil, "where the hero starts", { mark = "H" }),
    ghost = P.vertex(nil, "where the ghost starts", { mark = "G" }),
    key = P.vertex(nil, "where the key lies", { mark = "K" }),
    door = P.vertex(nil, "the cell that needs the key", { mark = "D" }),
    exit = P.vertex(nil, "the way out", { mark = "E" }),
  },
  rules = function(graph, p)
    local function walk(v, state)
      local moves = {}
      for _, w in ipairs(graph.out(v)) do
        if w ~= p.door or state.keys == 1 then
          moves[#moves + 1] = { to = w, keys = w == p.key and 1 or state.keys }
        end
      end
      return moves
    end
    return {
      pieces = {
        P.piece { "hero", start = p.hero, stay = true, sees = { "keys" }, moves = walk },
        P.piece { "ghost", start = p.ghost, moves = P.toward("hero") },
        P.var { "keys", max = 1, start = p.hero == p.key and 1 or 0 },
      },
      turns = { "hero", "ghost" },
      endings = {
        P.win("ghost", P.meet("ghost", "hero")),
        P.win("hero", P.at("hero", p.exit)),
      },
      stuck = "pass",
      endless = "ghost",
      marks = function(state)
        return { [p.key] = state.keys == 0 and "key", [p.door] = state.keys == 0 and "door" }
      end,
    }
  end,
}
