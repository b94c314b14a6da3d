-- Red must force a draw within the limit. Play that comes to p early leaves time to win from there,
-- but play that comes late does not, so one move cannot serve for both.
local P = require "pursuit"

local edges = {}
for _, path in ipairs {
  "start a a1 a2 a3 a4 tied",
  "a1 p w1 w2 won",
  "start b b1 b2 b3 p drawn",
} do
  local from
  for to in path:gmatch "%S+" do edges[#edges + 1], from = from and { from, to }, to end
end

return P.game {
  players = { "red", "blue" },
  board = { edges = edges, directed = true },
  rules = function(graph)
    local function push(state)
      local changes = {}
      for i, v in ipairs(graph.out(state.token)) do changes[i] = { token = v } end
      return changes
    end
    return {
      pieces = { P.piece { "token", start = "start" } },
      turns = { P.act("blue", { "token" }, push), P.act("red", { "token" }, push) },
      endings = { P.win("red", P.at("token", "won")), P.draw(P.at("token", { "drawn", "tied" })) },
      endless = "blue",
      limit = { plies = 6 },
    }
  end,
}
