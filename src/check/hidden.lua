-- The arena of a game with a hidden piece. A position is what the seeker knows: in place of that
-- piece's value it holds the list of all the places where it may be, with P.off last. So a strategy
-- on these positions uses nothing that the seeker has not observed.
local Arena = require "check.arena"
local spell = require("check.text").spell
local tables = require "check.tables"
local OFF = require("check.words").off

local copy, expect = tables.copy, tables.expect

local MOST_KEPT = 500000

---@class HiddenArena: Arena
---@field piece table the hidden one
---@field seeker string
---@field played table<string, table> as Hidden:play_one gives them, by key
---@field kept integer how many positions those hold
local Hidden = setmetatable({}, Arena)
Hidden.__index = Hidden

---@param game CheckedGame
---@param piece table
---@return HiddenArena
function Hidden.new(game, piece)
  expect(not piece.count and game.rules.score ~= "cost", "a hidden piece has no count or costs")
  local arena = Arena.new(game) --[[@as HiddenArena]]
  arena.piece, arena.seeker = piece, game:opponent(piece.player)
  arena.played, arena.kept = {}, 0
  return setmetatable(arena, Hidden)
end

---The position at which any one of these positions of the game may be the true one.
function Hidden:join(possibilities)
  local name, position, is_place = self.piece[1], copy(possibilities[1]), {}
  if not position[name] then return position end
  for _, possibility in ipairs(possibilities) do is_place[possibility[name][1] or OFF] = true end
  local may_be_off = is_place[OFF]
  is_place[OFF] = nil
  position[name] = tables.sorted_keys(is_place)
  if may_be_off then table.insert(position[name], OFF) end
  return position
end

function Hidden:possibilities(position)
  local name, possibilities = self.piece[1], { position }
  for i, place in ipairs(position[name] or {}) do
    possibilities[i] = copy(position)
    possibilities[i][name] = { place ~= OFF and place or nil }
  end
  return possibilities
end

---What `seen` tells the seeker of a possibility.
function Hidden:observe(possibility)
  local game = self.game
  local seen = self.piece.seen or game.rules.seen
  if not seen or game:next_to_place(possibility) then return "" end
  if seen.kind == "signal" then return spell(seen[2](game:state(possibility, seen[1]))) end
  return game:holds(seen, possibility, {}) and game:key(possibility) or ""
end

---All of a position of the game but the hidden piece.
function Hidden:visible(possibility)
  local rest = copy(possibility)
  rest[self.piece[1]] = nil
  return self.game:key(rest)
end

local function add_to(groups, name, item)
  groups[name] = groups[name] or {}
  table.insert(groups[name], item)
end

function Hidden:join_each(groups)
  local positions = {}
  for i, name in ipairs(tables.sorted_keys(groups)) do positions[i] = self:join(groups[name]) end
  return positions
end

---What the game makes of one possibility. The same ones recur in many positions, so it is kept.
---@return { winner: string?, chooser: string, plies: integer, part: string?, afters: table }
function Hidden:play_one(possibility)
  local key = self.game:key(possibility)
  if not self.played[key] then
    local successors, winner, chooser, plies = Arena.play(self, possibility)
    local played = { winner = winner, chooser = chooser, plies = plies, afters = {} }
    played.part = winner and winner ~= self.seeker and "ended: " .. winner
      or not winner and "seen: " .. self:observe(possibility) or nil
    for _, after in ipairs(successors) do add_to(played.afters, self:visible(after), after) end
    if self.kept > MOST_KEPT then self.played, self.kept = {}, 0 end
    self.played[key], self.kept = played, self.kept + 1 + #successors
  end
  return self.played[key]
end

---First the possibilities that the seeker has won drop out, and the hider picks among the rest: a
---result, or what is observed. That takes no ply. Once all are alike, the turn is played in each.
function Hidden:play(position)
  local possibilities, parts, outcomes, offers = self:possibilities(position), {}, {}, {}
  local played
  for _, possibility in ipairs(possibilities) do
    played = self:play_one(possibility)
    if played.part then add_to(parts, played.part, possibility) end
    for visible, afters in pairs(played.afters) do
      outcomes[visible] = tables.append(outcomes[visible] or {}, afters)
      offers[visible] = (offers[visible] or 0) + 1
    end
  end
  local chooser, plies, _, part = played.chooser, played.plies, next(parts)
  if not part then return {}, self.seeker, chooser, plies end
  if #part < #possibilities then return self:join_each(parts), nil, self.piece.player, 0 end
  if played.winner then return {}, played.winner, chooser, plies end

  -- The seeker has only the moves that every possibility offers.
  for visible in pairs(chooser == self.seeker and outcomes or {}) do
    if offers[visible] ~= #possibilities then outcomes[visible] = nil end
  end
  expect(next(outcomes), "the seeker's moves depend on the hidden piece")
  return self:join_each(outcomes), nil, chooser, plies
end

function Hidden:start() return self:join { Arena.start(self) } end

function Hidden:key(position) return self:describe(position) end

function Hidden:text(field, value)
  if field ~= self.piece or not value then return Arena.text(self, field, value) end
  local places = {}
  for i, place in ipairs(value) do places[i] = self.game.texts[place] or "off" end
  return table.concat(places, ",")
end

function Hidden:read_field(field, value)
  if field ~= self.piece then return Arena.read_field(self, field, value) end
  expect(type(value) == "table" and value[1], "%s needs a list of places", field[1])
  local possibilities = {}
  for i, place in ipairs(value) do
    possibilities[i] = { [field[1]] = Arena.read_field(self, field, place) }
  end
  return self:join(possibilities)[field[1]]
end

return Hidden
