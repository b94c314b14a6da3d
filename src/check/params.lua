-- Checks a proof's parameters against what its ruleset declares.
local json = require "check.json"
local tables = require "check.tables"
local word = require("check.text").word

local params = {}

local function is_label(value) return type(value) == "string" or type(value) == "number" end

---For each kind of parameter: whether it may have a value, and what it may have, in words.
---@type table<string, fun(value: any, param: table): boolean, string>
local accepts = {}

function accepts.vertex(value) return is_label(value), "a vertex" end

function accepts.vertices(value) return json.is_list(value, is_label), "a list of vertices" end

function accepts.boolean(value) return type(value) == "boolean", "true or false" end

function accepts.choice(value, param)
  return tables.has(param.choices, value), "one of " .. table.concat(param.choices, ", ")
end

function accepts.integer(value, param)
  local min, max = param.min, param.max
  return type(value) == "number" and value >= (min or value) and value <= (max or value),
    "an integer" .. (min and " from " .. min or "") .. (max and " up to " .. max or "")
end

---Raises an error unless each declared parameter, and no other, has a value that it may have.
---Only Game.new can tell whether a vertex is in the graph.
---@param given table
---@param declared table<string, table>
function params.check(given, declared)
  tables.expect_keys("params", given, declared)
  for _, name in ipairs(tables.sorted_keys(declared)) do
    local param = declared[name]
    local accept = tables.expect(accepts[param.kind], "%s is not a parameter", name)
    local is_valid, wanted = accept(given[name], param)
    tables.expect(given[name] ~= nil, "params lacks %s", name)
    tables.expect(is_valid, "the parameter %s must be %s", name, wanted)
  end
end

---@param name string
---@return string text such as "cops=2" or "traps=1,5"
function params.setting(name, value)
  local items = {}
  for i, item in ipairs(type(value) == "table" and value or { value }) do items[i] = word(item) end
  return word(name) .. "=" .. table.concat(items, ",")
end

return params
