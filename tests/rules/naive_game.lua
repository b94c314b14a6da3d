-- What a ruleset means, as plainly as it can be said. It shares nothing with the library: it has
-- its own `P`, graph and flags. A position maps `turn` and each name to a value, and there a piece
-- is always a sorted list of its copies on the board.

local function copy(map)
  local result = {}
  for key, value in pairs(map) do result[key] = value end
  return result
end

local function has(list, wanted)
  for _, item in ipairs(list or {}) do
    if item == wanted then return true end
  end
  return false
end

local Flags = {}
Flags.__index = Flags

local function flags(bits) return setmetatable({ bits = bits }, Flags) end

function Flags:with(flag) return flags(self.bits | 1 << flag) end

function Flags:without(flag) return flags(self.bits & ~(1 << flag)) end

function Flags:list()
  local list = {}
  for flag = 1, 62 do list[#list + 1] = self.bits >> flag & 1 == 1 and flag or nil end
  return list
end

---Every word records its arguments, or tags the table that it is given.
local OFF = {}
local P = setmetatable({ off = OFF }, {
  __index = function(_, kind)
    return function(...)
      local is_table = has({ "game", "piece", "var", "flags" }, kind)
      local node = is_table and ... or { ... } ---@type table
      node.kind = kind
      return node
    end
  end,
})

---A vertex, P.off or a list of those, as the sorted list of the vertices.
local function on_board(value)
  local list = {}
  for _, v in ipairs(type(value) == "table" and value or { value }) do
    if v ~= OFF then list[#list + 1] = v end
  end
  table.sort(list)
  return list
end

local function make_graph(board)
  local vertices, out, distances = board.vertices, {}, {}
  for _, v in ipairs(vertices) do out[v] = {} end
  for _, edge in ipairs(board.edges) do
    table.insert(out[edge[1]], edge[2])
    if not board.directed and edge[1] ~= edge[2] then table.insert(out[edge[2]], edge[1]) end
  end
  for _, v in ipairs(vertices) do
    local queue, distance = { v }, { [v] = 0 }
    for _, u in ipairs(queue) do
      for _, w in ipairs(out[u]) do
        if not distance[w] then distance[w], queue[#queue + 1] = distance[u] + 1, w end
      end
    end
    distances[v] = distance
  end
  table.sort(vertices)
  return {
    vertices = function() return vertices end,
    out = function(v) return out[v] end,
    labels = function(u, v)
      local labels = {}
      for _, edge in ipairs(board.edges) do
        local is_reverse = not board.directed and edge[1] == v and edge[2] == u
        if edge[1] == u and edge[2] == v or is_reverse then labels[#labels + 1] = edge[3] end
      end
      return labels
    end,
    dist = function(u, v) return distances[u][v] or math.huge end,
  }
end

local Game = {}
Game.__index = Game

---@param source string a ruleset with a board
function Game.load(source)
  local globals = setmetatable({ require = function() return P end }, { __index = _G })
  local ruleset = assert(load(source, "ruleset", "t", globals))()
  local graph = make_graph(ruleset.board)
  local game = { players = ruleset.players, graph = graph, rules = ruleset.rules(graph) }
  game.named, game.pieces, game.fields = {}, {}, {}
  for _, field in ipairs(game.rules.pieces) do
    game.named[field[1]] = field
    table.insert(field.kind == "piece" and game.pieces or game.fields, field)
  end
  for i, piece in ipairs(game.pieces) do table.insert(game.fields, i, piece) end
  return setmetatable(game, Game)
end

function Game:key(position)
  local parts = { position.turn }
  for i, field in ipairs(self.fields) do
    local value = position[field[1]]
    if field.kind == "flags" then value = value:list() end
    if field.kind == "piece" then
      value = copy(value)
      for k = #value + 1, field.count or 1 do value[k] = "off" end
    end
    parts[i + 1] = field.kind == "var" and value or table.concat(value, ",")
  end
  return table.concat(parts, " ")
end

---The position as a ruleset's function sees it.
function Game:state(position)
  local state = copy(position)
  for _, piece in ipairs(self.pieces) do
    if not piece.count then state[piece[1]] = position[piece[1]][1] or OFF end
  end
  return state
end

---@param only table<string, integer> the copy that P.every has singled out of a team
function Game:near(position, only, a, b, distance)
  for i, u in ipairs(position[a]) do
    for j, v in ipairs(position[b]) do
      local counts = (only[a] or i) == i and (a == b and i ~= j or a ~= b and (only[b] or j) == j)
      if counts and self.graph.dist(u, v) <= distance then return true end
    end
  end
  return false
end

function Game:holds(condition, position, only)
  local kind, a, b = condition.kind, condition[1], condition[2]
  if kind == "meet" or kind == "within" then
    return self:near(position, only, a, b, condition[3] or 0)
  elseif kind == "test" then
    return b(self:state(position))
  elseif kind == "turn" or kind == "stuck" then
    return self:mover(position.turn) == a and (kind == "turn" or #self:moves(position) == 0)
  elseif kind == "fewer" then
    return #position[a] < b
  end
  local answers = {}
  if kind == "at" then
    for i, v in ipairs(position[a]) do answers[i] = (only[a] or i) == i and has(b, v) end
  elseif kind == "every" then
    local name, part = b and a or a[1], b or a
    for i = 1, self.named[name].count or 1 do
      local inner = copy(only)
      inner[name] = i
      answers[i] = self:holds(part, position, inner)
    end
  else
    for i, part in ipairs(condition) do answers[i] = self:holds(part, position, only) end
  end
  if kind == "all" or kind == "every" then return not has(answers, false) end
  return has(answers, true) ~= (kind == "none")
end

---@return string? winner
function Game:ending(position)
  for _, ending in ipairs(self.rules.endings) do
    if self:holds(ending[#ending], position, {}) then
      return ending.kind == "win" and ending[1] or "draw"
    end
  end
end

function Game:steps(position, piece, from)
  if type(piece.moves) == "function" then return piece.moves(from, self:state(position)) end
  if not piece.moves then return self.graph.out(from) end
  local function gap(v)
    local least = math.huge
    for _, prey in ipairs(position[piece.moves[1]]) do
      least = math.min(least, self.graph.dist(v, prey))
    end
    return least
  end
  local function leads_to(w)
    if piece.moves.kind == "toward" then return gap(w) < gap(from) end
    for _, label in ipairs(self.graph.labels(from, w)) do
      if has(piece.moves, label) then return true end
    end
  end
  local steps = {}
  for _, w in ipairs(self.graph.out(from)) do
    if leads_to(w) then steps[#steps + 1] = w end
  end
  return steps
end

---Applies what a step or a change sets. Flags merge with what `after` already has.
function Game:write(after, position, option)
  for key, value in pairs(option) do
    local kind = self.named[key] and self.named[key].kind
    if kind == "piece" then
      after[key] = on_board(value)
    elseif kind == "flags" then
      local old = position[key].bits
      after[key] = flags(old ~ ((after[key].bits ~ old) | (value.bits ~ old)))
    elseif kind == "var" then
      after[key] = value
    end
  end
  return after
end

---Whether copy `index` of the piece may take this step. Other pieces count where the step puts them.
function Game:is_open(position, piece, index, option)
  local name, after = piece[1], self:write(copy(position), position, option)
  local origin, others = position[name][index], copy(position[name])
  table.remove(others, index)
  after[name] = others
  for _, avoided in ipairs(piece.avoid or {}) do
    if option.to ~= origin and has(after[avoided], option.to) then return false end
  end
  after[name] = on_board { option.to, table.unpack(others) }
  return self:allows(after)
end

---The options of one copy. Each is { to = ..., name = ..., cost = ... }.
function Game:options(position, piece, index)
  local origin = position[piece[1]][index]
  local options, seen, ends = { piece.stay and { to = origin } or nil }, {}, { origin }
  for _ = 1, piece.speed or 1 do
    local further = {}
    for _, from in ipairs(ends) do
      for _, step in ipairs(self:steps(position, piece, from)) do
        local option = type(step) == "table" and step ~= OFF and step or { to = step }
        if not seen[step] and self:is_open(position, piece, index, option) then
          seen[step], options[#options + 1], further[#further + 1] = true, option, option.to
        end
      end
    end
    ends = further
  end
  return options
end

function Game:take(after, piece, vertex)
  for _, prey in ipairs(self.pieces) do
    for i, v in ipairs(has(piece.takes, prey[1]) and after[prey[1]] or {}) do
      if v == vertex then
        after[prey[1]] = copy(after[prey[1]])
        return table.remove(after[prey[1]], i)
      end
    end
  end
end

---The position after a move, with its cost in `paid`.
---@param piece table? nil for an action or a pass
---@param chosen table<integer, table|false> an option for each copy that moves
function Game:after(position, piece, chosen)
  local after = copy(position)
  after.turn, after.paid = position.turn % #self.rules.turns + 1, 0
  for _, option in pairs(chosen) do
    self:write(after, position, option or {})
    after.paid = after.paid + (option and self.rules.score == "cost" and option.cost or 0)
  end
  if not piece then return after end
  local copies = copy(position[piece[1]])
  for i, option in pairs(chosen) do
    if option then
      copies[i] = option.to
      self:take(after, piece, option.to)
    end
  end
  after[piece[1]] = on_board(copies)
  return after
end

local function is_joint_move(piece, options, chosen)
  local exclusive, taken, moved = has(piece.avoid, piece[1]), {}, false
  for _, option in ipairs(chosen) do
    if option and exclusive and taken[option.to] then return false end
    if option then taken[option.to], moved = option.to ~= OFF, true end
  end
  for i, option in ipairs(chosen) do
    for _, missed in ipairs(option and {} or options[i]) do
      if not (exclusive and taken[missed.to]) then return false end
    end
  end
  return moved
end

function Game:add_joint_moves(successors, position, piece)
  local options, chosen = {}, {}
  for i = 1, #position[piece[1]] do options[i] = self:options(position, piece, i) end
  local function choose(i)
    if i <= #options then
      for k = 0, #options[i] do
        chosen[i] = options[i][k] or false
        choose(i + 1)
      end
    elseif is_joint_move(piece, options, chosen) then
      successors[#successors + 1] = self:after(position, piece, chosen)
    end
  end
  choose(1)
end

function Game:mover(turn)
  local entry = self.rules.turns[turn]
  if entry.kind == "act" then return entry[1] end
  return self.named[type(entry) == "string" and entry or entry[1]].player
end

function Game:opponent(player) return self.players[self.players[1] == player and 2 or 1] end

---The positions after each move, whatever the endings say.
function Game:moves(position)
  local successors, entry = {}, self.rules.turns[position.turn]
  if type(entry) == "string" then self:add_joint_moves(successors, position, self.named[entry]) end
  for _, name in ipairs(entry.kind == "one" and entry or {}) do
    for i = 1, #position[name] do
      for _, option in ipairs(self:options(position, self.named[name], i)) do
        successors[#successors + 1] = self:after(position, self.named[name], { [i] = option })
      end
    end
  end
  for _, change in ipairs(entry.kind == "act" and entry[3](self:state(position)) or {}) do
    local after = self:after(position, nil, { change })
    if self:allows(after) then successors[#successors + 1] = after end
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

---Whether the pieces placed so far may stand where they do.
function Game:allows(position)
  for _, a in ipairs(self.pieces) do
    for _, v in ipairs(position[a[1]] or {}) do
      if has(a.forbid, v) then return false end
    end
    for _, b in ipairs(position[a[1]] and self.pieces or {}) do
      local exclusive = position[b[1]] and has(a.avoid, b[1]) and has(b.avoid, a[1])
      if exclusive and self:near(position, {}, a[1], b[1], 0) then return false end
    end
  end
  return true
end

local function field_values(field, vertices, may_be_off)
  local values = {}
  if field.kind == "var" then
    for value = field.min, field.max do values[#values + 1] = value end
  elseif field.kind == "flags" then
    for bits = 0, (1 << field.size) - 1 do values[#values + 1] = flags(bits << 1) end
  else
    local function extend(list, first)
      local is_whole = #list == (field.count or 1)
      if is_whole or may_be_off then table.insert(values, list) end
      if is_whole then return end
      for i = first, #vertices do extend({ vertices[i], table.unpack(list) }, i) end
    end
    extend({}, 1)
    for _, list in ipairs(values) do table.sort(list) end
  end
  return values
end

---The allowed positions that add a value of `field` to `position`.
function Game:fillings(position, field, vertices, may_be_off)
  local positions = {}
  for _, value in ipairs(field_values(field, vertices or self.graph.vertices(), may_be_off)) do
    local filled = copy(position)
    filled[field[1]] = value
    if self:allows(filled) then positions[#positions + 1] = filled end
  end
  return positions
end

---Before any placement.
function Game:start()
  local start = { turn = 1 }
  for _, field in ipairs(self.fields) do
    local value = field.kind == "var" and field.min or field.start
    if field.kind == "flags" then value = flags(0):with(field.start[1]) end
    if field.kind == "piece" then value = value.kind ~= "choose" and on_board(value) or nil end
    start[field[1]] = value
  end
  return start
end

function Game:next_to_place(position)
  for turn = 1, #self.rules.turns + 1 do
    local entry = self.rules.turns[turn]
    for _, piece in ipairs(self.pieces) do
      local moves = not entry or has(entry.kind == "one" and entry or { entry }, piece[1])
      if moves and not position[piece[1]] then return piece end
    end
  end
end

return Game
