-- A maze marked H, G, K, D and E. The hero must fetch every key to open the door and get out.
-- The ghost must step along a shortest path to her, and no door stops it.
local P = require "pursuit"

return P.game {
  name = "Key and Door",
  players = { "hero", "ghost" },
  params = {
    hero = P.vertex(nil, "where the hero starts", { mark = "H" }),
    ghost = P.vertex(nil, "where the ghost starts", { mark = "G" }),
    key = P.vertices(nil, "where the keys lie", { mark = "K" }),
    door = P.vertex(nil, "the cell that needs the keys", { mark = "D" }),
    exit = P.vertex(nil, "the way out", { mark = "E" }),
  },
  rules = function(graph, p)
    local bit, all = {}, (1 << #p.key) - 1 -- `keys` has a bit for each key
    for i, v in ipairs(p.key) do bit[v] = 1 << i - 1 end
    local function walk(v, state)
      local moves = {}
      for _, w in ipairs(graph.out(v)) do
        if w ~= p.door or state.keys == all then
          moves[#moves + 1] = { to = w, keys = state.keys | (bit[w] or 0) }
        end
      end
      return moves
    end
    return {
      pieces = {
        P.piece { "hero", start = p.hero, stay = true, sees = { "keys" }, moves = walk },
        P.piece { "ghost", start = p.ghost, moves = P.toward("hero") },
        P.var { "keys", max = all, start = bit[p.hero] or 0 },
      },
      turns = { "hero", "ghost" },
      endings = {
        P.win("ghost", P.meet("ghost", "hero")),
        P.win("hero", P.at("hero", p.exit)),
      },
      stuck = "pass",
      endless = "ghost",
      marks = function(state)
        local marks = { [p.door] = state.keys ~= all and "door" }
        for v, key in pairs(bit) do marks[v] = state.keys & key == 0 and "key" end
        return marks
      end,
    }
  end,
}
