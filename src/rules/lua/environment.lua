-- The globals that a ruleset sees: nothing that reaches outside, or that differs from run to run.
local check = require "check"

local ALLOWED = [[
  _VERSION assert error getmetatable ipairs math print rawequal rawget rawlen rawset select
  setmetatable string tonumber tostring type utf8
]]
-- These read as nil, so that portable code can ask for them, as in `unpack or table.unpack`.
local WITHHELD = check.set [[
  collectgarbage coroutine debug dofile io load loadfile loadstring os package pcall unpack warn
  xpcall
]]
local KEY_RANK = { number = 1, string = 2, boolean = 3 }

local function rank(key)
  return KEY_RANK[type(key)] or error("a " .. type(key) .. " key has no fixed order; use a list", 0)
end

local function precedes(a, b)
  local rank_a, rank_b = rank(a), rank(b)
  if rank_a ~= rank_b then return rank_a < rank_b end
  if rank_a == KEY_RANK.boolean then return b and not a end
  return a < b
end

local function expect_table(name, value)
  if type(value) ~= "table" then
    error(("bad argument #1 to '%s' (table expected, got %s)"):format(name, type(value)), 0)
  end
end

local function ordered_next(map, after)
  expect_table("next", map)
  local least
  for key in next, map do
    if (after == nil or precedes(after, key)) and (least == nil or precedes(key, least)) then
      least = key
    end
  end
  if least == nil then return nil end
  return least, rawget(map, least)
end

local function ordered_pairs(map)
  local meta = debug.getmetatable(map)
  if meta and meta.__pairs then return meta.__pairs(map) end
  expect_table("pairs", map)
  local keys, i = {}, 0
  for key in next, map do keys[#keys + 1] = key end
  table.sort(keys, precedes)
  return function()
    repeat i = i + 1 until keys[i] == nil or rawget(map, keys[i]) ~= nil
    return keys[i], rawget(map, keys[i])
  end
end

local function less(a, b) return a < b end

---Lua's own sort picks pivots by the clock, so the order of ties would vary.
local function stable_sort(list, before)
  expect_table("sort", list)
  before = before or less
  local items, order = {}, {}
  for i = 1, #list do items[i], order[i] = list[i], i end
  table.sort(order, function(i, j)
    if i < j then return not before(items[j], items[i]) end
    return i ~= j and before(items[i], items[j])
  end)
  for i, from in ipairs(order) do list[i] = items[from] end
end

local environment = { next = ordered_next, pairs = ordered_pairs, table = check.copy(table) }
for name in ALLOWED:gmatch "%S+" do environment[name] = _G[name] end
environment._G = environment
environment.table.sort = stable_sort

-- A misspelt name would otherwise be nil, which most keys take as "use the default".
return setmetatable(environment, {
  __index = function(_, name)
    if not WITHHELD[name] then error("unknown name " .. check.show(name), 0) end
  end,
})
