-- A chase on edges labelled taxi and bus.
-- Example: engine ticketchase examples/transit.csv
local P = require "pursuit"

return P.game {
  name = "Ticket Chase",
  about = [[
    The spy must ride along one edge each turn, and pays a ticket of its kind: taxi or bus. Each
    detective stays, or rides by taxi for nothing, but never to the exit. The spy must reach the
    exit before the tickets run out.
  ]],
  players = { "spy", "detectives" },
  params = {
    spy = P.vertex("market", "where the spy starts"),
    exit = P.vertex("airport", "where the spy escapes; no detective may go there"),
    taxi = P.integer(2, "the spy's taxi tickets", { min = 0 }),
    bus = P.integer(1, "the spy's bus tickets", { min = 0 }),
    detectives = P.vertices({ "school" }, "where the detectives start"),
  },
  rules = function(graph, p)
    local function rides(v, state)
      local moves = {}
      for _, w in ipairs(graph.out(v)) do
        for _, kind in ipairs(graph.labels(v, w)) do
          local has_ticket = (kind == "taxi" or kind == "bus") and state[kind] > 0
          if has_ticket then moves[#moves + 1] = { to = w, [kind] = state[kind] - 1 } end
        end
      end
      return moves
    end
    return {
      pieces = {
        P.piece { "spy", start = p.spy, sees = { "taxi", "bus" }, moves = rides },
        P.piece {
          "detective",
          player = "detectives",
          count = #p.detectives,
          start = p.detectives,
          stay = true,
          forbid = { p.exit },
          moves = P.along("taxi"),
        },
        P.var { "taxi", max = p.taxi, start = p.taxi },
        P.var { "bus", max = p.bus, start = p.bus },
      },
      turns = { "spy", "detective" },
      endings = {
        P.win("spy", P.at("spy", p.exit), "the spy reaches the exit"),
        P.win("detectives", P.meet("detective", "spy"), "a detective catches the spy"),
      },
    }
  end,
}
