-- The emulator's pad and clock.
--
-- Lua 5.1 cannot yield through pcall, so the bot runs in a coroutine, which lets its errors be
-- caught. It yields each FCEUX call that lets time pass to `console.run`.

local console = {}

local BUTTONS = { "right", "left", "down", "up", "start", "select", "B", "A" }
-- A minute: far longer than any screen or clear.
local PATIENCE = 3600

---@alias Buttons table<string, boolean> by the names that joypad.set takes

--- What the game saw the last time that it read the pad.
---@type Buttons
console.held = {}
--- Frames on which the game read the pad.
console.frames = 0
--- Frames on which it did not.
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

--- Calls `frame`, which runs one frame, until `is_done`. Stops the bot if that never comes.
---@param awaited string what for, in words
---@param is_done fun(): any
---@param frame? fun() by default, one with nothing pressed
function console.await(awaited, is_done, frame)
  for _ = 1, PATIENCE do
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

--- Returns once the player has unpaused.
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
