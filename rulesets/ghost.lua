-- The Wandering Ghost, in a maze marked H, G and E.
-- Example: engine ghost examples/crypt.txt
local P = require "pursuit"

return P.game {
  name = "The Wandering Ghost",
  about = [[
    The hero takes one step or waits, and must reach the exit. Then the ghost must take one step, at
    random. A hungry ghost favours the steps that bring it nearer.
  ]],
  players = { "hero", "ghost" },
  params = {
    hero = P.vertex(nil, "where the hero starts", { mark = "H" }),
    ghost = P.vertex(nil, "where the ghost starts", { mark = "G" }),
    exit = P.vertex(nil, "the way out", { mark = "E" }),
    hunger = P.integer(1, "how many times likelier a step toward the hero is", { min = 1 }),
    rounds = P.integer(0, "how many rounds the hero has; 0 for no limit", { min = 0 }),
  },
  rules = function(graph, p)
    local function haunt(v, state)
      local steps = {}
      for i, w in ipairs(graph.out(v)) do
        local is_nearer = graph.dist(w, state.hero) < graph.dist(v, state.hero)
        steps[i] = { to = w, weight = is_nearer and p.hunger or 1 }
      end
      return steps
    end
    local ghost = { "ghost", start = p.ghost }
    if p.hunger > 1 then ghost.sees, ghost.moves = { "hero" }, haunt end
    return {
      pieces = { P.piece { "hero", start = p.hero, stay = true }, P.piece(ghost) },
      turns = { "hero", P.random("ghost") },
      endings = {
        P.win("ghost", P.meet("ghost", "hero"), "the ghost catches the hero"),
        P.win("hero", P.at("hero", p.exit), "the hero reaches the exit"),
      },
      stuck = "pass", -- a ghost that is walled in waits
      endless = "ghost",
      limit = p.rounds > 0 and { rounds = p.rounds } or nil,
      score = "rounds",
    }
  end,
}
