-- The game's memory, in the service's notation. docs/rules.md has the map.

local ram = {}

ram.TITLE = 0x01
ram.PLAY = 0x02
ram.SLIDE = 0x03
ram.GAME_OVER = 0x06
ram.MENU = 0x12
ram.BEFORE_SETUP = 0x14

local CLEARED = { [0x0F] = true, [0x16] = true, [0x36] = true, [0x04] = true, [0x05] = true }
local LETTERS = {
  [0x10] = "H", [0x12] = "F", [0x14] = "D", [0x16] = "C", [0x18] = "O", [0x1A] = "Y", [0x08] = "S",
}
local SPEEDS = { "low", "medium", "high" }

local byte = memory.readbyte

---@type fun(address: integer): integer
local function word(address)
  return byte(address) + 256 * byte(address + 1)
end

---@return integer
function ram.mode()
  return byte(0x03D9)
end

---@return boolean
function ram.in_demo()
  return byte(0x04A0) ~= 0
end

--- How the stage has ended, if it has.
---@return "cleared"|"game over"|"reset"|nil
function ram.ending()
  local mode = ram.mode()
  return (CLEARED[mode] or mode == ram.BEFORE_SETUP) and "cleared"
    or mode == ram.GAME_OVER and "game over"
    or (mode == ram.TITLE or mode == ram.MENU) and "reset"
    or nil
end

---@return integer
function ram.generator()
  return byte(0x0424)
end

---@return Timers
function ram.timers()
  return { row = word(0x0416), column = word(0x0418) }
end

---@class Position: Cursor
---@field board string
---@field width integer
---@field height integer

--- The board and the cursor, if the game is in play and they are whole.
---@return Position?
function ram.position()
  local width, height = byte(0x03E7) / 2 + 1, (16 - byte(0x03E4)) / 2
  local x, y = byte(0x03E3) / 2, (14 - byte(0x03E2)) / 2
  local is_whole = width % 1 + height % 1 + x % 1 + y % 1 == 0
  local fits = width <= 7 and height <= 7 and x < width and y >= 0 and y < height
  if ram.mode() ~= ram.PLAY or not (is_whole and fits) then
    return nil
  end
  local rows = {}
  for row = 1, height do
    rows[row] = ""
    for column = 0, width - 1 do
      local letter = LETTERS[byte(0x02E0 - 0x20 * (height - row) + 2 * column)]
      if not letter then
        return nil
      end
      rows[row] = rows[row] .. letter
    end
  end
  local board = table.concat(rows, "/")
  return { board = board, width = width, height = height, row = height - 1 - y, column = x }
end

---@class Seed what a setup starts from and then overwrites, named as /v1/deal names it
---@field rng integer
---@field column_slots string
---@field wild_slot "set"|"unset"

---@return Seed
function ram.seed()
  local slots = {}
  for slot = 0, 7 do
    slots[slot + 1] = LETTERS[byte(0x0320 + 4 * slot)] or "."
  end
  return {
    rng = ram.generator(),
    column_slots = table.concat(slots),
    wild_slot = byte(0x0455) == 0xFF and "unset" or "set",
  }
end

---@class Progress named as /v1/deal names it
---@field round integer
---@field stage integer
---@field speed string
---@field round_seconds integer

---@return Progress
function ram.progress()
  local speed = SPEEDS[byte(0xA1)] or error(("$A1 holds %d, no speed"):format(byte(0xA1)), 0)
  return { round = byte(0x040B), stage = byte(0x040C), speed = speed, round_seconds = word(0xAC) }
end

return ram
