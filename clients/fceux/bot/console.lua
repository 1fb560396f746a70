-- The emulator's pad and clock.
--
-- Lua 5.1 cannot yield through pcall, so the bot runs in a coroutine, which lets its errors be
-- caught. The bot yields each FCEUX call that advances time, and `console.run` makes the call.

local console = {}

local BUTTONS = { "right", "left", "down", "up", "start", "select", "B", "A" }
-- The frames after which a wait fails: a minute, far longer than any screen or clear.
local MAX_WAIT_FRAMES = 3600

---@alias Buttons table<string, boolean> by the names that joypad.set takes

--- The buttons that the game saw the last time that it read the pad.
---@type Buttons
console.held = {}
--- Frames on which the game read the pad.
console.frames = 0
--- Frames on which the game did not read the pad.
console.lag = 0
--- The emulator's number for the last frame with a button down.
---@type integer?
console.last_press = nil

---@param body fun()
---@return string? fault the error that ended `body`, if any
function console.run(body)
  local thread = coroutine.create(body)
  while true do
    local running, result = coroutine.resume(thread)
    if coroutine.status(thread) == "dead" then
      return not running and tostring(result) or nil
    end
    result()
  end
end

--- Runs one real frame with these buttons and no others, whatever the player holds.
---@param buttons Buttons
function console.advance(buttons)
  local pad = {}
  for _, name in ipairs(BUTTONS) do
    pad[name] = buttons[name] or false
    console.last_press = pad[name] and emu.framecount() or console.last_press
  end
  joypad.set(1, pad)
  coroutine.yield(emu.frameadvance)
  if emu.lagged() then
    console.lag = console.lag + 1
  else
    console.held, console.frames = pad, console.frames + 1
  end
end

--- Calls `frame`, which runs one frame, until `is_done`. Stops the bot after a minute.
---@param awaited string what is awaited, for the error message
---@param is_done fun(): any
---@param frame? fun() by default, runs a frame with nothing pressed
function console.await(awaited, is_done, frame)
  for _ = 1, MAX_WAIT_FRAMES do
    if is_done() then
      return
    end
    (frame or console.idle)()
  end
  error(("waited a minute for %s; is this Yoshi's Cookie (USA)?"):format(awaited), 0)
end

function console.idle()
  console.advance({})
end

--- Shows a line on the screen and in the Lua console.
---@param text string
function console.say(text)
  emu.message(text)
  print(text)
end

--- Pauses the emulator, and returns once the player has unpaused.
---@param reason string
function console.pause(reason)
  console.say(reason)
  -- FCEUX runs one more frame before a pause takes hold, so go back to this one afterwards.
  local now = savestate.create()
  savestate.save(now)
  coroutine.yield(emu.pause)
  coroutine.yield(emu.frameadvance)
  savestate.load(now)
end

return console
