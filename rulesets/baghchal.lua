-- Bagh-Chal. The traditional game, with 20 goats and 5 captures, is too large to solve.
-- Example: engine baghchal -p tigers=2
local P = require "pursuit"

return P.game {
  name = "Bagh-Chal",
  about = [[
    The goats are dropped on free points, one in a turn, and may move only once all are dropped. An
    animal moves along a line to a free point. A tiger may instead jump over a goat and take it. The
    goats must leave the tigers no move.
  ]],
  players = { "goats", "tigers" },
  params = {
    tigers = P.integer(4, "how many corners hold a tiger", { min = 1, max = 4 }),
    goats = P.integer(2, "how many goats there are", { min = 1, max = 20 }),
    captures = P.integer(1, "how many goats the tigers must take", { min = 1 }),
  },
  board = P.grid(5, 5, { diagonals = function(row, column) return (row + column) % 2 == 0 end }),
  rules = function(graph, p)
    assert(p.captures <= p.goats, "there are fewer goats than captures")
    local function in_hand(n) return P.test({ "hand" }, function(s) return s.hand == n end) end
    local all_dropped = in_hand(0)
    local function drops()
      local changes = {}
      for i, v in ipairs(graph.vertices()) do
        changes[i] = { goat = P.add(v), hand = P.remove(1), when = P.empty(v) }
      end
      return changes
    end
    local function walk(v)
      local steps = {}
      for i, w in ipairs(graph.out(v)) do steps[i] = { to = w, when = all_dropped } end
      return steps
    end
    -- A goat that is neither in hand nor on the board has been taken.
    local spare, eaten = p.goats - p.captures, {}
    for n = 0, spare do eaten[n + 1] = P.all(in_hand(n), P.fewer("goat", spare - n + 1)) end
    local corners, animals = { table.unpack({ 0, 24, 4, 20 }, 1, p.tigers) }, { "goat", "tiger" }
    return {
      pieces = {
        P.piece { "goat", player = "goats", count = p.goats, start = P.off,
          avoid = animals, moves = walk },
        P.piece { "tiger", player = "tigers", count = p.tigers, start = corners,
          avoid = animals, moves = { P.along(), P.jump("goat") } },
        P.var { "hand", max = p.goats, start = p.goats },
      },
      turns = { P.one("goat", P.act("goats", {}, drops)), P.one("tiger") },
      endings = { P.win("tigers", P.any(eaten), "the tigers have taken enough goats") },
    }
  end,
}
