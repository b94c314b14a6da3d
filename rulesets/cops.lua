-- Cops and Robbers, the game of the cop number.
local P = require "pursuit"

return P.game {
  name = "Cops and Robbers",
  about = [[
    The cops choose their places, and then the robber his. In turn, all the cops and then the robber
    move along an edge or stay. The cops must catch the robber, who wins by staying free for ever.
  ]],
  players = { "cops", "robber" },
  params = {
    cops = P.integer(1, "how many cops there are", { min = 1 }),
    radius = P.integer(0, "the distance at which a cop captures", { min = 0 }),
    speed = P.integer(1, "the robber's steps in a turn, never through a cop", { min = 1 }),
  },
  rules = function(graph, p)
    local caught = p.radius == 0 and P.meet("cop", "robber") or P.within("cop", "robber", p.radius)
    local reach = p.radius == 1 and "one step" or p.radius .. " steps"
    local words = p.radius == 0 and "a cop catches the robber"
      or "a cop is within " .. reach .. " of the robber"
    -- At speed 1 a step onto a cop just loses, and the game solves faster without `avoid`.
    local blockers = p.speed > 1 and { "cop" } or {}
    return {
      pieces = {
        P.piece { "cop", player = "cops", count = p.cops, start = P.choose(), stay = true },
        P.piece { "robber", start = P.choose(), stay = true, speed = p.speed, avoid = blockers },
      },
      turns = { "cop", "robber" },
      endings = { P.win("cops", caught, words) },
      endless = "robber",
    }
  end,
}
