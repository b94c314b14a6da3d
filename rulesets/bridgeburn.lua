-- Bridge-burning Cops and Robbers, with a flag for each edge.
-- Example: engine bridgeburn cycle:6
local P = require "pursuit"

-- For each vertex, its neighbours with the number of the edge that leads there.
local function number_edges(graph)
  local edge_to, count = {}, 0
  for _, v in ipairs(graph.vertices()) do
    edge_to[v] = {}
    for _, w in ipairs(graph.out(v)) do
      local reverse = not graph.directed and edge_to[w] and edge_to[w][v]
      if not reverse then count = count + 1 end
      edge_to[v][w] = reverse or count
    end
  end
  return edge_to, count
end

return P.game {
  name = "Bridge-burning Cops and Robbers",
  about = [[
    The cops choose their places, and then the robber his. In turn, all the cops and then the robber
    move along an edge or stay. Each edge that the robber crosses is burnt, and nobody can use it
    again.
  ]],
  players = { "cops", "robber" },
  params = { cops = P.integer(1, "how many cops there are", { min = 1 }) },
  rules = function(graph, p)
    local edge_to, edge_count = number_edges(graph)
    local function crossings(burns)
      return function(v, state)
        local moves = {}
        for _, w in ipairs(graph.out(v)) do
          local edge = edge_to[v][w]
          if not state.burnt:has(edge) then
            moves[#moves + 1] = burns and { to = w, burnt = state.burnt:with(edge) } or w
          end
        end
        return moves
      end
    end
    return {
      pieces = {
        P.piece {
          "cop",
          player = "cops",
          count = p.cops,
          start = P.choose(),
          stay = true,
          sees = { "burnt" },
          moves = crossings(false),
        },
        P.piece {
          "robber",
          start = P.choose(),
          stay = true,
          sees = { "burnt" },
          moves = crossings(true),
        },
        P.flags { "burnt", size = edge_count },
      },
      turns = { "cop", "robber" },
      endings = { P.win("cops", P.meet("cop", "robber"), "a cop catches the robber") },
      endless = "robber",
    }
  end,
}
