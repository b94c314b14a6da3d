-- Theseus and the Minotaur, in a maze marked T, M and E.
-- Example: engine theseus examples/labyrinth.txt
local P = require "pursuit"

local function sign(x) return x > 0 and 1 or x < 0 and -1 or 0 end

local function greedy_step(graph, from, prey)
  local row, column = graph.coords(from)
  local prey_row, prey_column = graph.coords(prey)
  return column ~= prey_column and graph.step(from, 0, sign(prey_column - column))
    or row ~= prey_row and graph.step(from, sign(prey_row - row), 0)
    or from
end

return P.game {
  name = "Theseus and the Minotaur",
  about = [[
    Theseus takes one step or waits, and must reach the exit. Then the Minotaur takes two steps.
    Each must bring him nearer to Theseus: sideways if he can, or else up or down. If walls block
    both, he stands still.
  ]],
  players = { "theseus", "minotaur" },
  params = {
    theseus = P.vertex(nil, "where Theseus starts", { mark = "T" }),
    minotaur = P.vertex(nil, "where the Minotaur starts", { mark = "M" }),
    exit = P.vertex(nil, "the way out", { mark = "E" }),
  },
  rules = function(graph, p)
    assert(graph.coords(p.exit), "this game needs a maze or a grid")
    local function charge(v, state)
      return { greedy_step(graph, greedy_step(graph, v, state.theseus), state.theseus) }
    end
    return {
      pieces = {
        P.piece { "theseus", start = p.theseus, stay = true },
        P.piece { "minotaur", start = p.minotaur, sees = { "theseus" }, moves = charge },
      },
      turns = { "theseus", "minotaur" },
      endings = {
        P.win("minotaur", P.meet("minotaur", "theseus"), "the Minotaur catches Theseus"),
        P.win("theseus", P.at("theseus", p.exit), "Theseus reaches the exit"),
      },
      endless = "minotaur",
    }
  end,
}
