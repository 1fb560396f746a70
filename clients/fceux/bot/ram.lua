-- The few bytes that the bot needs on every frame. The service reads the rest, from `ram.dump`.

local ram = {}

ram.TITLE = 0x01
ram.PLAY = 0x02
ram.SLIDE = 0x03
ram.GAME_OVER = 0x06
ram.MENU = 0x12
ram.BEFORE_SETUP = 0x14

--- The screens between two stages, by their mode.
---@type table<integer, string>
ram.SCREENS = {
  [0x0F] = "stage clear",
  [0x16] = "round clear",
  [0x36] = "cutscene",
  [0x04] = "round banner",
  [0x05] = "round banner",
  [ram.BEFORE_SETUP] = "wait for a press",
}

local byte = memory.readbyte

--- All of the console's memory, as /v1/memory takes it.
---@return string
function ram.dump()
  return memory.readbyterange(0, 2048)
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
  return ram.SCREENS[mode] and "cleared"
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
  return { row = byte(0x0416) + 256 * byte(0x0417), column = byte(0x0418) + 256 * byte(0x0419) }
end

--- Whether a firing line has deferred the last command, so the next play frame ignores the pad.
---@return boolean
function ram.has_kept_command()
  return byte(0x03E0) ~= 0
end

---@return integer row the cursor's, from the top
---@return integer height
function ram.cursor_row()
  return (byte(0x03E2) - byte(0x03E4)) / 2, (16 - byte(0x03E4)) / 2
end

---@return integer column the cursor's
---@return integer width
function ram.cursor_column()
  return byte(0x03E3) / 2, byte(0x03E7) / 2 + 1
end

return ram
