-- Everything that takes a step of the generator: fills, setups and incoming cookies.

local ram = require("test.staged.ram")
local tables = require("test.staged.tables")

local dealer = {}

local get, put, rows, columns = ram.get, ram.put, ram.rows, ram.columns

---@return integer
function dealer.step()
  put(ram.GENERATOR, 5 * get(ram.GENERATOR) + 17)
  return get(ram.GENERATOR)
end
local step = dealer.step

---@param length integer
local function grow_list(length)
  while get(ram.KIND_COUNT) < length do
    local kind = step() % 5
    if kind ~= get(ram.PREVIOUS_PICK) then
      put(ram.PREVIOUS_PICK, kind)
      local entry, listed = 0, get(ram.KIND_COUNT)
      while entry < listed and get(ram.KINDS + entry) ~= 0x10 + 2 * kind do
        entry = entry + 1
      end
      put(ram.KINDS + entry, 0x10 + 2 * kind)
      put(ram.KIND_COUNT, math.max(listed, entry + 1))
    end
  end
end

---@return integer cookie
local function draw()
  local entry = 0
  for _ = 2, get(ram.KIND_COUNT) do
    entry = entry + (step() >= 128 and 1 or 0)
  end
  return get(ram.KINDS + entry)
end

---@type fun(one: integer?, another: integer?): integer
local function draw_unlike(one, another)
  local cookie
  repeat
    cookie = draw()
  until cookie ~= one and cookie ~= another
  return cookie
end

--- The threshold comes from the cartridge, so a test can change the odds.
---@type fun(against: integer): integer
local function guarded_draw(against)
  local cookie = draw()
  if cookie ~= against then
    return cookie
  end
  local level, value = ram.level(), step()
  local threshold = rom.readbyte(tables.threshold_offset(level, get(ram.STAGE)))
  if value >= threshold then
    value = threshold == 0 and 255 or math.floor(value / threshold)
  end
  if level >= 6 then
    value = (value + 0x90 - threshold) % 256
  end
  return value < 0x30 and cookie or value < 0x60 and draw() or draw_unlike(against)
end

function dealer.fill()
  local width, height, kinds = tables.layout(ram.level(), get(ram.STAGE))
  columns.count.put(width)
  rows.count.put(height)
  put(ram.KIND_COUNT, 0)
  grow_list(kinds)
  local shell = width * height - 1 - step() % (width * height)
  for y = 0, 6 do
    for x = 0, 6 do
      local left, lower = x > 0 and get(rows.cell(y, x - 1)), y > 0 and get(rows.cell(y - 1, x))
      put(rows.cell(y, x), x < width and y < height and draw_unlike(left or nil, lower or nil) or 0)
    end
  end
  if get(ram.ROUND) > 10 then
    put(rows.cell(math.floor(shell / width), shell % width), ram.SHELL)
  end
end

---@return boolean spent
local function spend_counter()
  for counter = ram.COUNTERS, ram.COUNTERS + 16, 4 do
    if get(counter) >= 15 then
      put(counter, 0)
      put(ram.WILD_SLOT, ram.UNSET)
      return true
    end
  end
  return false
end

--- A row is drawn from the left, and a column from the top.
---@param axis Axis
local function draw_cookies(axis)
  local length, edge = axis.other.count.get(), axis.count.get() - 1
  for index = 0, length - 1 do
    local place = axis == rows and index or length - 1 - index
    local before = axis == columns and get(axis.slot(place + 1))
      or place > 0 and get(axis.slot(place - 1))
    repeat
      put(axis.slot(place), guarded_draw(get(axis.cell(edge, place))))
    until get(axis.slot(place)) ~= before
  end
end

---@param axis Axis the line that it follows
local function draw_corner(axis)
  if get(ram.WILD_SLOT) == ram.UNSET then
    put(ram.WILD_SLOT, 2 * (step() % 8))
  end
  local is_yoshi = get(ram.WILD_SLOT) == 2 * 7 and spend_counter()
  local beside = get(axis.other.slot(axis.count.get() - 1))
  put(ram.CORNER, is_yoshi and ram.YOSHI or guarded_draw(beside))
end

---@param axis Axis
local function give_due_yoshi(axis)
  local place, length = get(ram.WILD_SLOT) / 2, axis.other.count.get()
  if place > 6 or not spend_counter() then
    return
  elseif axis == columns then
    place = length - 1 - get(ram.GENERATOR) % length
  elseif place >= length then
    place = length == 1 and 0 or math.floor((get(ram.GENERATOR) % (2 * length - 2) + 1) / 2)
  end
  put(axis.slot(place), ram.YOSHI)
end

--- Picks the cookies of a line that appears, and of the corner.
---@param axis Axis
function dealer.draw_line(axis)
  draw_cookies(axis)
  give_due_yoshi(axis)
  draw_corner(axis)
end

---@type fun(axis: Axis, length: integer): boolean
local function is_all_one_cookie(axis, length)
  for place = 1, length - 1 do
    if get(axis.slot(place)) ~= get(axis.slot(0)) then
      return false
    end
  end
  return length >= 2
end

--- Late in a stage, makes a line that has just appeared a copy of a board 1 thick.
---@param axis Axis
function dealer.rescue(axis)
  local round, length = get(ram.ROUND), axis.other.count.get()
  local level = axis == columns and round > 10 and math.min(round - 11, 10) or ram.level()
  local is_lone_shell = length == 1 and get(rows.cell(0, 0)) == ram.SHELL
  if axis.count.get() > 1 or ram.stage_seconds.get() <= tables.RESCUE_SECONDS[level]
    or axis == columns and is_lone_shell then
    return
  end
  local shell
  for place = 0, length - 1 do
    local slot = axis.slot(place)
    if get(slot) ~= ram.YOSHI then
      put(slot, get(axis.cell(0, (place + 1) % length)))
      shell = get(slot) == ram.SHELL and slot or shell
    end
  end
  if shell then
    repeat
      put(shell, draw())
    until not is_all_one_cookie(axis, length)
  end
  give_due_yoshi(axis)
end

--- The first part of a setup: the board.
function dealer.deal_board()
  put(ram.PREVIOUS_PICK, 0)
  for counter = ram.COUNTERS, ram.COUNTERS + 16, 4 do
    put(counter, 0)
  end
  dealer.fill()
end

--- The second part of a setup: the cookies that are never seen.
function dealer.deal_unseen()
  grow_list(tables.INCOMING_KINDS[ram.level()])
  draw_corner(rows)
  draw_cookies(columns)
  draw_cookies(rows)
  put(ram.WILD_SLOT, ram.UNSET)
end

return dealer
