-- Compiles `endings` and their conditions.
local check = require "check"
local host = require "host"

local DRAW = 2

---Each of these fills in the compiled condition of its kind, apart from its parts.
---@type table<string, fun(scope: Scope, site: Site, given: table, condition: table)>
local fill = {}

function fill.at(scope, site, given, condition)
  condition.a = scope:piece(site, given.names[1]).index
  condition.vertices = scope:vertices(site, "P.at", given.vertices)
end

function fill.meet(scope, site, given, condition)
  local a, b = scope:piece(site, given.names[1]), scope:piece(site, given.names[2])
  if a == b and a.kind == "piece" then
    check.fail(site, nil, "%s is compared with itself", a.name)
  end
  condition.a, condition.b = a.index, b.index
end

function fill.within(scope, site, given, condition)
  fill.meet(scope, site, given, condition)
  local distance = check.integer(site, "the distance", given.distance, 0)
  condition.distance = math.min(distance, host.FARTHEST)
end

function fill.test(scope, site, given, condition)
  condition.names = scope:set(site, "the names of P.test", given.names, "fields")
  local test = check.type(site, "the second argument of P.test", given.test, "function")
  condition.fn, condition.where = scope:keep(test, 1, "function(state)")
end

function fill.turn(scope, site, given, condition)
  condition.player = scope:player(site, given.names[1])
end

fill.stuck = fill.turn

function fill.fewer(scope, site, given, condition)
  condition.a = scope:piece(site, given.names[1]).index
  condition.count = math.min(check.integer(site, "the count", given.count, 0), host.MAX_SLOTS + 1)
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

function fill.every(scope, site, given, condition)
  local part = condition.parts[1]
  condition.a = given.names[1] and scope:piece(site, given.names[1]).index or first_piece(part)
  if not condition.a or not singles_out(part, condition.a) then
    check.fail(site, nil, "P.every needs a P.at, P.meet or P.within that names its piece; "
      .. "a P.test sees the whole team, so loop over it there")
  end
end

function fill.any() end

fill.all, fill.none = fill.any, fill.any

---@param scope Scope
---@param outer Site
local function compile_condition(scope, outer, given, depth)
  local kind, site = check.kind(given)
  if not fill[kind] then
    check.fail(outer, nil, "%s is not a condition; %s", check.show(given), check.choices(fill))
  end
  if depth >= host.MAX_CONDITION_DEPTH then
    check.exceed(site, "conditions nest at most %d deep", depth - 1)
  end
  local condition = { kind = kind, parts = {} }
  for i, part in ipairs(given.parts or {}) do
    condition.parts[i] = compile_condition(scope, site, part, depth + 1)
  end
  fill[kind](scope, site, given, condition)
  return condition
end

---@param scope Scope
---@param rules_site Site
local function compile(scope, rules_site, given)
  local endings = {}
  for i, ending in ipairs(check.list(rules_site, "endings", given)) do
    local kind, site = check.kind(ending)
    if kind ~= "win" and kind ~= "draw" then
      check.mismatch(rules_site, "endings", ending, "a list of P.win or P.draw")
    end
    endings[i] = {
      winner = kind == "win" and scope:player(site, ending.names[1]) or DRAW,
      condition = compile_condition(scope, site, ending.parts[1], 1),
      words = check.text(site, "the description", ending.words),
      where = check.origin(site),
    }
  end
  return endings
end

return { compile = compile, compile_condition = compile_condition }
