-- Cat and Mouse II (LeetCode 1728), on a grid of # . C M F.
-- Example: engine catmouse2 examples/pantry.txt -p mouse_jump=2
local P = require "pursuit"

local DIRECTIONS = { { 0, 1 }, { 1, 0 }, { 0, -1 }, { -1, 0 } }

local function jumps(graph, length)
  return function(from)
    local cells = {}
    for _, direction in ipairs(DIRECTIONS) do
      local cell = from
      for _ = 1, length do
        cell = graph.step(cell, direction[1], direction[2])
        if not cell then break end
        cells[#cells + 1] = cell
      end
    end
    return cells
  end
end

return P.game {
  name = "Cat and Mouse II",
  about = [[
    The mouse and the cat take turns. Each stays, or jumps in a straight line, up to its longest
    jump and never over a wall. The mouse must reach the food before the cat reaches either of them.
  ]],
  players = { "mouse", "cat" },
  params = {
    mouse = P.vertex(nil, "where the mouse starts", { mark = "M" }),
    cat = P.vertex(nil, "where the cat starts", { mark = "C" }),
    food = P.vertex(nil, "what both run for", { mark = "F" }),
    mouse_jump = P.integer(1, "the mouse's longest jump", { min = 0 }),
    cat_jump = P.integer(1, "the cat's longest jump", { min = 0 }),
  },
  rules = function(graph, p)
    local cat_feeds = P.any(P.meet("cat", "mouse"), P.at("cat", p.food))
    return {
      pieces = {
        P.piece { "mouse", start = p.mouse, stay = true, moves = jumps(graph, p.mouse_jump) },
        P.piece { "cat", start = p.cat, stay = true, moves = jumps(graph, p.cat_jump) },
      },
      turns = { "mouse", "cat" },
      endings = {
        P.win("cat", cat_feeds, "the cat reaches the mouse or the food"),
        P.win("mouse", P.at("mouse", p.food), "the mouse reaches the food"),
      },
      limit = { rounds = 1000 },
      endless = "cat",
    }
  end,
}
