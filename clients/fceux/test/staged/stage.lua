-- A stage, a frame at a time: play frames, slides and passes.

local board = require("test.staged.board")
local incoming = require("test.staged.incoming")
local dealer = require("test.staged.dealer")
local ram = require("test.staged.ram")
local tables = require("test.staged.tables")

local stage = {}

local floor, get, put, modes = math.floor, ram.get, ram.put, ram.modes
local rows, columns = ram.rows, ram.columns

--- The buttons of one frame, as their letters from RLDUTSBA.
---@alias Pad { held: string, pressed: string }

-- By command number: the axis of the line that a shift rotates, and the direction.
---@type { [1]: Axis, [2]: 1|-1 }[]
local DIRECTIONS = { { rows, 1 }, { rows, -1 }, { columns, -1 }, { columns, 1 } }
local NO_COMMAND, A_ALONE = 0, 9

--- The modes in which a stage's clock runs.
stage.MODES = {
  [modes.PLAY] = true, [modes.SLIDE] = true, [modes.ROW_PASS] = true, [modes.COLUMN_PASS] = true,
}

--- The last part of a setup.
function stage.begin()
  ram.stage_seconds.put(0)
  put(ram.TICKS, 60)
  for _, axis in ipairs(ram.axes) do
    axis.cursor.put(floor((axis.count.get() + 1) / 2))
  end
  incoming.begin_stage()
  put(ram.KEPT, NO_COMMAND)
  put(ram.REPEAT, 0)
  put(ram.IS_SETTLED, ram.NO)
end

local function run_clock()
  put(ram.TICKS, get(ram.TICKS) - 1)
  if get(ram.TICKS) == 0 then
    put(ram.TICKS, 60)
    ram.stage_seconds.put(ram.stage_seconds.get() + 1)
    ram.round_seconds.put(ram.round_seconds.get() + 1)
  end
end

--- Leaves play for this many frames after the present one.
---@type fun(mode: integer, frames: integer)
local function animate(mode, frames)
  put(ram.MODE, mode)
  ram.countdown.put(frames)
  put(ram.IS_SETTLED, ram.NO)
end

---@type fun(axis: Axis, matches: Match[]): integer
local function frames_of_pass(axis, matches)
  local count, length = axis.count.get(), axis.other.count.get()
  local frames = 10 + 4 * (math.ceil(#matches / tables.BLINKING[length]) - 1)
  for _, match in ipairs(matches) do
    frames = frames + 8 * length + (axis == rows and 28 + 2 * match.line or 24 - 2 * match.line)
  end
  local closing = axis == rows and count + 1 or floor((2 * count - 2) / 3) + 2
  return frames + (#matches < count and closing or 0)
end

--- The axis whose lines clear next, if any do.
---@return Axis?
function stage.due_pass()
  for _, axis in ipairs(get(ram.IS_SETTLED) == ram.NO and ram.axes or {}) do
    if #board.matches(axis) > 0 then
      return axis
    end
  end
  return nil
end

---@param axis Axis
local function end_pass(axis)
  for _, match in ipairs(board.matches(axis)) do
    board.remove(axis, match)
    incoming.delete_slot(axis, match.line)
    incoming.retreat()
  end
end

---@param axis Axis the line that has landed
local function begin_any_cross_clear(axis)
  local length, crossing = axis.other.count.get(), #board.matches(axis.other)
  if #board.matches(axis) > 0 and crossing > 0 then
    local frames = 8 * (length + crossing) + (axis == rows and 33 or 25)
    animate(axis.pass_mode, frames - 1 - (crossing == length and 1 or 0))
    put(ram.IS_CROSSING, ram.YES)
  end
end

---@param axis Axis
local function end_cross_clear(axis)
  local crossing = board.matches(axis.other)
  board.remove(axis, board.matches(axis)[1])
  for _, match in ipairs(crossing) do
    board.remove(axis.other, match)
  end
  incoming.retreat()
  put(ram.IS_CROSSING, ram.NO)
  if not board.is_empty() then
    dealer.draw_line(axis)
  end
end

---@type fun(pad: Pad): integer
local function read_command(pad)
  assert(not pad.pressed:find("T"), "Start has paused the game")
  if pad.held:find("B") then
    incoming.hurry()
  end
  local shifts = pad.held:find("A")
  if pad.pressed == "" and get(ram.REPEAT) >= (shifts and 6 or 1) then
    put(ram.REPEAT, get(ram.REPEAT) - 1)
    return NO_COMMAND
  end
  put(ram.REPEAT, 11)
  local direction = ("RLDU"):find(pad.held:match("[RLDU]") or "none")
  return direction and direction + (shifts and 0 or 4) or shifts and A_ALONE or NO_COMMAND
end

---@param command integer
local function obey(command)
  if command == NO_COMMAND or command == A_ALONE then
    return
  end
  local direction = DIRECTIONS[(command - 1) % 4 + 1]
  local axis, distance = direction[1], direction[2]
  if command <= 4 then
    board.begin_slide(axis, distance)
    put(ram.SLIDE_CHARGE, 6)
    animate(modes.SLIDE, 7)
  else
    axis.other.cursor.put((axis.other.cursor.get() + distance) % axis.other.count.get())
  end
end

---@alias Event { frame: integer, axis: string, event: string }

---@type fun(pad: Pad): Event?
local function play_frame(pad)
  local firing = incoming.count_down()
  local command = get(ram.KEPT) ~= NO_COMMAND and get(ram.KEPT) or read_command(pad)
  put(ram.KEPT, firing and command or NO_COMMAND)
  if not firing then
    return obey(command)
  end
  local event = incoming.fire(firing)
  if event == "game_over" then
    put(ram.MODE, modes.GAME_OVER)
  elseif event == "landed" then
    put(ram.IS_SETTLED, ram.NO)
    begin_any_cross_clear(firing)
  end
  return event and { frame = ram.frames() - 1, axis = firing.name, event = event }
end

--- After any animation the mode goes back to play for a frame, even if more lines match.
---@param mode integer
local function end_animation(mode)
  local axis = mode == modes.ROW_PASS and rows or columns
  if mode == modes.SLIDE then
    board.end_slide()
  elseif get(ram.IS_CROSSING) == ram.YES then
    end_cross_clear(axis)
  else
    end_pass(axis)
  end
  local cleared = get(ram.STAGE) == 10 and modes.ROUND_CLEAR or modes.STAGE_CLEAR
  put(ram.MODE, board.is_empty() and cleared or modes.PLAY)
end

--- Runs one frame of play, of a slide or of a pass.
---@param pad Pad
---@param longer_passes integer frames to add to each pass
---@return Event? event what an incoming line did
function stage.frame(pad, longer_passes)
  run_clock()
  local mode = get(ram.MODE)
  if mode ~= modes.PLAY then
    ram.countdown.put(ram.countdown.get() - 1)
    return ram.countdown.get() == 0 and end_animation(mode) or nil
  end
  local axis = stage.due_pass()
  if axis then
    return animate(axis.pass_mode, frames_of_pass(axis, board.matches(axis)) + longer_passes - 1)
  end
  put(ram.IS_SETTLED, ram.YES)
  return play_frame(pad)
end

return stage
