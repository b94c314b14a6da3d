-- Flags. A position holds the sorted list of those that are raised, and a ruleset sees an object.
local tables = require "check.tables"

local flags = {}

local methods = {}
local Flags = { __index = methods, __metatable = "userdata" }

local function to_set(list)
  local set = {}
  for _, flag in next, list do set[math.tointeger(tonumber(flag))] = true end
  return set
end

---@param list integer[]
---@return table
function flags.object(list) return setmetatable({ raised = to_set(list) }, Flags) end

local function changed(object, flag, value)
  local raised = tables.copy(object.raised)
  raised[flag] = value
  return setmetatable({ raised = raised }, Flags)
end

function methods:has(flag) return self.raised[tonumber(flag)] == true end

function methods:with(flag) return changed(self, tonumber(flag), true) end

function methods:without(flag) return changed(self, tonumber(flag), nil) end

function methods:list() return tables.sorted_keys(self.raised) end

function Flags:__len() return #methods.list(self) end

function Flags:__tostring() return "{" .. table.concat(methods.list(self), ", ") .. "}" end

function Flags:__eq(other) return tostring(self) == tostring(other) end

---The sorted list for an object, or for a list in any order.
---@param size integer
---@return integer[]
function flags.read(value, size)
  local list = tables.sorted_keys(rawget(value, "raised") or to_set(value))
  for _, flag in ipairs(list) do
    tables.expect(math.type(flag) == "integer" and flag >= 1 and flag <= size, "no flag %s", flag)
  end
  return list
end

---`old` with every change that either `a` or `b` makes to it.
---@param old integer[]
---@param a integer[]
---@param b integer[]
---@return integer[]
function flags.merge(old, a, b)
  local was, merged, in_b = to_set(old), to_set(a), to_set(b)
  for flag in pairs(in_b) do merged[flag] = not was[flag] or merged[flag] end
  for flag in pairs(was) do merged[flag] = in_b[flag] and merged[flag] end
  return tables.sorted_keys(merged)
end

return flags
