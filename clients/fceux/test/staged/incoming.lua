-- The two timers, and the lines that they bring in.

local dealer = require("test.staged.dealer")
local ram = require("test.staged.ram")
local tables = require("test.staged.tables")

local incoming = {}

local floor, get, put, rows, columns = math.floor, ram.get, ram.put, ram.rows, ram.columns

---@return integer
local function interval()
  local number = 10 * (ram.level() - 1) + get(ram.STAGE)
  local haste = floor(ram.stage_seconds.get() / 7) + floor(ram.round_seconds.get() / 30)
  local cells = rows.count.get() * columns.count.get()
  return math.max(7, floor((100 - number) ^ 2 / 326) + 10 + cells - haste)
end

function incoming.begin_stage()
  for _, axis in ipairs(ram.axes) do
    axis.timer.put((tables.WAIT[axis.count.get()] + (axis == rows and 2 or 8)) * interval())
    axis.position.put(0)
    put(axis.undrawn, ram.YES)
    put(axis.hurried, ram.NO)
  end
  put(ram.SLIDE_CHARGE, 0)
end

---@return Axis? firing
function incoming.count_down()
  for _, axis in ipairs(ram.axes) do
    local timer = axis.timer.get()
    axis.timer.put(timer - math.min(get(ram.SLIDE_CHARGE), timer % 256))
  end
  put(ram.SLIDE_CHARGE, 0)
  for _, axis in ipairs(ram.axes) do
    if axis.timer.get() == 0 then
      return axis
    end
    axis.timer.put(axis.timer.get() - 1)
  end
  return nil
end

function incoming.hurry()
  for _, axis in ipairs(ram.axes) do
    if get(axis.hurried) == ram.NO then
      axis.timer.put(floor(axis.timer.get() / 4))
      put(axis.hurried, ram.YES)
    end
  end
end

---@param axis Axis
local function land(axis)
  local line = axis.count.get()
  for place = 0, axis.other.count.get() - 1 do
    put(axis.cell(line, place), get(axis.slot(place)))
  end
  axis.count.put(line + 1)
  put(axis.other.slot(line), get(ram.CORNER))
  axis.position.put(0)
  axis.timer.put(axis.timer.get() * (tables.WAIT[line + 1] + 1))
  put(axis.undrawn, ram.YES)
end

---@param axis Axis
---@return "drawn"|"landed"|"game_over"|nil event
function incoming.fire(axis)
  local position, size = axis.position.get() + 1, axis.count.get()
  axis.position.put(position)
  axis.timer.put(interval())
  put(axis.hurried, ram.NO)
  if position == 1 then
    axis.timer.put(interval() * tables.HANG[get(ram.SPEED)] % 256)
    if get(axis.undrawn) == ram.YES then
      put(axis.undrawn, ram.NO)
      dealer.draw_line(axis)
      dealer.rescue(axis)
      return "drawn"
    end
  elseif size == 7 then
    return "game_over"
  elseif position >= 16 - 2 * size then
    land(axis)
    return "landed"
  end
  return nil
end

--- Pushes both lines back, as each cleared line does.
function incoming.retreat()
  for _, axis in ipairs(ram.axes) do
    axis.position.put(math.max(0, axis.position.get() - 2))
  end
end

--- Deletes the slot beside a cleared line.
---@param axis Axis
---@param line integer
function incoming.delete_slot(axis, line)
  for place = line, 6 do
    put(axis.other.slot(place), get(axis.other.slot(place + 1)))
  end
end

return incoming
