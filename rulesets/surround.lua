-- Surrounding Cops and Robbers.
local P = require "pursuit"

local function surrounded(graph)
  local cases = {}
  for i, v in ipairs(graph.vertices()) do
    local case = { P.at("robber", v) }
    for _, w in ipairs(graph.out(v)) do
      if w ~= v then case[#case + 1] = P.at("cop", w) end
    end
    cases[i] = P.all(case)
  end
  return P.any(cases)
end

return P.game {
  name = "Surrounding Cops and Robbers",
  about = [[
    The cops choose their places, and then the robber his. In turn, all the cops and then the robber
    move along an edge or stay. The cops must stand on every neighbour of the robber. He may not
    step onto a cop, and must leave when a cop steps onto him.
  ]],
  players = { "cops", "robber" },
  params = { cops = P.integer(1, "how many cops there are", { min = 1 }) },
  rules = function(graph, p)
    return {
      pieces = {
        P.piece { "cop", player = "cops", count = p.cops, start = P.choose(), stay = true },
        P.piece { "robber", start = P.choose(), stay = true, avoid = { "cop" } },
      },
      turns = { "cop", "robber" },
      endings = {
        P.win("cops", surrounded(graph), "the robber is surrounded"),
        P.win("cops", P.all(P.meet("cop", "robber"), P.turn("cops")), "the robber stays on a cop"),
      },
      endless = "robber",
    }
  end,
}
