-- Reads the JSON that proofs use, in which every number is an integer.
local json = { null = setmetatable({}, { __tostring = function() return "null" end }) }

local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
for char in ([["\/]]):gmatch "." do ESCAPES[char] = char end
local WORDS = { ["true"] = true, ["false"] = false, null = json.null }

local function fail(at) error(("not valid JSON at column %d"):format(at), 0) end

---Reads what follows a backslash. Like each reader here, it also returns where it stopped.
local function read_escape(text, at)
  local high, low = text:match("^u([dD][89abAB]%x%x)\\u([dD][c-fC-F]%x%x)", at)
  if high then
    local offset = tonumber(high, 16) % 1024 * 1024 + tonumber(low, 16) % 1024
    return utf8.char(0x10000 + offset), at + 11
  end
  local code = text:match("^u(%x%x%x%x)", at)
  if code then return utf8.char(tonumber(code, 16)), at + 5 end
  return ESCAPES[text:sub(at, at)] or fail(at), at + 1
end

local function read_string(text, at)
  local parts = {}
  while true do
    local plain, stop, after = text:match('^([^"\\]*)(.)()', at)
    if not plain then fail(#text + 1) end
    if stop == '"' then return #parts == 0 and plain or table.concat(parts) .. plain, after end
    parts[#parts + 1] = plain
    parts[#parts + 1], at = read_escape(text, after)
  end
end

local read_value

local function read_members(text, at, closer)
  local members, empty = {}, text:match("^%s*%" .. closer .. "()", at)
  if empty then return members, empty end
  while true do
    local key = #members + 1 ---@type integer|string
    if closer == "}" then
      key, at = read_string(text, text:match('^%s*"()', at) or fail(at))
      at = members[key] == nil and text:match("^%s*:()", at) or fail(at)
    end
    members[key], at = read_value(text, at)
    local separator, after = text:match("^%s*(.?)()", at)
    if separator == closer then return members, after end
    at = separator == "," and after or fail(at)
  end
end

function read_value(text, at)
  local first, after = text:match("^%s*(.?)()", at)
  if first == '"' then return read_string(text, after) end
  if first == "{" then return read_members(text, after, "}") end
  if first == "[" then return read_members(text, after, "]") end
  local word, stop = text:match("^%s*(-?%w*)()", at)
  if WORDS[word] ~= nil then return WORDS[word], stop end
  local number = word:find "^-?%d+$" and tonumber(word)
  return math.type(number or 0.5) == "integer" and number or fail(at), stop
end

---Raises an error unless the text is one JSON object, and no object in it repeats a key.
---@param text string
---@return table
function json.decode(text)
  local object, at = read_members(text, text:match "^%s*{()" or fail(1), "}")
  if text:find("%S", at) then fail(at) end
  return object
end

---@param is_item (fun(item: any): any)? a test that each item must pass
---@return boolean
function json.is_list(value, is_item)
  if type(value) ~= "table" or value == json.null then return false end
  for key, item in pairs(value) do
    if type(key) == "string" or is_item and not is_item(item) then return false end
  end
  return true
end

return json
