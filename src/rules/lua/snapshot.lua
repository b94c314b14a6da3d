-- Tells whether a ruleset's functions have changed anything that they can reach, as one that keeps
-- its own table of answers does. If they have not, they are as good as new, and can serve the next
-- graph of a stream without another call of rules().
local check = require "check"
local environment = require "environment"

local snapshot = {}

local MOST_VALUES = 2000 -- beyond this, looking them over costs more than calling rules()
local LIBRARIES = { [math] = true, [string] = true, [environment.table] = true, [utf8] = true }

---Each of these lists what an object holds, and gives a test of whether it still does.
---@type table<string, fun(object: any): table, (fun(): boolean)?>
local watch = {}

watch["function"] = function(fn)
  local info, held = debug.getinfo(fn, "Su"), {}
  if info.source:sub(1, 1) ~= "@" then return { check.wrapped[fn] } end -- not the ruleset's own
  for i = 1, info.nups do held[i] = select(2, debug.getupvalue(fn, i)) end
  return held, function()
    for i = 1, info.nups do
      local _, value = debug.getupvalue(fn, i)
      if not rawequal(value, held[i]) then return false end
    end
    return true
  end
end

function watch.table(map)
  local meta, copy, size = debug.getmetatable(map), {}, 0
  local held = { meta }
  for key, value in next, map do
    size = size + 1
    copy[key], held[2 * size], held[2 * size + 1] = value, key, value
    if size > MOST_VALUES then break end
  end
  return held, function()
    local left = size
    for key, value in next, map do
      if not rawequal(value, copy[key]) then return false end
      left = left - 1
    end
    return left == 0 and rawequal(debug.getmetatable(map), meta)
  end
end

---@param functions { call: function }[]
---@return (fun(): boolean)? unchanged nil if they reach too much
function snapshot.take(functions)
  local objects, seen, tests, count = {}, check.copy(LIBRARIES), {}, 0
  local function reach(value)
    count = count + 1
    if watch[type(value)] and not seen[value] then
      seen[value], objects[#objects + 1] = true, value
    end
  end
  for _, entry in ipairs(functions) do reach(entry.call) end
  for _, object in ipairs(objects) do
    local held, test = watch[type(object)](object)
    tests[#tests + 1] = test
    for _, value in next, held do reach(value) end
    if count > MOST_VALUES then return nil end
  end
  return function()
    for i = 1, #tests do
      if not tests[i]() then return false end
    end
    return true
  end
end

return snapshot
