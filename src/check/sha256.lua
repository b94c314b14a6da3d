-- SHA-256, as FIPS 180-4 defines it and sha256sum prints it.
local WORD = 0xFFFFFFFF

-- The constants are the first 32 bits of the fractions of the primes' square and cube roots.
local INITIAL, ROUND = {}, {}
for number = 2, 311 do
  local divisor = 2
  while number % divisor ~= 0 do divisor = divisor + 1 end
  if divisor == number then
    if #INITIAL < 8 then INITIAL[#INITIAL + 1] = math.floor(number ^ (1 / 2) % 1 * 2 ^ 32) end
    ROUND[#ROUND + 1] = math.floor(number ^ (1 / 3) % 1 * 2 ^ 32)
  end
end

local function rotate(word, bits) return (word >> bits | word << 32 - bits) & WORD end

local function add_block(hash, message, at)
  local w = { (">" .. ("I4"):rep(16)):unpack(message, at) }
  for i = 17, 64 do
    local x, y = w[i - 15], w[i - 2]
    w[i] = w[i - 16] + (rotate(x, 7) ~ rotate(x, 18) ~ x >> 3)
      + w[i - 7] + (rotate(y, 17) ~ rotate(y, 19) ~ y >> 10) & WORD
  end
  local a, b, c, d, e, f, g, h = table.unpack(hash)
  for i = 1, 64 do
    local t = (rotate(e, 6) ~ rotate(e, 11) ~ rotate(e, 25)) + (e & f ~ ~e & g)
      + h + ROUND[i] + w[i]
    local u = (rotate(a, 2) ~ rotate(a, 13) ~ rotate(a, 22)) + (a & b ~ a & c ~ b & c)
    a, b, c, d, e, f, g, h = t + u & WORD, a, b, c, d + t & WORD, e, f, g
  end
  for i, word in ipairs { a, b, c, d, e, f, g, h } do hash[i] = hash[i] + word & WORD end
end

---@param text string
---@return string digest in hexadecimal
return function(text)
  local message = text .. "\128" .. ("\0"):rep((55 - #text) % 64) .. (">I8"):pack(8 * #text)
  local hash = { table.unpack(INITIAL) }
  for at = 1, #message, 64 do add_block(hash, message, at) end
  return ("%08x"):rep(8):format(table.unpack(hash))
end
