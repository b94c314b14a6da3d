-- Compiles `endings` and their conditions.
local check = require "check"
local host = require "host"

local DRAW = 2

---Each of these fills in the compiled condition of its kind, apart from its parts.
---@type table<string, fun(scope: Scope, place: Place, given: table, condition: table)>
local fill = {}

function fill.at(scope, place, given, condition)
  condition.a = scope:piece(place, given.names[1]).index
  condition.vertices = scope:vertices(place, "P.at", given.vertices)
end

function fill.meet(scope, place, given, condition)
  local a, b = scope:piece(place, given.names[1]), scope:piece(place, given.names[2])
  if a == b and a.kind == "piece" then
    check.fail(place, nil, "%s is compared with itself", a.name)
  end
  condition.a, condition.b = a.index, b.index
end

function fill.within(scope, place, given, condition)
  fill.meet(scope, place, given, condition)
  local distance = check.integer(place, "the distance", given.distance, 0)
  condition.distance = math.min(distance, host.FARTHEST)
end

function fill.test(scope, place, given, condition)
  condition.names = scope:set(place, "the names of P.test", given.names, "fields")
  local test = check.type(place, "the second argument of P.test", given.test, "function")
  condition.fn, condition.where = scope:keep(test, 1, "function(state)")
end

function fill.turn(scope, place, given, condition)
  condition.player = scope:player(place, given.names[1])
end

fill.stuck = fill.turn

function fill.fewer(scope, place, given, condition)
  condition.a = scope:piece(place, given.names[1]).index
  condition.count = math.min(check.integer(place, "the count", given.count, 0), host.MAX_SLOTS + 1)
end

local OF_ONE_COPY = check.set "at meet within"

---The first piece that a compiled condition names, P.test and P.fewer aside.
local function first_piece(condition)
  local piece = condition.kind ~= "fewer" and condition.a or nil
  for _, part in ipairs(condition.parts) do piece = piece or first_piece(part) end
  return piece
end

---Whether the condition would change if one copy of the piece stood for them all.
local function singles_out(condition, piece)
  for _, part in ipairs(condition.parts) do
    if singles_out(part, piece) then return true end
  end
  return OF_ONE_COPY[condition.kind] and (condition.a == piece or condition.b == piece)
end

function fill.every(scope, place, given, condition)
  local part = condition.parts[1]
  condition.a = given.names[1] and scope:piece(place, given.names[1]).index or first_piece(part)
  if not condition.a or not singles_out(part, condition.a) then
    check.fail(place, nil, "P.every needs a P.at, P.meet or P.within that names its piece; "
      .. "a P.test sees the whole team, so loop over it there")
  end
end

function fill.any() end

fill.all, fill.none = fill.any, fill.any

---@param scope Scope
---@param outer Place
local function compile_condition(scope, outer, given, depth)
  local kind, place = check.kind(given)
  if not fill[kind] then
    check.fail(outer, nil, "%s is not a condition; %s", check.show(given), check.choices(fill))
  end
  if depth >= host.MAX_CONDITION_DEPTH then
    check.exceed(place, "conditions nest at most %d deep", depth - 1)
  end
  local condition = { kind = kind, parts = {} }
  for i, part in ipairs(given.parts or {}) do
    condition.parts[i] = compile_condition(scope, place, part, depth + 1)
  end
  fill[kind](scope, place, given, condition)
  return condition
end

---@param scope Scope
---@param rules_place Place
local function compile(scope, rules_place, given)
  local endings = {}
  for i, ending in ipairs(check.list(rules_place, "endings", given)) do
    local kind, place = check.kind(ending)
    if kind ~= "win" and kind ~= "draw" then
      check.mismatch(rules_place, "endings", ending, "a list of P.win or P.draw")
    end
    endings[i] = {
      winner = kind == "win" and scope:player(place, ending.names[1]) or DRAW,
      condition = compile_condition(scope, place, ending.parts[1], 1),
      words = check.text(place, "the description", ending.words),
      where = check.origin(place),
    }
  end
  return endings
end

return { compile = compile, compile_condition = compile_condition }
