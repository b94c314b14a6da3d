-- Finds and runs ruleset files, and gives them `require` and `P`.
local check = require "check"
local definition = require "definition"
local environment = require "environment"
local host = require "host"
local params = require "params"
local vocabulary = require "vocabulary"

local loader = {}


local P = { off = require "off" }
local results = {} -- what each file returned
local running = {} -- the files that are being loaded
local is_bundled = {}

---All that a ruleset's code can change lies within reach of these, and of its functions.
loader.reachable = { environment, P, results, getmetatable "" }

---A bundled file's name in messages must differ from that of any file on disk.
local function find_bundled(name)
  local stem = name:gsub("%.lua$", "")
  local text = host.bundled(stem)
  if not text then return nil end
  local file = "<bundled>/" .. stem .. ".lua"
  is_bundled[file] = true
  return file, text
end

local function find_file(path)
  local text = not running[path] and host.read(path)
  if text then return path, (text:gsub("^\u{FEFF}", ""):gsub("^#!", "--")) end
end

local function with_suffix(name) return name:find "%.lua$" and name or name .. ".lua" end

local function run(file, text)
  if results[file] == nil then
    check.sources[file] = text
    host.note_run(file, text)
    local chunk, problem = load(text, "@" .. file, "t", environment)
    if problem == "not enough memory" then error(problem, 0) end -- Lua raises this as such
    if not chunk then
      -- Lua shortens a long file name in its own messages.
      local line, cause = tostring(problem):match ":(%d+): (.*)$"
      host.fail("input", ("%s:%s: %s"):format(file, line or 1, cause or problem))
    end
    running[file] = true
    local result = chunk --[[@as function]]()
    running[file] = nil
    results[file] = result == nil or result
  end
  return results[file]
end

local function bundled_names() return table.concat(host.bundled_names(), ", ") end

---Runs the file `name` beside the caller's, or else the bundled ruleset.
---@param site string
local function import(site, name)
  if name == "pursuit" then return P end
  if type(name) ~= "string" or not name:gsub("^%./", ""):find "^[^/%c]+$" then
    check.mismatch(site, "the name to load", name, "a bundled ruleset or a file in this folder")
  end
  local caller = site:match "^(.*):%d+$"
  local path = (caller:match "^.*/" or "") .. with_suffix(name:gsub("^%./", ""))
  local file, text
  if not is_bundled[caller] then file, text = find_file(path) end
  if not file then file, text = find_bundled(name) end
  if running[file or path] then check.fail(site, nil, "'%s' is loaded by itself", name) end
  if not file then
    check.fail(site, nil, "there is no %s, and no bundled ruleset '%s'; those are %s", path, name,
      bundled_names())
  end
  return run(file, text)
end

local function extend(site, parent, given)
  local game = type(parent) == "string" and import(site, parent) or parent
  if check.kind(game) ~= "game" then check.mismatch(site, "the parent", parent, "a ruleset") end
  return require "variant"(site, game, given)
end

local function grid(...) return require "grid"(...) end

local others = { game = definition.game, extend = extend, grid = grid }
for _, words in ipairs { vocabulary, params.words, others } do
  for name, word in next, words do P[name] = host.located(word) end
end
check.strict(P, "word of P")
environment.require = host.located(import)

---A bare name means the bundled ruleset, if there is one; a name with ".lua" means the file.
---@param name string
function loader.load(name)
  local file, text
  if with_suffix(name) ~= name then file, text = find_bundled(name) end
  if not file then file, text = find_file(with_suffix(name)) end
  if not file then file, text = find_bundled(name) end
  if not file then file, text = find_file(name) end
  if not file then
    host.fail("input", ("%s: no such ruleset file; the bundled rulesets are %s"):format(name,
      bundled_names()))
  end
  local game = run(file, text)
  if check.kind(game) ~= "game" then
    local _, breaks = check.sources[file]:sub(1, -2):gsub("\n", "")
    check.fail(file .. ":" .. breaks + 1, nil, "a ruleset must return P.game or P.extend")
  end
  return game, params.describe(game.params)
end

return loader
