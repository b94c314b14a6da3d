-- Values as text. Whoever wrote a proof chose its names, so none is printed as it stands.
local text = {}

---In UTF-8, the characters that move the cursor, start a line, reorder text or have no width.
---A graph's digest depends on this list.
local INVISIBLE = {
  "[\0-\8\10-\31\127]",
  "\194[\128-\159]", -- U+0080 to U+009F
  "\216\156", -- U+061C
  "\226\128[\139-\143\168-\174]", -- U+200B to U+200F, and U+2028 to U+202E
  "\226\129[\160-\175]", -- U+2060 to U+206F
  "\239\187\191", -- U+FEFF
}

local function escape(bytes)
  return (bytes:gsub(".", function(byte) return ("\\%03d"):format(byte:byte()) end))
end

---@param line string
---@return string line with an escape, such as \010, for each byte of an invisible character
function text.visible(line)
  if not utf8.len(line) then line = line:gsub("[\128-\255]", escape) end
  for _, pattern in ipairs(INVISIBLE) do line = line:gsub(pattern, escape) end
  return line
end

---@param name string
---@return string
function text.quote(name)
  return '"' .. text.visible((name:gsub('["\\]', "\\%0"):gsub("\t", escape))) .. '"'
end

---A name in quotes, unless it is one plain word.
---@param name string|integer|boolean
---@return string
function text.word(name)
  name = tostring(name)
  return name:find "^[%w_.-]+$" and name or text.quote(name)
end

---@param count integer
---@param one string
---@param many string
---@return string
function text.quantity(count, one, many) return count .. " " .. (count == 1 and one or many) end

---A text that is the same only for equal values of a ruleset. Flags equal the list of those raised.
---@return string
function text.spell(value)
  if getmetatable(value) == "userdata" then
    return value.list and text.spell(value:list()) or tostring(value)
  end
  if type(value) == "function" then return "function" end
  if type(value) == "number" then value = math.tointeger(value) or value end
  if type(value) ~= "table" then return ("%q"):format(value) end
  local entries = {}
  for key, item in next, value do
    entries[#entries + 1] = text.spell(key) .. "=" .. text.spell(item)
  end
  table.sort(entries)
  return "{" .. table.concat(entries, ",") .. "}"
end

return text
