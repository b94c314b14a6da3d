-- Hare and Hounds. One hound moves a turn, never leftward, and they win by leaving the hare no
-- move. The hare wins by reaching 4, by endless play, or if the hounds are stuck.
--
--       1 - 2 - 3
--     / | \ | / | \
--   4 - 5 - 6 - 7 - 8
--     \ | / | \ | /
--       9 - 10- 11
--
-- Example: engine harehounds -p first=hare
local P = require "pursuit"

return P.game {
  name = "Hare and Hounds",
  about = [[
    All move along one line, to a free point. One hound moves in a turn, and never to the left. The
    hare may go any way. The hounds must trap it before it reaches the left end.
  ]],
  players = { "hounds", "hare" },
  params = { first = P.choice({ "hounds", "hare" }, "who moves first") },
  board = {
    edges = {
      { 1, 2 }, { 2, 3 }, { 4, 5 }, { 5, 6 }, { 6, 7 }, { 7, 8 }, { 9, 10 }, { 10, 11 },
      { 1, 5 }, { 5, 9 }, { 2, 6 }, { 6, 10 }, { 3, 7 }, { 7, 11 },
      { 4, 1 }, { 4, 9 }, { 6, 1 }, { 6, 3 }, { 6, 9 }, { 6, 11 }, { 8, 3 }, { 8, 11 },
    },
    coords = {
      { 0, 1 }, { 0, 2 }, { 0, 3 },
      { 1, 0 }, { 1, 1 }, { 1, 2 }, { 1, 3 }, { 1, 4 },
      { 2, 1 }, { 2, 2 }, { 2, 3 },
    },
  },
  rules = function(graph, p)
    local function column(v) return select(2, graph.coords(v)) end
    local function never_left(v)
      local moves = {}
      for _, w in ipairs(graph.out(v)) do
        if column(w) >= column(v) then moves[#moves + 1] = w end
      end
      return moves
    end
    return {
      pieces = {
        P.piece {
          "hound",
          player = "hounds",
          count = 3,
          start = { 1, 4, 9 },
          avoid = { "hound", "hare" },
          moves = never_left,
        },
        P.piece { "hare", start = 8, avoid = { "hound" } },
      },
      turns = p.first == "hounds" and { P.one("hound"), "hare" } or { "hare", P.one("hound") },
      endings = { P.win("hare", P.at("hare", 4), "the hare reaches the left end") },
      endless = "hare",
    }
  end,
}
