-- Reads a file of proofs, and checks each of them.
local Run = require "check.run"
local Statement = require "check.statement"
local Strategy = require "check.strategy"
local describe = require "check.describe"
local json = require "check.json"
local quantity = require("check.text").quantity
local tables = require "check.tables"

local append, expect = tables.append, tables.expect

---@class ProofReader
---@field next_text fun(): string?
---@field text string the last line read
---@field number integer its number
---@field blamed integer the line that an error is now about
local Reader = {}
Reader.__index = Reader

---@return table? line nil at the end of the file
function Reader:read()
  local text
  repeat
    text = self.next_text()
    if not text then return nil end
    self.number = self.number + 1
    text = self.number == 1 and text:gsub("^\u{FEFF}", "") or text
  until text:find "%S"
  self.text, self.blamed = text, self.number
  local is_read, line = pcall(json.decode, text)
  local is_cut = not is_read and text:find "^{" and not self.next_text()
  expect(is_read, "%s%s", line, is_cut and "; the file may be truncated" or "")
  return line
end

function Reader:read_more()
  return expect(self:read(), "the file is truncated: it stops before the end of the proof")
end

---Reads and checks all that follows a proof's first line.
---@param statement Statement
---@return integer moves how many lines give one
---@return boolean more whether another proof must follow
function Reader:check_strategies(statement)
  local first, strategies, moves = self.number, {}, 0
  local line = self:read_more()
  for i, player in ipairs(statement.provers) do
    expect(line.strategy == player, "the claim needs a strategy for %s here", player)
    tables.expect_keys("the line", line, { strategy = true })
    strategies[i] = Strategy.new(statement.arena, player, statement.claim)
    line = self:read_more()
    while not line.strategy and not line["end"] do
      strategies[i]:add(line, self.text, self.number)
      moves, line = moves + 1, self:read_more()
    end
  end
  expect(line["end"] == true, "the proof should end here")
  tables.expect_keys("the line", line, tables.set "end more")
  for _, strategy in ipairs(strategies) do
    strategy:check(function(number) self.blamed = number or first end)
  end
  statement:confirm_answers()
  return moves, line.more == true
end

---Checks a proof, and all that `"more": true` joins to it.
---@param header table? its first line
---@param report string[]
function Reader:check_run(header, report)
  local run, graph
  while header do
    local statement = Statement.read(header)
    local moves, more = self:check_strategies(statement)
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
      describe.claim(statement), quantity(moves, "move", "moves")) })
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
    if line.format or #report == 0 then append(report, describe.in_full(Statement.read(line))) end
    line = self:read()
  end
end

---@param next_text fun(): string? gives each line of the file in turn
---@param show boolean? whether to spell out what is claimed, and check nothing
---@return string[]? report nil unless the whole file is good
---@return string? problem as "LINE: CAUSE"
return function(next_text, show)
  local reader = setmetatable({ next_text = next_text, number = 0, blamed = 1 }, Reader)
  local report = {}
  local is_good, problem = pcall(show and reader.show_all or reader.check_all, reader, report)
  if is_good then return report end
  return nil, reader.blamed .. ": " .. (type(problem) == "string" and problem or "the rules failed")
end
