-- Compiles `pieces`: the pieces, variables and flags that make up a position.
local check = require "check"
local host = require "host"

local KEYS = {
  piece = check.set "player count start forbid stay speed avoid takes moves sees hidden seen",
  var = check.set "min max start",
  flags = check.set "size start",
}
local RESERVED = check.set "cost to turn weight when" -- they have a meaning in a step or a setting
local MOST_VALUES = 1 << 31

---Each of these gives a field its kind and width.
local measure = {}

function measure.piece(place, given, field)
  field.kind = given.count == nil and "piece" or "team"
  field.width = given.count == nil and 1 or check.integer(place, "count", given.count, 1)
end

function measure.var(place, given, field)
  field.kind, field.width = "variable", 1
  field.min = check.integer(place, "min", given.min or 0)
  local span = check.integer(place, "max", given.max, field.min) - field.min
  if not math.ult(span, MOST_VALUES) then
    check.exceed(place, "a variable may have at most %d values", MOST_VALUES)
  end
  field.size = span + 1
end

function measure.flags(place, given, field)
  field.kind, field.size = "flags", check.integer(place, "size", given.size, 0)
  field.width = math.max(field.size - 1, 0) // host.FLAGS_PER_SLOT + 1
end

---@param place Place
---@return string[]
local function edge_labels(place, given)
  if #given == 0 then check.fail(place, nil, "P.along needs a label") end
  local labels = {}
  for i, label in ipairs(given) do
    if type(label) ~= "string" and type(label) ~= "number" then
      check.fail(place, nil, "P.along takes the labels of edges, not %s", check.show(label))
    end
    labels[i] = tostring(label)
  end
  return labels
end

---@param scope Scope
local function compile_moves(scope, place, given, field)
  local kind, moves_place = check.kind(given.moves)
  if type(given.moves) == "function" then
    field.moves, field.fn = "script", scope:keep(given.moves, 2, "function(v, state)")
    field.sees = scope:set(place, "sees", given.sees, "fields")
  elseif given.sees ~= nil then
    check.fail(place, "sees", "sees needs moves = function(v, state)")
  elseif kind == "toward" then
    field.moves, field.toward = "toward", scope:piece(moves_place, given.moves.names[1]).index
    if field.toward == field.index then
      check.fail(moves_place, nil, "a piece cannot chase itself")
    end
  elseif kind == "along" then
    field.labels = edge_labels(moves_place, given.moves.labels)
  elseif given.moves ~= nil then
    check.mismatch(place, "moves", given.moves, "a function, P.toward(piece) or P.along(labels)")
  end
end

