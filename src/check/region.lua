-- Checks a saved solution, and that it proves its claim.
--
-- A goal is a set of results that one player tries to force: each player's win, and for the loser
-- of endless play a draw or better. For each goal the file has a value at every position that play
-- can reach from its own. That is 0 at an ending in the goal, and "never" at any other ending.
-- Elsewhere it is one ply more than the least value after a move of the goal's player, or the
-- greatest after a move of the other. Only the true values do that. Without distances, it still
-- shows that a goal cannot be forced from where the file says so.
local check_plainly = require "check.cells"
local check_in_tables = require "check.tabled"
local tables = require "check.tables"

local expect = tables.expect

---@class Goal
---@field number integer of its plane among the goals
---@field player string
---@field includes table<string, true> results
---@field result string of a position from which it is the first goal to be forced

---@param game CheckedGame
---@return Goal[]
local function list_goals(game)
  local goals, rules = {}, game.rules
  for i, player in ipairs(game.players) do
    goals[i] = { number = i, player = player, includes = { [player] = true }, result = player }
  end
  local has_draws = rules.stuck == "draw"
  for _, ending in ipairs(rules.endings) do has_draws = has_draws or ending.winner == "draw" end
  if has_draws and rules.endless ~= "draw" then
    local player = game:opponent(rules.endless)
    goals[3] = { number = 3, player = player, result = "draw" }
    goals[3].includes = { [player] = true, draw = true }
  end
  return goals
end

local function count_cells(saved)
  local count = 0
  for block in saved:blocks() do
    count = count + require("check.native").ones(block.flags[1])
  end
  return count
end

---@param statement Statement
---@param saved SavedSolution
---@return integer positions how many the file has
return function(statement, saved)
  local game, arena, claim = statement.game, statement.arena, statement.claim
  expect(not game.hidden, "a game with a hidden piece has no region")
  saved:lay_out(game)
  local goals = {}
  for _, goal in ipairs(list_goals(game)) do
    if saved.summary.distances or goal.result ~= claim.winner or goal.number == 3 then
      goals[#goals + 1] = goal
    end
  end
  expect(saved.summary.distances or arena.limit == math.huge and claim.winner == arena.endless
    and not claim.plies and not claim.cost, "this claim needs distances, and the file has none")

  local symmetries = saved:symmetries(game.graph)
  local starts = check_in_tables(arena, saved, goals, symmetries)
    or check_plainly(arena, saved, goals, symmetries)
  local proved = { winner = arena.endless }
  for i = #goals, 1, -1 do
    if starts[i] then
      proved = { winner = goals[i].result, plies = starts[i].plies, cost = starts[i].cost }
    end
  end
  expect(proved.winner == claim.winner, "by the file's own values, the result is %s", proved.winner)
  for _, bound in ipairs { "plies", "cost" } do
    expect(claim[bound] == nil or claim[bound] == proved[bound],
      "by the file's own values, the claim's %s should be %s", bound, proved[bound] or "left out")
  end
  return count_cells(saved)
end
