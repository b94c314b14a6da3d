-- What a ruleset means, as plainly as it can be said. The tests compare the solvers with it, and
-- check-proof replays proofs on it.
--
-- A position maps `turn` and the name of each field to a value, as check.rules reads one. A piece
-- that is not yet placed has no entry. Positions share their lists, so a list never changes.
local Graph = require "check.graph"
local flags = require "check.flags"
local read = require "check.rules"
local run_ruleset = require "check.sandbox"
local tables = require "check.tables"
local OFF = require("check.words").off

local concat, copy, expect, has = table.concat, tables.copy, tables.expect, tables.has

---@class CheckedGame
---@field players string[]
---@field graph CheckedGraph
---@field rules table
---@field pieces table[]
---@field fields table[] the pieces, and then the variables and flags
---@field named table<string, table> the fields by name
---@field texts table<any, string> how a key spells each vertex
local Game = {}
Game.__index = Game

---Where a position holds the cost of the move that led to it. No field can have this name.
Game.PAID = "cost paid"

local NOTHING = {}

---Whether the engine would take this as the name of a player or a field.
local function is_name(name) return type(name) == "string" and name:find "^[^%s%c=,]+$" end

---Raises an error unless there are two players, who have all the turns, and no name is ambiguous.
---@param game CheckedGame
local function check_names(game)
  local a, b = table.unpack(game.players)
  expect(#game.players == 2 and is_name(a) and is_name(b) and a ~= b
    and not has(game.players, "draw"), "players must be two different names, and neither 'draw'")
  for _, field in ipairs(game.fields) do
    local name = field[1]
    expect(is_name(name) and name ~= "to" and name ~= "turn" and game.named[name] == field,
      "the name '%s' is reserved, used twice or not a word", name)
  end
  for turn in ipairs(game.rules.turns) do
    expect(has(game.players, game:mover(turn)), "turn %d belongs to neither player", turn)
  end
end

---@param ruleset table
---@param params table
---@param board table? the graph, unless the ruleset's own board is meant
---@param wrap Wrapper? replaces each function of the rules
---@return CheckedGame
function Game.new(ruleset, params, board, wrap)
  local p, players = tables.deep_copy(params), tables.list(ruleset.players)
  board = board or expect(ruleset.board, "the ruleset needs a graph")
  local graph = Graph.new(type(board) == "function" and board(p) or board)
  for name, param in next, ruleset.params or NOTHING do
    if param.kind == "vertex" then p[name] = graph:find(p[name]) end
    for i, v in ipairs(param.kind == "vertices" and p[name] or NOTHING) do
      p[name][i] = graph:find(v)
    end
  end
  -- The copy keeps a function of the ruleset from changing the rules during play.
  local rules = tables.deep_copy(read.read(graph, ruleset.rules(graph:for_ruleset(), p)), wrap)
  local game = setmetatable({ players = players, graph = graph, rules = rules }, Game)
  game.named, game.pieces, game.fields, game.texts = {}, {}, {}, {}
  for _, field in ipairs(rules.pieces) do
    game.named[field[1]] = field
    table.insert(field.kind == "piece" and game.pieces or game.fields, field)
  end
  for i, piece in ipairs(game.pieces) do table.insert(game.fields, i, piece) end
  for _, v in ipairs(graph.vertices) do
    local is_plain = v ~= "off" and tostring(v):find "^[%w_-]+$"
    game.texts[v] = is_plain and tostring(v) or ("%q"):format(v)
  end
  check_names(game)
  return game
end

---@param source string a ruleset with a board and no parameters
function Game.load(source)
  return Game.new(run_ruleset { { name = "ruleset", text = source } }, {})
end

---A field's value as text, such as "1,5,off". Different values have different texts.
---@return string
function Game:text(field, value)
  if not value then return "?" end
  if field.kind == "var" then return tostring(value) end
  if field.kind == "flags" then return concat(value, ",") end
  if not field.count then return self.texts[value[1]] or "off" end
  local copies = {}
  for i = 1, field.count do copies[i] = self.texts[value[i]] or "off" end
  return concat(copies, ",")
