-- The figures of docs/rules.md that depend on the level or the size.

local tables = {}

local FULL = (" 665"):rep(10)
local LAYOUTS = {
  "442 332 542 552 333 443 543 553 553 553",
  "443 543 553 653 434 444 544 554 554 654",
  "653 663 554 554 654 654 654 664 664 664",
  "444 544 554 654 664 445 545 545 555 555",
  "545 555 655 655 655" .. FULL,
  "655" .. FULL,
}

---@return integer width
---@return integer height
---@return integer kinds
---@param level integer
---@param stage integer
function tables.layout(level, stage)
  local width, height, kinds = (LAYOUTS[level] or FULL:sub(2)):byte(4 * stage - 3, 4 * stage - 1)
  local zero = ("0"):byte()
  return width - zero, height - zero, kinds - zero
end

--- For each level, the guard's threshold in stage 1, stage 2, and the rest.
tables.THRESHOLDS = {
  { 0x10, 0x10, 0x20 }, { 0x30, 0x30, 0x40 }, { 0x50, 0x50, 0x60 }, { 0x70, 0x70, 0x80 },
  { 0x90, 0x90, 0x80 }, { 0x70, 0x70, 0x60 }, { 0x50, 0x50, 0x40 }, { 0x30, 0x30, 0x20 },
  { 0x10, 0x10, 0x00 }, { 0x00, 0x00, 0x00 },
}

--- Where a .nes file holds that threshold.
---@type fun(level: integer, stage: integer): integer
function tables.threshold_offset(level, stage)
  return 0x69DD + 3 * level + math.min(stage, 3)
end

tables.INCOMING_KINDS = { 3, 4, 4, 5, 5, 5, 5, 5, 5, 5 }
tables.RESCUE_SECONDS = { [0] = 0, 2, 10, 19, 27, 36, 44, 53, 61, 70, 87 }
--- By the board's size.
tables.WAIT = { 1, 1, 2, 2, 4, 8, 16 }
--- By a line's length: how many lines blink together.
tables.BLINKING = { [2] = 7, [3] = 5, [4] = 4, [5] = 3, [6] = 2, [7] = 2 }
--- By the speed: the intervals that a line waits after it appears.
tables.HANG = { 5, 3, 1 }

return tables
