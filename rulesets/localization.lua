-- The localization game, in which a signal tells the cops their distances from the robber.
-- Example: engine localization cycle:7
local P = require "pursuit"

---Every way to add `count` more of the vertices from number `first` on, as changes of `probe`.
local function add_probes(changes, vertices, first, count, ...)
  if count == 0 then changes[#changes + 1] = { probe = { ... } } end
  for i = first, count > 0 and #vertices or 0 do
    add_probes(changes, vertices, i + 1, count - 1, vertices[i], ...)
  end
  return changes
end

return P.game {
  name = "Localization",
  about = [[
    Each round the cops probe any vertices they like, and learn how far each is from the unseen
    robber. They may then guess his vertex, but a wrong guess loses. If they do not guess, he takes
    a step or stays.
  ]],
  players = { "cops", "robber" },
  params = { cops = P.integer(1, "how many probes there are in a round", { min = 1 }) },
  rules = function(graph, p)
    local function probe() return add_probes({}, graph.vertices(), 1, math.min(p.cops, graph.n)) end
    local function guess_or_wait()
      local changes = { { probe = {} } }
      for i, v in ipairs(graph.vertices()) do changes[i + 1] = { probe = {}, guess = v } end
      return changes
    end
    local distances = P.signal({ "probe", "robber" }, function(state)
      local list = {}
      for i, v in ipairs(state.probe) do list[i] = graph.dist(v, state.robber) end
      return list
    end)
    local function readings(state)
      local marks = {}
      for _, v in ipairs(state.probe) do
        local distance = graph.dist(v, state.robber)
        marks[v] = distance == math.huge and "no path" or distance .. " away"
      end
      return marks
    end
    return {
      pieces = {
        P.piece { "probe", player = "cops", count = p.cops, start = P.off },
        P.piece { "guess", player = "cops", start = P.off },
        P.piece { "robber", start = P.choose(), stay = true, hidden = true, seen = distances },
      },
      turns = { P.act("cops", {}, probe), P.act("cops", {}, guess_or_wait), "robber" },
      endings = {
        P.win("cops", P.meet("guess", "robber"), "the cops name the robber's vertex"),
        P.win("robber", P.none(P.fewer("guess", 1)), "the cops name a wrong vertex"),
      },
      stuck = "pass", -- nobody ever is, and this keeps it out of the ways to lose
      endless = "robber",
      marks = readings,
    }
  end,
}
