-- Solves a naive game by asking, for 1, 2, 3... plies, who can force what.
local Game = require "naive_game"

local function all_nodes(game)
  local positions, nodes = {}, {}
  for turn = 1, #game.rules.turns do positions[turn] = { turn = turn } end
  for _, field in ipairs(game.fields) do
    local filled = {}
    for _, position in ipairs(positions) do
      for _, filling in ipairs(game:fillings(position, field)) do filled[#filled + 1] = filling end
    end
    positions = filled
  end
  for _, position in ipairs(positions) do
    local successors, winner = game:play(position)
    for i, successor in ipairs(successors) do successors[i] = game:key(successor) end
    local mover = game:mover(position.turn)
    nodes[game:key(position)] = { next = successors, over = winner, mover = mover }
  end
  return nodes
end

---The plies in which `player` forces one of the results in `wanted`, where that is within `limit`.
local function forced(nodes, player, wanted, limit)
  local plies, depth = {}, 0
  repeat
    local found = {}
    for key, node in pairs(nodes) do
      local good = 0
      for _, successor in ipairs(plies[key] and {} or node.next) do
        assert(nodes[successor], "a move leads to a position that is not allowed")
        if plies[successor] then good = good + 1 end
      end
      local moves_there = good > 0 and (node.mover == player or good == #node.next)
      if not plies[key] and (wanted[node.over] or moves_there) then found[#found + 1] = key end
    end
    for _, key in ipairs(found) do plies[key] = depth end
    depth = depth + 1
  until #found == 0 or depth > limit
  return plies
end

local function all_values(game)
  local rules, nodes, values = game.rules, all_nodes(game), {}
  local bound = rules.limit or { plies = math.huge }
  local limit = bound.plies or bound.rounds * #rules.turns
  for key in pairs(nodes) do values[key] = { winner = rules.endless, plies = -1 } end
  if rules.endless ~= "draw" then
    local other = game:opponent(rules.endless)
    for key in pairs(forced(nodes, other, { [other] = true, draw = true }, limit)) do
      values[key].winner = "draw"
    end
  end
  for _, player in ipairs(game.players) do
    for key, plies in pairs(forced(nodes, player, { [player] = true }, limit)) do
      values[key] = { winner = player, plies = plies }
    end
  end
  return values
end

local function worth(value, player)
  if value.winner == "draw" then return 0 end
  local haste = value.plies < 0 and 1 or 1000000 - value.plies
  return value.winner == player and haste or -haste
end

---Nil if some placement leaves a later piece no room.
local function placed_value(game, values, position)
  local piece, best = game:next_to_place(position), nil
  if not piece then return values[game:key(position)] end
  for _, placed in ipairs(game:fillings(position, piece, piece.start[1])) do
    local value = placed_value(game, values, placed)
    if not value then return nil end
    if not best or worth(value, piece.player) > worth(best, piece.player) then best = value end
  end
  return best
end

---@param source string
---@return table<string, { winner: string, plies: integer }>? values by key, and under "start"
return function(source)
  local game = Game.load(source)
  if not game:allows(game:start()) then return nil end
  local values = all_values(game)
  values.start = placed_value(game, values, game:start())
  return values.start and values
end
