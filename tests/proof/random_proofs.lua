-- random_proofs.lua GENERATOR FIRST LAST: has the engine prove a random ruleset for each seed. The
-- checker must accept the proof, and reject it once it lacks a line or claims too much.
package.path = "tests/rules/?.lua;src/?.lua"
local check = require "check.proof"
local generate = require(arg[1])

local path = os.getenv "SCRATCH" .. "/random.lua"

local function is_accepted(lines)
  local i = 0
  return check { read = function()
    i = i + 1
    return lines[i]
  end }
end

local function edited(lines, edit)
  local copy = {}
  for i, line in ipairs(lines) do copy[#copy + 1] = edit(line, i) or nil end
  return copy
end

local function with_claim(lines, claim)
  return edited(lines, function(line, i)
    return i == 1 and line:gsub('"claim": %b{}', '"claim": ' .. claim, 1) or line
  end)
end

---Each of these is false, since the engine's claim is the best there is.
local function false_proofs(lines, source)
  local claim, proofs = lines[1]:match '"claim": (%b{})', {}
  for _, winner in ipairs { "red", "blue" } do
    local strategy, is_kept = ('{"strategy":"%s"}'):format(winner), true
    local hides = source:find(('player = "%s"[^\n]*hidden = true'):format(winner))
    if hides and not claim:find(winner) and not claim:find "draw" then
      local claimed = with_claim(lines, ('{"winner": "%s"}'):format(winner))
      local family = ('{"family":"%s"}'):format(winner)
      proofs["an escape"] = edited(claimed, function(line)
        return (line:gsub('"version": 1', '"version": 2'):gsub('^{"strategy".*', family)
          :gsub(',"move":%b{}', ""):gsub('"rank":%d+', '"rank":99,"left":99'))
      end)
    elseif not claim:find(winner) then
      local claimed = with_claim(lines, ('{"winner": "%s"}'):format(winner))
      proofs["a win for " .. winner] = edited(claimed, function(line)
        if line:find '^{"strategy"' or line:find '^{"family"' then
          is_kept = line == strategy or not claim:find "draw"
          return is_kept and strategy
        end
        return (is_kept or line:find '^{"end"') and line
      end)
    end
  end
  local bound, value = claim:match '"(%a+)": (%d+)'
  if bound and value ~= "0" then
    local tighter = with_claim(lines, (claim:gsub("%d+", math.tointeger(value - 1))))
    local key = bound == "cost" and '"cost":' or '"rank":'
    proofs["a tighter claim"] = tighter
    proofs["tighter promises"] = edited(tighter, function(line)
      return (line:gsub(key .. "(%d+)", function(n) return key .. math.max(n - 1, 0) end))
    end)
  end
  return proofs
end

---Leaves out every line for one position of the last strategy.
local function without_a_position(lines)
  local first = #lines
  while lines[first - 1]:find '^{"at"' do first = first - 1 end
  -- Another line of a family may cover the position.
  if first == #lines or lines[first - 1]:find '^{"family"' then return nil end
  local position = lines[#lines - 1]:match '^{"at":%b{}'
  return edited(lines, function(line, i)
    return (i < first or line:sub(1, #position) ~= position) and line
  end)
end

local proved, moves = 0, 0
for seed = tonumber(arg[2]), tonumber(arg[3]) do
  local source = generate(seed)
  assert(io.open(path, "w")):write(source):close()
  local engine, lines = assert(io.popen(("engine '%s' --proof - 2>/dev/null"):format(path))), {}
  for line in engine:lines() do lines[#lines + 1] = line end
  local is_written, _, status = engine:close()
  if is_written and lines[1]:find '^{"format": "pursuit%-solution"' then
    local command = "engine '%s' --proof - 2>/dev/null | check-proof - >/dev/null"
    assert(os.execute(command:format(path)), seed)
  elseif is_written then
    local report, problem = is_accepted(lines)
    assert(report, ("seed %d: %s\n%s"):format(seed, problem, source))
    local wrong = false_proofs(lines, source)
    wrong["a missing line"] = without_a_position(lines)
    for name, proof in pairs(wrong) do
      assert(not is_accepted(proof), ("seed %d: %s is accepted\n%s"):format(seed, name, source))
    end
    proved, moves = proved + 1, moves + #lines - 3
  else
    -- The rules allow no start, or fail where play goes.
    assert(#lines == 0 and status <= 2, ("seed %d: the engine ends with %d"):format(seed, status))
  end
end
print(("%d proofs with %d moves"):format(proved, moves))
