-- The words of `P`. Each gives a table of its arguments, with its own name in `kind`.
local tables = require "check.tables"

local copy, list = tables.copy, tables.list

-- P.grid alone gives a plain table.
local words = { grid = require "check.grid" }

-- All the proofs of a file share this table, so no ruleset may write in it.
words.off = setmetatable({}, {
  __metatable = "userdata",
  __newindex = function() error("P.off cannot be changed", 2) end,
  __tostring = function() return "P.off" end,
})

local function define(kinds, build)
  for kind in pairs(tables.set(kinds)) do
    words[kind] = function(...)
      local node = build(...)
      node.kind = kind
      return node
    end
  end
end

local function arguments(...) return list(select("#", ...) == 1 and (...) or { ... }) end

define("game piece var flags set", copy)
define("vertex vertices boolean", function() return {} end)
define("integer", function(_, _, options) return copy(options or {}) end)
define("choice", function(choices) return { choices = list(choices) } end)
define("toward slide jump push act random win draw signal", table.pack)
define("meet within turn stuck fewer test attacks", table.pack)
define("one along any all none every empty add remove shift", arguments)
define("has", function(name, ...) return { name, arguments(...) } end)
-- A guard takes the list as it is now, and an ending as it is when rules() returns.
define("at", function(name, vertices) return { name, vertices, at_call = list(vertices) } end)
define("choose scatter", function(...)
  return { select("#", ...) > 0 and arguments(...) or nil }
end)

local function rename_keys(map, names)
  local renamed = {}
  for key, value in next, map do renamed[names[key] or key] = value end
  return renamed
end

local rename

local function rename_step(step, new, old)
  local renamed, guard = rename_keys(step, new), step.when
  -- In version 1, `when` may be a field, whose value holds no names.
  if tables.kind(guard) then renamed.when = rename(guard, new, old) end
  return renamed
end

---A function of the parent goes on using the old names, in its `state` and in any steps it returns.
local function rename_function(call, new, old, returns_steps)
  return function(...)
    local given = table.pack(...)
    given[given.n] = rename_keys(given[given.n], old)
    local result = call(table.unpack(given, 1, given.n))
    if not returns_steps then return result end
    local steps = list(result)
    for i, step in ipairs(steps) do
      if type(step) == "table" and step ~= words.off then steps[i] = rename_step(step, new, old) end
    end
    return steps
  end
end

---The words, and the entries of other words, that hold vertices or labels and no names.
local NAMELESS = tables.set "along slide empty add remove shift"
local NOT_NAMES = {
  piece = tables.set "start forbid",
  set = tables.set "start of",
  at = { [2] = true, at_call = true },
  has = { [2] = true },
}

---A copy of a part of the rules, with the names in `new` changed.
---@param is_moves boolean? whether the part is a piece's `moves`
function rename(value, new, old, is_moves)
  if type(value) ~= "table" then return new[value] or value end
  local kind, renamed = rawget(value, "kind"), copy(value)
  for key, item in next, NAMELESS[kind] and {} or value do
    if type(item) == "function" and next(new) then
      renamed[key] = rename_function(item, new, old, is_moves or kind == "piece" or kind == "act")
    elseif key ~= "kind" and not (NOT_NAMES[kind] or {})[key] then
      renamed[key] = rename(item, new, old, key == "moves")
    end
  end
  if type(renamed.forbid) == "table" then renamed.forbid = copy(renamed.forbid) end
  return renamed
end

local function piece_named(pieces, name)
  for _, piece in next, pieces do
    if piece and piece[1] == name then return piece end
  end
end

---P.extend, once the parent has been loaded.
---@param parent table
---@param given table
---@return table game
function words.extend(parent, given)
  local new, old = given.rename or {}, {}
  for old_name, new_name in pairs(new) do old[new_name] = old_name end
  local game = copy(parent)
  game.name, game.players = given.name or parent.name, rename(parent.players, new, old)
  game.params = rename_keys(parent.params or {}, new)
  for name, param in pairs(given.params or {}) do game.params[name] = param end
  if type(parent.board) == "function" then game.board = rename_function(parent.board, new, old) end
  game.board = given.board or game.board

  function game.rules(graph, p)
    local rules = copy(parent.rules(graph, rename_keys(p, old)))
    for _, key in ipairs { "pieces", "turns", "endings", "endless", "seen", "illegal" } do
      rules[key] = rename(rules[key], new, old)
    end
    if not given.amend then return rules end
    if not rules.pieces.kind then setmetatable(rules.pieces, { __index = piece_named }) end
    return given.amend(rules, graph, p) or rules
  end
  return game
end

return words
