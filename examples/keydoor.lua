-- A maze marked H, G, K, D and E, with a flag for each key.
local P = require "pursuit"

return P.game {
  name = "Key and Door",
  about = [[
    The hero takes one step or waits. She must fetch every key to open the door and get out. The
    ghost must step along a shortest path to her, and no door stops it.
  ]],
  players = { "hero", "ghost" },
  params = {
    hero = P.vertex(nil, "where the hero starts", { mark = "H" }),
    ghost = P.vertex(nil, "where the ghost starts", { mark = "G" }),
    key = P.vertices(nil, "where the keys lie", { mark = "K" }),
    door = P.vertex(nil, "the cell that needs the keys", { mark = "D" }),
    exit = P.vertex(nil, "the way out", { mark = "E" }),
  },
  rules = function(graph, p)
    local key_on = {}
    for i, v in ipairs(p.key) do key_on[v] = i end
    local function walk(v, state)
      local moves = {}
      for _, w in ipairs(graph.out(v)) do
        if w ~= p.door or #state.keys == #p.key then
          moves[#moves + 1] = { to = w, keys = key_on[w] and state.keys:with(key_on[w]) }
        end
      end
      return moves
    end
    return {
      pieces = {
        P.piece { "hero", start = p.hero, stay = true, sees = { "keys" }, moves = walk },
        P.piece { "ghost", start = p.ghost, moves = P.toward("hero") },
        P.flags { "keys", size = #p.key, start = { key_on[p.hero] } },
      },
      turns = { "hero", "ghost" },
      endings = {
        P.win("ghost", P.meet("ghost", "hero"), "the ghost catches the hero"),
        P.win("hero", P.at("hero", p.exit), "the hero reaches the exit"),
      },
      stuck = "pass",
      endless = "ghost",
      marks = function(state)
        local marks = { [p.door] = #state.keys < #p.key and "door" }
        for v, key in pairs(key_on) do marks[v] = not state.keys:has(key) and "key" end
        return marks
      end,
    }
  end,
}
