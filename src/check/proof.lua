-- Reads a file of proofs, and checks each of them.
local Family = require "check.family"
local Run = require "check.run"
local Saved = require "check.saved"
local Statement = require "check.statement"
local Strategy = require "check.strategy"
local check_region = require "check.region"
local describe = require "check.describe"
local json = require "check.json"
local quantity = require("check.text").quantity
local tables = require "check.tables"

local append, expect = tables.append, tables.expect

---@class ProofReader
---@field input file*
---@field text string the last line read
---@field number integer its number
---@field blamed integer the line that an error is now about
local Reader = {}
Reader.__index = Reader

---@return table? line nil at the end of the file
function Reader:read()
  local text
  repeat
    local problem
    text, problem = self.input:read "l"
    expect(not problem, "%s", problem)
    if not text then return nil end
    self.number = self.number + 1
    text = self.number == 1 and text:gsub("^\u{FEFF}", "") or text
  until text:find "%S"
  self.text, self.blamed = text, self.number
  local is_read, line = pcall(json.decode, text)
  local is_cut = not is_read and text:find "^{" and not self.input:read "l"
  expect(is_read, "%s%s", line, is_cut and "; the file may be truncated" or "")
  return line
end

function Reader:read_more()
  return expect(self:read(), "the file is truncated: it stops before the end of the proof")
end

---Takes in all of a saved solution, but only the first line of a strategy.
---@param line table
---@return Statement
---@return SavedSolution?
function Reader:read_statement(line)
  if line.format == "pursuit-solution" then
    local saved = Saved.read(self.input, self.text)
    return Statement.read(saved.header), saved
  end
  expect(line.format == "pursuit-proof", "this is not the first line of a proof")
  expect(line.version == 1 or line.version == 2,
    "this checker reads versions 1 and 2 of the format, not %s", line.version)
  return Statement.read(line), nil
end

---Reads and checks all that follows a proof's first line.
---@param statement Statement
---@return string checked how much, in words
---@return boolean more whether another proof must follow
function Reader:check_strategies(statement)
  local first, strategies, counts = self.number, {}, {}
  local line, hidden = self:read_more(), statement.game.hidden
  for i, player in ipairs(statement.provers) do
    local hides = hidden and hidden.player == player
    local kind = hides and "family" or "strategy"
    expect(not hides or statement.header.version > 1,
      "with a hidden piece, only the seeker's win has a proof in version 1")
    expect(line[kind] == player, "the claim needs a %s for %s here", kind, player)
    tables.expect_keys("the line", line, { [kind] = true })
    strategies[i] = (hides and Family or Strategy).new(statement.arena, player, statement.claim)
    line = self:read_more()
    while not line.strategy and not line.family and not line["end"] do
      strategies[i]:add(line, self.text, self.number)
      line = self:read_more()
    end
    counts[kind] = (counts[kind] or 0) + #strategies[i].lines
  end
  expect(line["end"] == true, "the proof should end here")
  tables.expect_keys("the line", line, tables.set "end more")
  for _, strategy in ipairs(strategies) do
    strategy:check(function(number) self.blamed = number or first end)
  end
  local words = { counts.strategy and quantity(counts.strategy, "move", "moves") }
  words[#words + 1] = counts.family and quantity(counts.family, "set", "sets")
  return table.concat(words, " and "), line.more == true
end

---Checks a proof, and all that `"more": true` joins to it.
---@param header table? its first line
---@param report string[]
function Reader:check_run(header, report)
  local run, graph
  while header do
    local statement, saved = self:read_statement(header)
    local checked, more
    if saved then
      checked = quantity(check_region(statement, saved), "position", "positions")
      more = saved.summary.more == true
    else
      checked, more = self:check_strategies(statement)
    end
    statement:confirm_answers()
    if run then
      run:add(statement)
    else
      run = Run.new(statement)
      append(report, describe.rules(statement))
    end
    local previous = graph
    graph = describe.graph(statement)
    if graph ~= previous then report[#report + 1] = graph end
    append(report, { describe.game(statement), ("proved: %s (%s checked)"):format(
      describe.claim(statement), checked) })
    header = more and self:read_more() or nil
  end
  for _, line in ipairs(run:conclusions()) do report[#report + 1] = "proved: " .. line end
end

function Reader:check_all(report)
  self:check_run(expect(self:read(), "the file is empty"), report)
  for header in self.read, self do
    report[#report + 1] = "--- a separate result, which proves nothing together with those above"
    self:check_run(header, report)
  end
end

function Reader:show_all(report)
  local line = expect(self:read(), "the file is empty")
  while line do
    if line.format or #report == 0 then
      append(report, describe.in_full((self:read_statement(line))))
    end
    line = self:read()
  end
end

---@param input file*
---@param show boolean? whether to spell out what is claimed, and check nothing
---@return string[]? report nil unless the whole file is good
---@return string? problem as "LINE: CAUSE"
return function(input, show)
  local reader = setmetatable({ input = input, number = 0, blamed = 1 }, Reader)
  local report = {}
  local is_good, problem = pcall(show and reader.show_all or reader.check_all, reader, report)
  if is_good then return report end
  return nil, reader.blamed .. ": " .. (type(problem) == "string" and problem or "the rules failed")
end
