-- The staged game's memory. The game keeps no state anywhere else, so the map of docs/rules.md is
-- true on every frame, and savestates work. It shares nothing with bot/ram.lua.

local ram = {}

local get = memory.readbyte

ram.get = get

---@type fun(address: integer, value: integer)
function ram.put(address, value)
  memory.writebyte(address, value % 256)
end
local put = ram.put

ram.SPEED, ram.STAGE_SECONDS, ram.ROUND_SECONDS, ram.TICKS = 0xA1, 0xAA, 0xAC, 0xAE
ram.CORNER, ram.MODE, ram.KEPT, ram.SLIDE_CHARGE = 0x0340, 0x03D9, 0x03E0, 0x03FD
ram.ROUND, ram.STAGE, ram.GENERATOR, ram.PREVIOUS_PICK = 0x040B, 0x040C, 0x0424, 0x0427
ram.COUNTERS, ram.WILD_SLOT, ram.KIND_COUNT, ram.KINDS = 0x0442, 0x0455, 0x0481, 0x0482
ram.DEMO = 0x04A0

-- What the map leaves out, at addresses of our own.
ram.HELD, ram.REPEAT, ram.COUNTDOWN, ram.IS_SETTLED = 0x0700, 0x0701, 0x0702, 0x0704
ram.IS_CROSSING, ram.SETUP_LEFT, ram.MENU_COUNT = 0x0705, 0x0706, 0x0707

ram.YOSHI, ram.SHELL = 0x1A, 0x08
ram.NO, ram.YES, ram.UNSET = 0, 0xFF, 0xFF

ram.modes = {
  TITLE = 0x01, PLAY = 0x02, SLIDE = 0x03, BANNER = 0x04, BANNER_END = 0x05, GAME_OVER = 0x06,
  STAGE_CLEAR = 0x0F, MENU = 0x12, WAITING = 0x14, ROUND_CLEAR = 0x16, ROW_PASS = 0x17,
  COLUMN_PASS = 0x19, CUTSCENE = 0x36,
}

--- A number from 0 that a byte holds as `base + step * number`.
---@class Scaled
---@field get fun(): integer
---@field put fun(number: integer)

---@type fun(address: integer, base: integer, step: integer): Scaled
local function scaled(address, base, step)
  return {
    get = function() return (get(address) - base) / step end,
    put = function(number) put(address, base + step * number) end,
  }
end

---@type fun(low: integer, high: integer): Scaled
local function word(low, high)
  return {
    get = function() return get(low) + 256 * get(high) end,
    put = function(number)
      put(low, number)
      put(high, math.floor(number / 256))
    end,
  }
end

ram.stage_seconds = word(ram.STAGE_SECONDS + 1, ram.STAGE_SECONDS)
ram.round_seconds = word(ram.ROUND_SECONDS + 1, ram.ROUND_SECONDS)
ram.countdown = word(ram.COUNTDOWN, ram.COUNTDOWN + 1)

--- The rows or the columns. Lines and places along them count from the bottom left.
---@class Axis
---@field name "row"|"column"
---@field other Axis
---@field count Scaled how many of these lines the board has
---@field cursor Scaled which of them the cursor is on
---@field cell fun(line: integer, place: integer): integer an address
---@field slot fun(place: integer): integer the address of a cookie of the incoming line
---@field timer Scaled
---@field position Scaled
---@field undrawn integer the address of a flag
---@field hurried integer the address of a flag
---@field pass_mode integer

local rows = {
  name = "row",
  count = scaled(0x03E4, 16, -2),
  cursor = scaled(0x03E2, 14, -2),
  cell = function(y, x) return 0x02E0 - 0x20 * y + 2 * x end,
  slot = function(x) return 0x0300 + 2 * x end,
  timer = word(0x0416, 0x0417),
  position = scaled(0x0414, 8, 1),
  undrawn = 0x0498,
  hurried = 0x049A,
  pass_mode = ram.modes.ROW_PASS,
}
---@type Axis
ram.columns = {
  name = "column",
  other = rows,
  count = scaled(0x03E7, -2, 2),
  cursor = scaled(0x03E3, 0, 2),
  cell = function(x, y) return rows.cell(y, x) end,
  slot = function(y) return 0x0320 + 4 * (7 - y) end,
  timer = word(0x0418, 0x0419),
  position = scaled(0x0415, 19, -1),
  undrawn = 0x0499,
  hurried = 0x049B,
  pass_mode = ram.modes.COLUMN_PASS,
}
rows.other = ram.columns
---@type Axis
ram.rows = rows
ram.axes = { ram.rows, ram.columns }

---@return integer
function ram.level()
  local round = get(ram.ROUND)
  return round <= 10 and round or math.min(round - 10, 10)
end

--- The stage's frames so far.
---@return integer
function ram.frames()
  return 60 * ram.stage_seconds.get() + 60 - get(ram.TICKS)
end

return ram
