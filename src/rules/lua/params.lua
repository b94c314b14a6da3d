-- Parameters: how a ruleset declares them, and how a game gets their values.
local check = require "check"
local host = require "host"

local params = { words = {} }

local function in_range(param, value)
  return value and value >= param.min and value <= param.max and value or nil
end

---Splits at commas. A label that holds a comma is quoted as in CSV.
---@param text string
---@return string[]
local function split_labels(text)
  local labels, item, quoted = {}, "", false
  for piece in (text .. ","):gmatch "([^,]*)," do
    item = quoted and item .. "," .. piece or piece
    quoted = item:find '^%s*"' ~= nil and select(2, item:gsub('"', "")) % 2 == 1
    local label = not quoted and item:match "^%s*(.*%S)"
    local inside = label and label:match '^"(.*)"$'
    if label then labels[#labels + 1] = inside and inside:gsub('""', '"') or label end
  end
  if quoted then labels[#labels + 1] = item end
  return labels
end

---A value as a setting would give it.
---@return string
local function to_setting(value)
  if type(value) ~= "table" then return tostring(value) end
  local items = {}
  for i, label in ipairs(value) do
    local item = tostring(label)
    local is_plain = not (item:find '^["%s]' or item:find "," or item:find "%s$")
    items[i] = is_plain and item or '"' .. item:gsub('"', '""') .. '"'
  end
  return table.concat(items, ",")
end

---For each kind: its options; `accept`, which checks a default; `parse`, which reads a setting or
---gives nil; and `expected`, which says what would have been read.
local KINDS = {
  vertex = {
    options = { mark = true },
    accept = function(site, _, value) return check.label(site, "default", value) end,
    parse = function(_, text) return text ~= "" and text or nil end,
    expected = function() return "a vertex" end,
  },
  vertices = {
    options = { mark = true },
    accept = function(site, _, value)
      local labels = check.list(site, "default", value)
      for i, item in ipairs(labels) do labels[i] = check.label(site, "default", item) end
      return labels
    end,
    parse = function(_, text) return split_labels(text) end,
  },
  integer = {
    options = { min = true, max = true },
    accept = function(site, param, value)
      return in_range(param, check.integer(site, "default", value))
    end,
    parse = function(param, text)
      local number = text:find "^[-+]?%d+$" and tonumber(text)
      return math.type(number or 0.5) == "integer" and in_range(param, number) or nil
    end,
    expected = function(param)
      local from = param.min > math.mininteger and " from " .. param.min or ""
      return "an integer" .. from .. (param.max < math.maxinteger and " up to " .. param.max or "")
    end,
  },
  boolean = {
    options = {},
    accept = function(site, _, value) return check.type(site, "default", value, "boolean") end,
    parse = function(_, text) return ({ ["true"] = true, ["false"] = false })[text] end,
    expected = function() return "true or false" end,
  },
  choice = {
    options = {},
    accept = function(_, param, value) return param.allowed[value] and value end,
    parse = function(param, text) return param.allowed[text] and text end,
    expected = function(param) return "one of " .. table.concat(param.choices, ", ") end,
  },
}

---Gives `param` a checked default.
---@param site Site
function params.set_default(site, param, value)
  local kind = KINDS[param.kind]
  param.default = kind.accept(site, param, value)
  if param.default == nil then check.mismatch(site, "default", value, kind.expected(param)) end
end

local function declare_choices(site, param, choices)
  param.choices, param.allowed = check.list(site, "P.choice", choices), {}
  if #param.choices == 0 then check.fail(site, nil, "P.choice needs a list of words") end
  for _, choice in ipairs(param.choices) do
    param.allowed[check.name(site, "a choice", choice)] = true
  end
  return param.choices[1]
end

for name, kind in next, KINDS do
  params.words[name] = function(site, default, help, options)
    options = check.keys(site, "the options of P." .. name, options or {}, kind.options)
    local param = check.node(name, site, {
      kind = name,
      help = check.text(site, "help", help) or "",
      mark = check.optional(site, "mark", options.mark, "string"),
      min = check.integer(site, "min", options.min or math.mininteger),
      max = check.integer(site, "max", options.max or math.maxinteger),
    })
    if param.mark and not param.mark:find "^%g$" then
      check.mismatch(site, "mark", param.mark, "one letter")
    end
    if name == "choice" then default = declare_choices(site, param, default) end
    if default ~= nil then params.set_default(site, param, default) end
    return param
  end
end

---Checks the `params` of a game, and adds copies of them to `into`.
---@param site Site
function params.declare(site, declared, into)
  for _, name in ipairs(check.names(check.optional(site, "params", declared, "table") or {})) do
    check.name(site, "a parameter's name", name)
    if not KINDS[check.kind(declared[name])] then
      check.mismatch(site, name, declared[name], "a parameter such as P.vertex or P.integer")
    end
    into[name] = check.copy(declared[name])
  end
  return into
end

---The parameters in name order, as the host lists them.
function params.describe(declared)
  local list = {}
  for i, name in ipairs(check.names(declared)) do
    local param = check.copy(declared[name])
    local default = declared[name].default
    if default ~= nil then param.default = to_setting(default) end
    param.name, list[i] = name, param
  end
  return list
end

---Reads NAME=VALUE settings into `values`.
---@param settings string[]
---@param complain fun(message: string)
local function apply(declared, settings, values, complain)
  for _, setting in ipairs(settings) do
    local name, text = setting:match "^([^=]*)=(.*)$"
    if not name then complain(("expected NAME=VALUE, not '%s'"):format(setting)) end
    local param = declared[name]
    if not param then
      complain(("unknown parameter '%s'; %s"):format(name, check.choices(declared)))
    end
    local kind = KINDS[param.kind]
    values[name] = kind.parse(param, text)
    if values[name] == nil then
      complain(("%s must be %s, not '%s'"):format(name, kind.expected(param), text))
    end
  end
end

local function is_spatial(param) return param.kind == "vertex" or param.kind == "vertices" end

local function misuse(message) host.fail("usage", message) end

local function fail_in(graph, message) host.fail("input", host.source(graph) .. ": " .. message) end

---The first stage, which a board may depend on: every value but the vertices that were not given.
---@param graph userdata?
---@param settings string[]
function params.resolve(declared, graph, settings)
  local values = {}
  local from_record = graph and host.settings(graph, declared) or {}
  apply(declared, from_record, values, function(message) fail_in(graph, message) end)
  apply(declared, settings, values, misuse)
  for _, name in ipairs(check.names(declared)) do
    local param = declared[name]
    if values[name] == nil and not is_spatial(param) then
      if param.default == nil then misuse(("give a value with -p %s=VALUE"):format(name)) end
      values[name] = param.default
    end
  end
  return check.strict(values, "parameter")
end

local function fail_missing(declared, graph, name, cause)
  local options, size = {}, host.size(graph)
  for _, other in ipairs(check.names(declared)) do
    if is_spatial(declared[other]) then options[#options + 1] = "-p " .. other .. "=V" end
  end
  local missing = size < #options and "is missing, as the input is too small" or "is missing"
  fail_in(graph, ("the %s %s: %s. Choose vertices with %s"):format(
    name, missing, cause, table.concat(options, " ")))
end

local function unset_labels(declared, graph, name)
  local param = declared[name]
  local marked = param.mark and host.marked(graph, param.mark) or {}
  if #marked > 1 and param.kind == "vertex" then
    fail_in(graph, ("the map has %d cells marked %s, but %s is one vertex"):format(
      #marked, param.mark, name))
  end
  if #marked > 0 then return marked end
  if param.default == nil then
    fail_missing(declared, graph, name,
      param.mark and "no cell is marked " .. param.mark or "it has no default")
  end
  return param.default
end

---The second stage: turns each vertex parameter into labels of the graph.
---@param graph userdata
---@param find fun(label: any): integer?, string?
function params.locate(declared, graph, values, find)
  for _, name in ipairs(check.names(declared)) do
    if is_spatial(declared[name]) then
      local given, labels = rawget(values, name) or unset_labels(declared, graph, name), {}
      for i, item in ipairs(type(given) == "table" and given or { given }) do
        local vertex, cause = find(item)
        if not vertex then fail_missing(declared, graph, name, cause) end
        labels[i] = host.label(graph, vertex)
      end
      values[name] = declared[name].kind == "vertex" and labels[1] or labels
    end
  end
end

---The values in name order, as settings would give them.
---@return { text: string }[]
function params.to_settings(declared, values)
  local list = {}
  for i, name in ipairs(check.names(declared)) do list[i] = { text = to_setting(values[name]) } end
  return list
end

return params
