-- Two players push one token along edges whose labels are costs, until it cannot move. The payer
-- wants to end the game cheaply, and the other to prevent that or make it dear (AtCoder ABC261 Ex).
local P = require "pursuit"

return P.game {
  name = "Token game",
  players = { "payer", "payee" },
  params = { token = P.vertex(1, "where the token starts") },
  rules = function(graph, p)
    local function push(state)
      local changes = {}
      for _, w in ipairs(graph.out(state.token)) do
        for _, label in ipairs(graph.labels(state.token, w)) do
          changes[#changes + 1] = { token = w, cost = label }
        end
      end
      return changes
    end
    return {
      pieces = { P.piece { "token", start = p.token } },
      turns = { P.act("payer", { "token" }, push), P.act("payee", { "token" }, push) },
      endings = {
        P.win("payer", P.any(P.stuck("payer"), P.stuck("payee")), "the token cannot move"),
      },
      endless = "payee",
      score = "cost",
    }
  end,
}
