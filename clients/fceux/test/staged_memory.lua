-- Writes a game's state where the real game keeps it. It shares nothing with bot/ram.lua.

local staged = {}

local put = memory.writebyte
local CODES = { H = 0x10, F = 0x12, D = 0x14, C = 0x16, O = 0x18, Y = 0x1A, S = 0x08, ["."] = 0 }
local SPEEDS = { "low", "medium", "high", low = 1, medium = 2, high = 3 }
local BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"

local function put_word(address, value)
  put(address, value % 256)
  put(address + 1, math.floor(value / 256))
end

function staged.mode(mode)
  put(0x03D9, mode)
end

function staged.demo(is_on)
  put(0x04A0, is_on and 1 or 0)
end

function staged.generator(byte)
  put(0x0424, byte)
end

function staged.timers(timers)
  put_word(0x0416, timers.row)
  put_word(0x0418, timers.column)
end

function staged.board(board, cursor)
  local rows = {}
  for row in board:gmatch("[^/]+") do
    table.insert(rows, 1, row)
  end
  for y = 0, 6 do
    for x = 0, 6 do
      put(0x02E0 - 0x20 * y + 2 * x, CODES[(rows[y + 1] or ""):sub(x + 1, x + 1)] or 0)
    end
  end
  if cursor then
    put(0x03E4, 16 - 2 * #rows)
    put(0x03E7, 2 * (#rows[1] - 1))
    put(0x03E2, 14 - 2 * (#rows - 1 - cursor.row))
    put(0x03E3, 2 * cursor.column)
  end
end

--- `carry` has the parameters of /v1/deal.
function staged.carry(carry)
  put(0x040B, carry.round)
  put(0x040C, carry.stage)
  put(0xA1, SPEEDS[carry.speed])
  put_word(0xAC, carry.round_seconds)
  staged.generator(carry.rng)
  put(0x0455, carry.wild_slot == "set" and 6 or 0xFF)
  for slot = 0, 7 do
    put(0x0320 + 4 * slot, CODES[carry.column_slots:sub(slot + 1, slot + 1)])
  end
end

--- Opens a `state` of format 1 (src/game/state.rs), which no real client has a need to do.
function staged.carry_in(state)
  assert(state:sub(1, 1) == "1")
  local bytes = {}
  for group in state:sub(2):gmatch("....") do
    local bits = 0
    for digit in group:gmatch(".") do
      bits = 64 * bits + BASE64:find(digit, 1, true) - 1
    end
    for place = 2, 0, -1 do
      bytes[#bytes + 1] = math.floor(bits / 256 ^ place) % 256
    end
  end
  local slots, letters = bytes[6] + 256 * bytes[7] + 65536 * bytes[8], ""
  for slot = 0, 7 do
    local code = math.floor(slots / 8 ^ slot) % 8
    letters = letters .. (".HFDCOYS"):sub(code + 1, code + 1)
  end
  return {
    round = bytes[1],
    stage = bytes[2],
    speed = SPEEDS[bytes[3] + 1],
    rng = bytes[4],
    wild_slot = bytes[5] % 2 == 1 and "set" or "unset",
    column_slots = letters,
    round_seconds = bytes[9] + 256 * bytes[10],
  }
end

return staged
