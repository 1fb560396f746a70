-- Presses a plan's actions.
--
-- Every press is chosen from the game's memory, never from a frame count. So lag, or a clear that
-- is longer than predicted, delays a plan without derailing it, and can be reported.

local console = require("bot.console")
local ram = require("bot.ram")

local DIRECTIONS = { R = "right", L = "left", U = "up", D = "down" }

---@class Hands
---@field private hurry_due boolean
---@field private command_kept boolean a firing line has put the last command off by a frame
local Hands = {}
Hands.__index = Hands

---@return Hands
function Hands.new()
  return setmetatable({ hurry_due = false, command_kept = false }, Hands)
end

--- The game takes only new presses, so a repeat adds a button that does nothing.
---@param buttons Buttons
---@return Buttons
local function freshly(buttons)
  for name in pairs(buttons) do
    if not console.held[name] then
      return buttons
    end
  end
  -- Every other direction outranks Up.
  local spare = not console.held.select and "select" or not buttons.up and "up"
  if not spare then
    return {}
  end
  buttons[spare] = true
  return buttons
end

--- The shift if the cursor is on its line, or else a move, the way the service's timing assumes.
---@param position Position
---@param direction string
---@param line integer
---@return Buttons? command nil if the line is not on the board
local function command_for(position, direction, line)
  local turns_row = direction == "right" or direction == "left"
  local count = turns_row and position.height or position.width
  local ahead = (turns_row and position.row - line or line - position.column) % count
  if line >= count then
    return nil
  elseif ahead == 0 then
    return freshly({ [direction] = true, A = true })
  elseif turns_row then
    return freshly({ [ahead <= 2 and ahead < count - ahead and "up" or "down"] = true })
  end
  return freshly({ [ahead <= count / 2 and "right" or "left"] = true })
end

--- Runs one real frame.
---@param command? Buttons
---@return boolean played whether it was a play frame, which always changes a timer
---@private
function Hands:frame(command)
  local in_play, before = ram.mode() == ram.PLAY, ram.timers()
  local reads_pad = in_play and not self.command_kept
  local buttons = reads_pad and command or {}
  buttons.B = reads_pad and self.hurry_due
  console.advance(buttons)

  local after = ram.timers()
  if not in_play or after.row == before.row and after.column == before.column then
    return false
  end
  local fired = after.row > before.row or after.column > before.column
  self.command_kept = fired and (self.command_kept or command ~= nil)
  self.hurry_due = self.hurry_due and not console.held.B
  return true
end

---@param frames integer
---@private
function Hands:wait(frames)
  for _ = 1, frames do
    local played = false
    console.await("the timers to run", function()
      return played or ram.ending()
    end, function()
      played = self:frame()
    end)
  end
end

---@param direction string
---@param line integer
---@private
function Hands:shift(direction, line)
  local command
  console.await("a shift to begin", function()
    local position = ram.position()
    command = position and command_for(position, direction, line)
    local line_has_gone = position and not command
    return ram.mode() == ram.SLIDE or ram.ending() or line_has_gone
  end, function()
    self:frame(command)
  end)
end

--- Plays one action, until the board has settled or the stage has ended.
---@param action string such as R1, W30 or B
function Hands:play(action)
  local letter, number = action:sub(1, 1), tonumber(action:sub(2), 10)
  if letter == "B" then
    self.hurry_due = true
  elseif letter == "W" then
    self:wait(number)
  else
    self:shift(DIRECTIONS[letter], number)
  end
  console.await("the board to settle", function()
    return ram.position() or ram.ending()
  end)
end

return Hands
