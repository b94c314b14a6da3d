-- A chase through a town whose edges are labelled "walk" or "bus". The detectives only walk, and
-- must keep moving. The spy may also take the bus while he has tickets, and wins by holding out.
-- With -p hidden=true they see him only on every `reveal`-th round, but they do see his tickets.
local P = require "pursuit"

return P.game {
  name = "Tickets",
  about = [[
    Each detective must walk along one edge. The spy walks too, or pays a ticket to take the bus,
    and wins by staying free until the last round.
  ]],
  players = { "detectives", "spy" },
  params = {
    detectives = P.integer(2, "how many detectives there are", { min = 1 }),
    tickets = P.integer(1, "the spy's bus tickets", { min = 0 }),
    rounds = P.integer(3, "how long the spy must stay free", { min = 1 }),
    hidden = P.boolean(false, "whether the detectives cannot see the spy"),
    reveal = P.integer(2, "a hidden spy shows himself once in this many rounds", { min = 1 }),
  },
  rules = function(graph, p)
    local function on_foot(v)
      local moves = {}
      for _, w in ipairs(graph.out(v)) do
        if graph.label(v, w) ~= "bus" then moves[#moves + 1] = w end
      end
      return moves
    end
    local function on_foot_or_bus(v, state)
      local moves = on_foot(v)
      for _, w in ipairs(graph.out(v)) do
        if graph.label(v, w) == "bus" and state.tickets > 0 then
          moves[#moves + 1] = { to = w, tickets = state.tickets - 1 }
        end
      end
      return moves
    end
    ---@type Piece
    local spy = { "spy", start = P.choose(), sees = { "tickets" }, moves = on_foot_or_bus }
    if p.hidden then
      spy.hidden, spy.sees = true, { "tickets", "clock" }
      spy.seen = P.test({ "clock" }, function(state) return state.clock == p.reveal end)
      function spy.moves(v, state)
        local moves = on_foot_or_bus(v, state)
        for i, move in ipairs(moves) do
          moves[i] = type(move) == "table" and move or { to = move }
          moves[i].clock = state.clock % p.reveal + 1
        end
        return moves
      end
    end
    return {
      pieces = {
        P.piece {
          "detective",
          player = "detectives",
          count = p.detectives,
          start = P.choose(),
          moves = on_foot,
        },
        P.piece(spy),
        P.var { "tickets", max = p.tickets, start = p.tickets },
        p.hidden and P.var { "clock", max = p.reveal },
      },
      turns = { "detective", "spy" },
      endings = { P.win("detectives", P.meet("detective", "spy"), "a detective catches the spy") },
      limit = { rounds = p.rounds },
      endless = "spy",
    }
  end,
}
