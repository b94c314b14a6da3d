-- Checks on what a ruleset hands us, and errors that point at the line to mend.
local host = require "host"

local check = {}

---"FILE:LINE", or a chain { newer, older } for something that a variant may have amended.
---@alias Site string|table

---Where the thing was first written.
---@param site Site
---@return string
function check.origin(site)
  while type(site) == "table" do site = site[2] end
  return site
end

---The text of each file loaded, by its name in messages.
---@type table<string, string>
check.sources = {}

---Lua records no line for a table's entries, so look for the word in the text from `site` on.
---@param site Site
---@param word string
---@return string?
local function search(site, word)
  if type(site) == "table" then return search(site[1], word) or search(site[2], word) end
  local file, first = site:match "^(.*):(%d+)$"
  local escaped = word:gsub("%p", "%%%0")
  local as_key, as_text = "%f[%w_]" .. escaped .. "%s*=%f[^=]", "[\"']" .. escaped .. "[\"']"
  local number = 0
  for line in (check.sources[file] or ""):gmatch "[^\n]*" do
    number = number + 1
    local code = number >= tonumber(first) and not line:find "^%s*%-%-"
    if code and (line:find(as_key) or line:find(as_text)) then return file .. ":" .. number end
  end
end

---The line, from `site` on, that has `word` as a key or a string; failing that, the origin.
---@param site Site
---@param word any
---@return string
function check.locate(site, word)
  return type(word) == "string" and search(site, word) or check.origin(site)
end

---Ends the call with an error at the line that check.locate gives.
---@param site Site
---@param word any
---@param format string
function check.fail(site, word, format, ...)
  host.fail("input", check.locate(site, word) .. ": " .. format:format(...))
end

---Ends the call because a stated size is exceeded.
---@param site Site
---@param format string
function check.exceed(site, format, ...)
  host.fail("limit", check.origin(site) .. ": " .. format:format(...))
end

---Tags a table as made by a word of the vocabulary.
---@param kind string
---@param site Site
---@param fields table
function check.node(kind, site, fields)
  return setmetatable(fields, { kind = kind, site = site })
end

---@return string? kind
---@return Site site
function check.kind(value)
  local meta = type(value) == "table" and getmetatable(value)
  if type(meta) ~= "table" then return nil, "" end
  return meta.kind, meta.site
end

---A value as a message shows it.
---@return string
function check.show(value)
  local kind = check.kind(value)
  if kind then return "P." .. kind end
  if type(value) == "string" then return "'" .. value .. "'" end
  if type(value) == "table" or type(value) == "function" then return "a " .. type(value) end
  return tostring(value)
end

---@param map table
---@return string[]
function check.names(map)
  local names = {}
  for name in next, map do names[#names + 1] = tostring(name) end
  table.sort(names)
  return names
end

---@param map table
---@return string
function check.choices(map)
  if next(map) == nil then return "there are none" end
  return "choose from " .. table.concat(check.names(map), ", ")
end

---@param words string separated by spaces
---@return table<string, true>
function check.set(words)
  local set = {}
  for word in words:gmatch "%S+" do set[word] = true end
  return set
end

---Looks a name up, or lists the valid ones.
---@param site Site
---@param what string
---@param map table
---@param key string? the key that held the name, to point at if the name is not a string
---@return any
function check.known(site, what, name, map, key)
  local found = map[name]
  if found ~= nil then return found end
  if type(name) == "string" then
    check.fail(site, name, "unknown %s '%s'; %s", what, name, check.choices(map))
  end
  check.fail(site, key, "expected a %s, not %s; %s", what, check.show(name), check.choices(map))
end

---@param site Site
---@param key string the word to point at, and to call the value by
---@param wanted string
function check.mismatch(site, key, value, wanted)
  check.fail(site, value ~= nil and key, "%s must be %s, not %s", key, wanted, check.show(value))
end

---@param site Site
---@param key string
---@param wanted string a Lua type
function check.type(site, key, value, wanted)
  if type(value) ~= wanted then check.mismatch(site, key, value, "a " .. wanted) end
  return value
end

---As check.type, but the value may be missing.
function check.optional(site, key, value, wanted)
  if value ~= nil then return check.type(site, key, value, wanted) end
end

---@param site Site
---@param key string
---@param least integer?
---@return integer
function check.integer(site, key, value, least)
  local integer = type(value) == "number" and math.tointeger(value)
  if not integer or (least and integer < least) then
    check.mismatch(site, key, value, least and "an integer of at least " .. least or "an integer")
  end
  return integer --[[@as integer]]
end

---What could be a vertex's label.
---@param site Site
---@param key string
---@return integer|string
function check.label(site, key, value)
  local label = type(value) == "number" and math.tointeger(value) or value
  if type(label) ~= "string" and math.type(label) ~= "integer" then
    check.fail(site, key, "expected a vertex in %s, not %s", key, check.show(value))
  end
  return label
end

---Text that is fit to print, or nil.
---@param site Site
---@param key string
---@return string?
function check.text(site, key, value)
  if check.optional(site, key, value, "string") and (value:find "%c" or not utf8.len(value)) then
    check.fail(site, key, "%s must be one line of UTF-8 text", key)
  end
  return value
end

---A name that can be typed in a setting such as NAME=VALUE.
---@param site Site
---@param what string
---@return string
function check.name(site, what, value)
  if type(value) ~= "string" or not value:find "^[^%s%c=,]+$" or not utf8.len(value) then
    check.mismatch(site, what, value, "a word without spaces, commas or '='")
  end
  return value
end

---@param site Site
---@param what string
---@param valid table<string, true>
---@param named boolean? whether entry 1 holds a name
function check.keys(site, what, value, valid, named)
  check.type(site, what, value, "table")
  local unknown = {}
  for key in next, value do
    if not valid[key] and not (named and key == 1) then unknown[tostring(key)] = true end
  end
  if next(unknown) == nil then return value end
  local key = check.names(unknown)[1]
  check.fail(site, key, "unknown key '%s' in %s; %s", key, what, check.choices(valid))
end

---The items of a list in order, less any nil or false. Anything but a plain table is a list of one.
---@param site Site
---@param key string
---@return any[]
function check.list(site, key, value)
  if type(value) ~= "table" or check.kind(value) then return { value } end
  local indices, items, in_order = {}, {}, true
  for index, item in next, value do
    if math.type(index) ~= "integer" then
      check.fail(site, key, "%s must be a list, without named keys", key)
    end
    if item then
      local count = #items + 1
      indices[count], items[count], in_order = index, item, in_order and index == count
    end
  end
  if in_order then return items end
  table.sort(indices)
  for i, index in ipairs(indices) do items[i] = value[index] end
  return items
end

---Makes reading a missing key an error, which the host places at the ruleset's line.
---@param map table
---@param what string
function check.strict(map, what)
  return setmetatable(map, {
    __index = function(_, key)
      error(("unknown %s %s; %s"):format(what, check.show(key), check.choices(map)), 0)
    end,
  })
end

---For a wrapper, the ruleset's function within it.
---@type table<function, function>
check.wrapped = setmetatable({}, { __mode = "k" })

---@param fn function
---@return string site
---@return integer arguments
function check.defined(fn)
  while check.wrapped[fn] do fn = check.wrapped[fn] end
  local info = debug.getinfo(fn, "Su")
  return info.source:sub(2) .. ":" .. info.linedefined, info.nparams
end

---@generic T: table
---@param map T
---@return T
function check.copy(map)
  local copy = {}
  for key, value in next, map do copy[key] = value end
  return copy
end

return check
