-- Presses the buttons for a plan's actions.
--
-- Every press is chosen from the game's memory, never from a frame count. So lag, or a clear that
-- is longer than predicted, delays a plan without derailing it, and can be reported.

local console = require("bot.console")
local ram = require("bot.ram")

local DIRECTIONS = { R = "right", L = "left", U = "up", D = "down" }

local controller = {}

--- The game accepts only new presses, so a repeated press adds a button that does nothing.
---@param buttons Buttons
---@return Buttons
local function as_new_press(buttons)
  for name in pairs(buttons) do
    if not console.held[name] then
      return buttons
    end
  end
  -- Every other direction overrides Up.
  local spare = not console.held.select and "select" or not buttons.up and "up"
  if not spare then
    return {}
  end
  buttons[spare] = true
  return buttons
end

--- The shift if the cursor is on its line, or else the cursor move that the service assumes.
---@param direction string
---@param line integer
---@return Buttons? command nil if the line is not on the board
local function command_for(direction, line)
  local is_row = direction == "right" or direction == "left"
  local cursor, count = (is_row and ram.cursor_row or ram.cursor_column)()
  local ahead = (is_row and cursor - line or line - cursor) % count
  if line >= count then
    return nil
  elseif ahead == 0 then
    return as_new_press({ [direction] = true, A = true })
  elseif is_row then
    return as_new_press({ [ahead <= 2 and ahead < count - ahead and "up" or "down"] = true })
  end
  return as_new_press({ [ahead <= count / 2 and "right" or "left"] = true })
end

---@return boolean
local function will_read_pad()
  return ram.mode() == ram.PLAY and not ram.has_kept_command()
end

--- Runs one real frame.
---@param command Buttons
---@param hurry boolean whether to hold B
---@return boolean played whether it was a play frame, which always changes a timer
local function frame(command, hurry)
  local in_play, before = ram.mode() == ram.PLAY, ram.timers()
  command.B = hurry and will_read_pad()
  console.advance(command)
  local after = ram.timers()
  return in_play and (after.row ~= before.row or after.column ~= before.column)
end

---@param frames integer
---@param hurry boolean
local function wait(frames, hurry)
  for count = 1, frames do
    local played = false
    console.await("the timers to run", function()
      return played or ram.ending()
    end, function()
      played = frame({}, hurry and count == 1)
    end)
  end
end

---@param direction string
---@param line integer
---@param hurry boolean
local function shift(direction, line, hurry)
  local command ---@type Buttons?
  console.await("a shift to begin", function()
    command = not will_read_pad() and {} or command_for(direction, line)
    return ram.mode() == ram.SLIDE or ram.ending() or not command
  end, function()
    hurry = not frame(command --[[@as Buttons]], hurry) and hurry
  end)
end

--- Splits a plan into moves, such as R1, W30 and "B U0". A B takes no frame of its own, so it joins
--- the action that it is held with.
---@param plan string
---@return string[]
function controller.moves(plan)
  local moves, hurry = {}, false
  for action in plan:gmatch("%S+") do
    local takes_frames = action ~= "B" and action ~= "W0"
    moves[#moves + 1] = takes_frames and (hurry and "B " or "") .. action or nil
    hurry = not takes_frames and (hurry or action == "B")
  end
  return moves
end

--- Plays a move until its wait is over or its slide has begun. The board may not have settled.
---@param move string
function controller.play(move)
  local held, letter, digits = move:match("^(B?) ?(%u)(%d+)$")
  local number, hurry = tonumber(digits, 10), held == "B"
  if letter == "W" then
    wait(number, hurry)
  else
    shift(DIRECTIONS[letter], number, hurry)
  end
end

return controller
