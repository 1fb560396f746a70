-- What the recording of a whole movie and its replay share: the game, and a summary of its end.

local Game = require("test.staged.game")
local cartridge = require("test.cartridge")

local whole_movie = {}

--- Starts the staged game at a fixed frame after power-on, so that a replay meets the same one.
---@return StagedGame
function whole_movie.start_game()
  assert(emu.framecount() <= cartridge.STARTING_FRAMES)
  while emu.framecount() < cartridge.STARTING_FRAMES do
    emu.frameadvance()
  end
  return Game.power_on(1, 2, { slow_setup = 2 })
end

--- The frame, each stage's board and length, and every byte of memory.
---@param game StagedGame
---@return string
function whole_movie.ending(game)
  local lines = {}
  for name, record in pairs(game.stages) do
    lines[#lines + 1] = ("%s %s %d"):format(name, record.dealt, record.frames or 0)
  end
  table.sort(lines)
  lines[#lines + 1] = "frame " .. emu.framecount()
  lines[#lines + 1] = memory.readbyterange(0, 2048):gsub(".", function(byte)
    return ("%02x"):format(byte:byte())
  end)
  return table.concat(lines, "\n")
end

return whole_movie
