-- Runs rulesets from their text. They get no way to reach a file, or the checker's own tables.
local tables = require "check.tables"
local words = require "check.words"

local copy, expect = tables.copy, tables.expect

local SAFE = tables.set [[
  _VERSION assert error ipairs rawequal rawget rawlen select setmetatable tonumber tostring
]]

local function next_in_order(map, previous)
  for _, key in ipairs(tables.sorted_keys(map)) do
    if previous == nil or tables.in_order(previous, key) then return key, rawget(map, key) end
  end
  return nil
end

local function pairs_in_order(map)
  if (debug.getmetatable(map) or {}).__pairs then return pairs(map) end
  return coroutine.wrap(function()
    for _, key in ipairs(tables.sorted_keys(map)) do
      if rawget(map, key) ~= nil then coroutine.yield(key, rawget(map, key)) end
    end
  end)
end

local function merge_sort(list, less)
  local size = #list
  if size < 2 then return end
  local left = table.move(list, 1, size // 2, 1, {})
  local right = table.move(list, size // 2 + 1, size, 1, {})
  less = less or function(a, b) return a < b end
  merge_sort(left, less)
  merge_sort(right, less)
  local i, j = 1, 1
  for k = 1, size do
    if i > #left or j <= #right and less(right[j], left[i]) then
      list[k], j = right[j], j + 1
    else
      list[k], i = left[i], i + 1
    end
  end
end

local function new_globals()
  local globals = { math = copy(math), string = copy(string), table = copy(table) }
  for name in pairs(SAFE) do globals[name] = _G[name] end
  globals._G, globals.utf8, globals.print = globals, copy(utf8), function() end
  globals.math.random, globals.math.randomseed, globals.string.dump = nil, nil, nil
  -- The engine promises rulesets these orders.
  globals.next, globals.pairs, globals.table.sort = next_in_order, pairs_in_order, merge_sort
  -- The metatable of strings would lead to the checker's own `string`.
  function globals.getmetatable(value)
    return type(value) == "table" and getmetatable(value) or nil
  end
  -- In the engine, P.off and flags are not tables.
  function globals.type(value)
    return getmetatable(value) == "userdata" and "userdata" or type(value)
  end
  function globals.rawset(map, key, value)
    expect(globals.type(map) == "table", "rawset needs a table")
    return rawset(map, key, value)
  end
  -- A function that a ruleset adds to its `string` becomes a method, but replaces none.
  local added = globals.string
  local function find_method(_, name)
    local method = rawget(added, name)
    return type(method) == "function" and method or nil
  end
  setmetatable(string, { __index = find_method })
  return globals
end

---Runs the first file, which may load the others.
---@param files { name: string, text: string }[]
---@return table game what P.game was given
return function(files)
  local globals, texts, results, running = new_globals(), {}, {}, {}
  for _, file in ipairs(files) do
    expect(not texts[file.name], "two files are called %s", file.name)
    texts[file.name] = file.text
  end

  local function run(name)
    if results[name] ~= nil then return results[name] end
    expect(texts[name] and not running[name], "%s cannot be loaded", name)
    local P = copy(words)
    local function import(wanted)
      if wanted == "pursuit" then return P end
      local file = wanted:gsub("^%./", ""):gsub("%.lua$", "") .. ".lua"
      local is_beside = texts[file] and not running[file] and not name:find "^<bundled>/"
      return run(is_beside and file or "<bundled>/" .. file)
    end
    function P.extend(parent, given)
      return words.extend(type(parent) == "string" and import(parent) or parent, given)
    end
    local own = setmetatable({ require = import }, { __index = globals, __newindex = globals })
    local chunk, problem = load(texts[name], "=" .. name, "t", own)
    running[name] = true
    local result = expect(chunk, "%s", problem)()
    running[name], results[name] = nil, result == nil or result
    return results[name]
  end

  local game = run(files[1].name)
  expect(type(game) == "table" and game.kind == "game", "%s is not a ruleset", files[1].name)
  return game
end
