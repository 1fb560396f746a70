-- A cartridge of our own. It only copies the pad to memory; it holds nothing of the game but two
-- tables of figures, at the game's offsets.

local tables = require("test.staged.tables")

local cartridge = {}

--- The address of the buttons last read, as the bits RLDUTSBA.
cartridge.PAD = 0xF0
--- The address of a flag. While it is not 0 the pad is not read, which makes a lag frame.
cartridge.LAGGING = 0xF1

--- The frames after power-on before the cartridge reads the pad on every frame.
cartridge.STARTING_FRAMES = 5

--- Other bytes for level 3's odds, which are estimated.
cartridge.OTHER_ODDS = { [0x69E7] = 0x10, [0x69E8] = 0x20, [0x69E9] = 0x08 }

local HEADER = "NES\26\8\0\32" .. ("\0"):rep(9) -- 128 KiB on mapper 2, to reach both tables
local SIZE = #HEADER + 128 * 1024
local LAST_BANK = SIZE - 16 * 1024 -- at $C000

local RESET = {
  0x78, -- SEI
  0x2C, 0x02, 0x20, 0x10, 0xFB, -- BIT $2002, BPL: wait for the picture unit
  0x2C, 0x02, 0x20, 0x10, 0xFB, -- and again
  0xA9, 0x80, 0x8D, 0x00, 0x20, -- LDA #$80, STA $2000: an interrupt on each frame
  0x4C, 0x10, 0xC0, -- JMP to itself
}
local EACH_FRAME = {
  0xA5, cartridge.LAGGING, 0xD0, 0x14, -- LDA, BNE to the RTI
  0xA9, 0x01, 0x8D, 0x16, 0x40, 0x4A, 0x8D, 0x16, 0x40, -- write 1 and 0 to $4016: latch the pad
  0xA2, 0x08, -- LDX #8
  0xAD, 0x16, 0x40, 0x4A, 0x66, cartridge.PAD, -- LDA $4016, LSR, ROR: one button
  0xCA, 0xD0, 0xF7, -- DEX, BNE
  0x40, -- RTI
}

---@param changes? table<integer, integer> other bytes for some offsets
---@return string the .nes file
function cartridge.build(changes)
  local bytes = {}
  local function put(offset, values)
    for index, value in ipairs(values) do
      bytes[offset + index - 1] = value
    end
  end
  put(LAST_BANK, RESET)
  put(LAST_BANK + 0x100, EACH_FRAME)
  put(SIZE - 6, { 0x00, 0xC1, 0x00, 0xC0, 0x00, 0xC0 })
  for level, thresholds in ipairs(tables.THRESHOLDS) do
    put(tables.threshold_offset(level, 1), thresholds)
  end
  for index = 0, 69 do
    put(0x1EB1C + 3 * index, { tables.layout(math.floor(index / 10) + 1, index % 10 + 1) })
  end
  for offset, byte in pairs(changes or {}) do
    bytes[offset] = byte
  end
  local file = { HEADER }
  for offset = #HEADER, SIZE - 1 do
    file[#file + 1] = string.char(bytes[offset] or 0)
  end
  return table.concat(file)
end

local LETTERS = {}
for bits = 0, 255 do
  LETTERS[bits] = ("RLDUTSBA"):gsub("()(.)", function(place, letter)
    return math.floor(bits / 2 ^ (8 - place)) % 2 == 1 and letter or "."
  end)
end

--- A byte of buttons, as a movie writes them.
---@type fun(bits: integer): string
function cartridge.letters(bits)
  return LETTERS[bits]
end

--- The buttons that the cartridge last read.
---@return string
function cartridge.buttons()
  return LETTERS[memory.readbyte(cartridge.PAD)]
end

return cartridge
