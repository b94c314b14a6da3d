-- P.off: the value of a piece that is off the board.
local host = require "host"

local function misuse() error("P.off is not a vertex; compare the piece with P.off first", 0) end

local meta = { __metatable = false, __tostring = function() return "P.off" end }
for event in ("add sub mul div mod idiv unm lt le concat len index"):gmatch "%S+" do
  meta["__" .. event] = misuse
end

return debug.setmetatable(host.OFF, meta)