---@param scope Scope
local function compile_start(scope, place, given, field)
  local kind, choice_place = check.kind(given.start)
  local start = {}
  if kind == "choose" or kind == "scatter" then
    local choices = given.start.vertices
    field.chosen, field.scattered = true, kind == "scatter" and choice_place or nil
    if kind == "choose" then scope:owner(field) end
    field.choices = choices and scope:vertices(choice_place, "P." .. kind, choices)
    start[1] = host.NO_VERTEX
  elseif given.start == nil then
    check.fail(place, nil, "%s needs a start: a vertex, P.choose(), P.scatter() or P.off",
      field.name)
  else
    start = scope:vertices(place, "start", given.start, true)
    if type(given.start) == "table" and #start ~= field.width then
      check.fail(place, "start", "start needs a vertex for each copy of %s: %d, not %d", field.name,
        field.width, #start)
    end
  end
  for i = #start + 1, field.width do start[i] = start[1] end
  return start
end

---The key that is most likely to send a piece to the slower solver, if any can.
local function costly_key(field)
  if field.sees and field.sees ~= 0 then return "sees" end
  if field.avoid ~= 0 then return "avoid" end
  if field.moves or field.labels then return "moves" end
end

---Each of these completes a field, and gives what its slots hold at the start.
---@type table<string, fun(scope: Scope, place: Place, given: table, field: table): integer[]>
local complete = {}

function complete.piece(scope, place, given, field)
  field.place = place
  if given.player ~= nil or scope.players[field.name] then
    field.player = scope:player(place, given.player or field.name)
  end
  field.forbid = scope:vertices(place, "forbid", given.forbid or nil)
  field.stay = check.optional(place, "stay", given.stay, "boolean")
  field.hidden, field.seen = check.optional(place, "hidden", given.hidden, "boolean"), given.seen
  field.speed = math.min(check.integer(place, "speed", given.speed or 1, 1), host.FARTHEST)
  field.avoid = scope:set(place, "avoid", given.avoid or nil, "pieces")
  field.takes = scope:set(place, "takes", given.takes or nil, "pieces")
  if field.takes >> field.index & 1 == 1 then
    check.fail(place, "takes", "%s cannot take its own copies", field.name)
  end
  compile_moves(scope, place, given, field)
  field.where = check.locate(place, costly_key(field))
  return compile_start(scope, place, given, field)
end

function complete.var(_, place, given, field)
  local start = check.integer(place, "start", given.start or field.min)
  if start < field.min or start > given.max then
    check.mismatch(place, "start", start, ("from %d to %d"):format(field.min, given.max))
  end
  return { start - field.min }
end

function complete.flags(_, place, given, field)
  local start = {}
  for i = 1, field.width do start[i] = 0 end
  for _, flag in ipairs(check.list(place, "start", given.start)) do
    if check.integer(place, "start", flag, 1) > field.size then
      check.mismatch(place, "start", flag, "flags from 1 to " .. field.size)
    end
    local slot = (flag - 1) // host.FLAGS_PER_SLOT + 1
    start[slot] = start[slot] | 1 << (flag - 1) % host.FLAGS_PER_SLOT
  end
  return start
end

---The declarations with the pieces first, and how many of those there are.
local function pieces_first(place, given)
  local pieces, variables = {}, {}
  for _, item in ipairs(check.list(place, "pieces", given)) do
    local kind = check.kind(item)
    if not KEYS[kind] then
      check.mismatch(place, "pieces", item, "a list of P.piece, P.var or P.flags")
    end
    table.insert(kind == "piece" and pieces or variables, item)
  end
  local count = #pieces
  if count == 0 then check.fail(place, "pieces", "pieces must hold at least one P.piece") end
  return table.move(variables, 1, #variables, count + 1, pieces), count
end

---@param scope Scope
local function declare(scope, given, index, slot)
  local kind, place = check.kind(given)
  check.keys(place, "P." .. kind, given, KEYS[kind], true)
  local name = check.name(place, "the name that starts P." .. kind, given[1])
  if RESERVED[name] then
    check.fail(place, nil, "the name '%s' is reserved; rename it, say to 'my_%s'", name, name)
  end
  if scope.fields[name] then check.fail(place, nil, "the name '%s' is used twice", name) end
  local field = { name = name, where = check.origin(place), index = index, slot = slot }
  measure[kind](place, given, field)
  if field.width > host.MAX_SLOTS - slot then
    check.exceed(place, "%s does not fit: a position has %d slots, one for each copy of a piece, "
      .. "each variable and each %d flags", name, host.MAX_SLOTS, host.FLAGS_PER_SLOT)
  end
  scope.fields[name], scope.pieces[name] = field, kind == "piece" and field or nil
  return field
end

---Adds `fields`, `piece_count` and `start` to `compiled`.
---@param scope Scope
---@param place Place
return function(scope, place, given, compiled)
  local declarations, piece_count = pieces_first(place, given)
  local fields, start, slot = {}, {}, 0
  for i, declaration in ipairs(declarations) do
    fields[i] = declare(scope, declaration, i - 1, slot)
    slot = slot + fields[i].width
  end
  for i, declaration in ipairs(declarations) do
    local kind, its_place = check.kind(declaration)
    local slots = complete[kind](scope, its_place, declaration, fields[i])
    table.move(slots, 1, #slots, #start + 1, start)
  end
  compiled.fields, compiled.piece_count, compiled.start = fields, piece_count, start
end
