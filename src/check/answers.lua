-- What a ruleset's functions have answered. If an answer depends on earlier calls, the order of a
-- proof's lines would choose the game. So the first answer to a question is kept, and at the end
-- the question is put again to a newly loaded copy of the rules.
local spell = require("check.text").spell
local tables = require "check.tables"

local MOST_COPIES = 100 -- rules() may be slow, so further questions share these

---@class Answers
---@field known table<string, any[]> by question, a list that holds the answer
---@field asked { place: string, arguments: any[], answer: string }[] in order
local Answers = {}
Answers.__index = Answers

---@return Answers
function Answers.new() return setmetatable({ known = {}, asked = {} }, Answers) end

---@param call function a ruleset's
---@param place string where the rules hold it
---@return function call the same, except that it answers each question once
function Answers:record(call, place)
  return function(...)
    local question = place .. spell { ... }
    if not self.known[question] then
      local arguments = tables.deep_copy { ... }
      local answer = tables.deep_copy((call(...)))
      self.known[question] = { answer }
      table.insert(self.asked, { place = place, arguments = arguments, answer = spell(answer) })
    end
    return self.known[question][1]
  end
end

---Raises an error if a new copy of the rules, asked in the opposite order, answers otherwise.
---@param load_rules fun(wrap: Wrapper) loads a copy, and shows `wrap` each of its functions
function Answers:confirm(load_rules)
  for last = #self.asked, math.max(#self.asked - MOST_COPIES, 0) + 1, -1 do
    local functions = {}
    load_rules(function(call, place)
      functions[place] = call
      return call
    end)
    for i = last, 1, -MOST_COPIES do
      local asked = self.asked[i]
      tables.expect(spell((functions[asked.place](table.unpack(asked.arguments)))) == asked.answer,
        "the answers of the function at rules%s depend on earlier calls", asked.place)
    end
  end
end

return Answers
