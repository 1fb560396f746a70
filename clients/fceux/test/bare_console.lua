-- The FCEUX calls that the staged game and the bot's controller use, in plain Lua. Nothing is
-- emulated, so the staged game runs through the vectors many times faster.

local cartridge = require("test.cartridge")

local BITS = { right = 128, left = 64, down = 32, up = 16, start = 8, select = 4, B = 2, A = 1 }

local bytes, file, frames = {}, cartridge.build(), 0
local after_frame ---@type fun()

rawset(_G, "memory", {
  readbyte = function(address) return bytes[address] or 0 end,
  readbyterange = function(first, length)
    local text = {}
    for index = 1, length do
      text[index] = string.char(bytes[first + index - 1] or 0)
    end
    return table.concat(text)
  end,
  writebyte = function(address, value) bytes[address] = value end,
})

rawset(_G, "rom", {
  readbyte = function(offset) return file:byte(offset + 1) end,
})

rawset(_G, "joypad", {
  set = function(_, buttons)
    local bits = 0
    for name, bit in pairs(BITS) do
      bits = bits + (buttons[name] and bit or 0)
    end
    bytes[cartridge.PAD] = bits
  end,
})

rawset(_G, "emu", {
  frameadvance = function()
    frames = frames + 1
    after_frame()
  end,
  framecount = function() return frames end,
  lagged = function() return false end,
  registerafter = function(callback) after_frame = callback end,
  speedmode = function(_) end,
})

local console = require("bot.console")
local ram = require("test.staged.ram")
local stage = require("test.staged.stage")

local bare_console = {}

--- Lets slides and passes run out. Unlike the bot, it may ask the game whether more are due.
---@param game StagedGame
function bare_console.settle(game)
  console.await("the board to settle", function()
    assert(not game.fault, game.fault)
    local mode = ram.get(ram.MODE)
    return not stage.MODES[mode] or mode == ram.modes.PLAY and not stage.due_pass()
  end)
end

return bare_console
