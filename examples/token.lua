-- A game of costs (AtCoder ABC261 Ex), on a graph whose edge labels are those costs.
local P = require "pursuit"

return P.game {
  name = "Token game",
  about = [[
    The players take turns to push one token along an edge, and the payer pays each edge's cost. The
    payer wants the token to come to rest cheaply, and the payee to prevent that or make it dear.
  ]],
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