end

---@return string
function Game:key(position)
  local parts = { position.turn }
  for i, field in ipairs(self.fields) do parts[i + 1] = self:text(field, position[field[1]]) end
  return concat(parts, " ")
end

---The position as a ruleset's function sees it.
---@param names string[]? the fields that it sees; by default, all
function Game:state(position, names)
  local state = {}
  for _, name in ipairs(names or tables.sorted_keys(self.named)) do
    local field, value = self.named[name], position[name]
    if field.kind == "piece" then
      value = field.count and copy(value) or value[1] or OFF
    elseif field.kind == "flags" then
      value = flags.object(value)
    end
    state[name] = value
  end
  return state
end

---@return string player
function Game:mover(turn)
  local entry = self.rules.turns[turn]
  if entry.kind == "act" then return entry[1] end
  return self.named[type(entry) == "string" and entry or entry[1]].player
end

function Game:opponent(player) return self.players[self.players[1] == player and 2 or 1] end

-- Endings

---@param only table<string, integer> the copy that P.every has singled out of a team
function Game:near(position, only, a, b, distance)
  local first, second = position[a], position[b]
  for i = only[a] or 1, math.min(only[a] or #first, #first) do
    for j = 1, #second do
      local counts = a == b and i ~= j or a ~= b and (only[b] or j) == j
      local u, v = first[i], second[j]
      if counts and (u == v or distance > 0 and self.graph:dist(u, v) <= distance) then
        return true
      end
    end
  end
  return false
end

---@param only table<string, integer> as for Game:near
---@return boolean
function Game:holds(condition, position, only)
  local kind, a, b = condition.kind, condition[1], condition[2]
  if kind == "meet" or kind == "within" then
    return self:near(position, only, a, b, condition[3] or 0)
  elseif kind == "test" then
    return not not b(self:state(position, a))
  elseif kind == "turn" or kind == "stuck" then
    return self:mover(position.turn) == a and (kind == "turn" or #self:moves(position) == 0)
  elseif kind == "fewer" then
    return #position[a] < b
  elseif kind == "at" then
    for i, v in ipairs(position[a]) do
      if b[v] and (only[a] or i) == i then return true end
    end
    return false
  elseif kind == "every" then
    local inner = copy(only)
    for i = 1, self.named[a].count or 1 do
      inner[a] = i
      if not self:holds(b, position, inner) then return false end
    end
    return true
  end
  for _, part in ipairs(condition) do
    if self:holds(part, position, only) ~= (kind == "all") then return kind == "any" end
  end
  return kind ~= "any"
end

---@return string? winner
function Game:ending(position)
  for _, ending in ipairs(self.rules.endings) do
    if self:holds(ending.condition, position, NOTHING) then return ending.winner end
  end
end

-- Moves

---Whether the pieces placed so far may stand where they do.
function Game:allows(position)
  for _, piece in ipairs(self.pieces) do
    local name = piece[1]
    for _, v in ipairs(position[name] or NOTHING) do
      if piece.forbid[v] then return false end
    end
    for _, other in ipairs(position[name] and piece.avoid or NOTHING) do
      local is_mutual = position[other] and has(self.named[other].avoid, name)
      if is_mutual and self:near(position, NOTHING, name, other, 0) then return false end
    end
  end
  return true
end

---Reads a step or a change as an option: { to, cost, weight }, and new values by name in `sets`.
function Game:read_option(step)
  if type(step) ~= "table" or step == OFF then
    return { to = step == OFF and OFF or self.graph:find(step), cost = 0, sets = NOTHING }
  end
  local option = { to = step.to and self:read_option(step.to).to, cost = 0, sets = {} }
  for name, field in pairs(self.named) do
    if step[name] then option.sets[name] = read.read_value(self.graph, field, step[name]) end
  end
  if self.rules.score == "cost" then option.cost = math.tointeger(tonumber(step.cost or 0)) end
  option.weight = not self.named.weight and step.weight or nil
  return option
end

---The single steps from a vertex, whatever is in the way.
function Game:steps(position, piece, from)
  local moves, graph = piece.moves, self.graph
  if type(moves) == "function" then return moves(from, self:state(position, piece.sees)) end
  if not moves then return graph.out[from] end
  local function gap(v)
    local least = math.huge
    for _, prey in ipairs(position[moves[1]]) do least = math.min(least, graph:dist(v, prey)) end
    return least
  end
  local function leads_to(w)
    if moves.kind == "toward" then return gap(w) < gap(from) end
    for _, label in ipairs(moves) do
      if has(graph.labels[from][w], tostring(label)) then return true end
    end
  end
  local steps = {}
  for _, w in ipairs(graph.out[from]) do
    if leads_to(w) then steps[#steps + 1] = w end
  end
  return steps
end

---Applies what an option sets. Its changes merge with those that `after` already has.
function Game:write(after, position, option)
  for name, value in pairs(option.sets) do
    local field, old = self.named[name], position[name]
    if field.kind == "flags" and after[name] ~= old then
      after[name] = flags.merge(old, after[name], value)
    elseif after[name] == old or self:text(field, value) ~= self:text(field, old) then
      after[name] = value
    end
  end
  return after
end

---Whether copy `index` of the piece may take a step. Others count where the step puts them.
function Game:is_open(position, piece, index, option)
  local name, to = piece[1], option.to
  local origin, after = position[name][index], position
  if option.sets ~= NOTHING then
    after = self:write(copy(position), position, option)
    after[name] = copy(position[name])
    table.remove(after[name], index)
  end
  for _, avoided in ipairs(piece.avoid) do
    if to ~= origin and has(after[avoided], to) then return false end
  end
  if after == position then return not piece.forbid[to] end
  if to ~= OFF then table.insert(after[name], to) end
  return self:allows(after)
end

---The options of one copy.
function Game:options(position, piece, index)
  local origin = position[piece[1]][index]
  local options, reached, ends = { piece.stay and self:read_option(origin) or nil }, {}, { origin }
  for _ = 1, math.min(piece.speed, #self.graph.vertices) do
    local further = {}
    for _, from in ipairs(ends) do
      for _, step in next, self:steps(position, piece, from) do
        local option = step and self:read_option(step)
        local is_new = option and (piece.speed == 1 or not reached[option.to])
        if is_new and self:is_open(position, piece, index, option) then
          reached[option.to], options[#options + 1], further[#further + 1] = true, option, option.to
        end
      end
    end
    ends = further
  end
  return options
end

function Game:take(after, piece, vertex)
  for _, prey in ipairs(self.pieces) do
    for i, v in ipairs(has(piece.takes, prey[1]) and after[prey[1]] or NOTHING) do
      if v == vertex then
        after[prey[1]] = copy(after[prey[1]])
        return table.remove(after[prey[1]], i)
      end
    end
  end
end

---The position after a move.
---@param piece table? nil for an action or a pass
---@param chosen table<integer, table|false> an option for each copy that moves
function Game:after(position, piece, chosen)
  local after, paid = copy(position), 0
  for _, option in pairs(chosen) do
    if option and option.sets ~= NOTHING then
      self:write(after, position, option)
      paid = paid + option.cost
      expect(option.cost >= 0 and paid >= 0, "a cost is negative or too large")
    end
  end
  after.turn, after[Game.PAID] = position.turn % #self.rules.turns + 1, paid
  if not piece then return after end
  local copies, origins = {}, position[piece[1]]
  for i = 1, #origins do
    local to = chosen[i] and chosen[i].to
    if to and piece.takes[1] then self:take(after, piece, to) end
    if to ~= OFF then copies[#copies + 1] = to or origins[i] end
  end
  after[piece[1]] = self.graph:sort(copies)
  return after
end

---In a team that avoids itself, no two copies pick one vertex, and a copy stays only if the others
---have picked all of its own.
local function is_exclusive_move(options, chosen)
  local taken = {}
  for _, option in ipairs(chosen) do
    if option and taken[option.to] then return false end
    if option then taken[option.to] = option.to ~= OFF end
  end
  for i, option in ipairs(chosen) do
    for _, missed in ipairs(option and NOTHING or options[i]) do
      if not taken[missed.to] then return false end
    end
  end
  return true
end

function Game:add_joint_moves(successors, position, piece)
  local options, chosen, is_exclusive = {}, {}, has(piece.avoid, piece[1])
  for i = 1, #position[piece[1]] do options[i] = self:options(position, piece, i) end
  local function choose(i, has_moved)
    if i <= #options then
      for k = (is_exclusive or #options[i] == 0) and 0 or 1, #options[i] do
        chosen[i] = options[i][k] or false
        choose(i + 1, has_moved or k > 0)
      end
    elseif has_moved and (not is_exclusive or is_exclusive_move(options, chosen)) then
      successors[#successors + 1] = self:after(position, piece, chosen)
    end
  end
  choose(1, false)
end

---The positions after each move, whatever the endings say.
function Game:moves(position)
  local successors, entry = {}, self.rules.turns[position.turn]
  if type(entry) == "string" or entry.kind == "random" then
    self:add_joint_moves(successors, position, self.named[entry] or self.named[entry[1]])
  elseif entry.kind == "one" then
    for _, name in ipairs(entry) do
      for i = 1, #position[name] do
        for _, option in ipairs(self:options(position, self.named[name], i)) do
          successors[#successors + 1] = self:after(position, self.named[name], { [i] = option })
        end
      end
    end
  else
    for _, change in next, entry[3](self:state(position, tables.list(entry[2]))) do
      local after = change and self:after(position, nil, { self:read_option(change) })
      if after and self:allows(after) then successors[#successors + 1] = after end
    end
  end
  return successors
end

---@return table[] successors
---@return string? winner if the game is over
function Game:play(position)
  local winner = self:ending(position)
  if winner then return {}, winner end
  local successors = self:moves(position)
  if #successors > 0 then return successors end
  if self.rules.stuck == "pass" then return { self:after(position, nil, {}) } end
  return {}, self.rules.stuck == "draw" and "draw" or self:opponent(self:mover(position.turn))
end

-- Placement

---Before any placement.
function Game:start()
  local start = { turn = 1 }
  for _, field in ipairs(self.fields) do
    if field.kind ~= "piece" or not field.start.kind then start[field[1]] = field.start end
  end
  return start
end

---@return table? piece
function Game:next_to_place(position)
  for turn = 1, #self.rules.turns + 1 do
    local entry = self.rules.turns[turn]
    for _, piece in ipairs(self.pieces) do
      local name = piece[1]
      if not position[name] and (not entry or entry == name) then return piece end
      if not position[name] and entry.kind and entry.kind ~= "act" and has(entry, name) then
        return piece
      end
    end
  end
end

---The allowed positions that add `piece` to `position`, with its copies among `vertices`.
---@param vertices any[]? in label order; by default, all
function Game:placements(position, piece, vertices)
  local positions = {}
  vertices = vertices or self.graph.vertices
  local function extend(copies, first)
    if #copies == (piece.count or 1) then
      local placed = copy(position)
      placed[piece[1]] = copies
      if self:allows(placed) then positions[#positions + 1] = placed end
      return
    end
    for i = first, #vertices do
      local longer = copy(copies)
      longer[#longer + 1] = vertices[i]
      extend(longer, i)
    end
  end
  extend({}, 1)
  return positions
end

return Game
