-- What the recording of a whole movie and its replay share: the game, its end and its review.

local Game = require("test.staged.game")
local cartridge = require("test.cartridge")
local harness = require("test.harness")
local json = require("bot.json")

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

--- What `yoshis-cookie review` says of a movie in the scratch folder.
---@type fun(name: string, flags: string): table
function whole_movie.review(name, flags)
  local command = 'cd "$TEST_FOLDER" && "$TEST_BINARY" review %s --json %s >review.json'
  harness.equal(os.execute(command:format(name, flags)), 0)
  return (assert(json.decode(assert(harness.read("review.json")))))
end

--- Checks a review of a whole movie against the game, and the first frames in the bot's report.
---@type fun(review: table, game: StagedGame, report: string, stages: integer)
function whole_movie.assert_found(review, game, report, stages)
  harness.equal(review.held.stages, stages)
  harness.equal(#review.stops, 0)
  for _, stage in ipairs(review.stages) do
    local line = ("\n  %d%%-%d: %%S+ %%S+ %%S+ (%%d+)"):format(stage.round, stage.stage)
    harness.equal(stage.first_frame, tonumber(report:match(line)))
    harness.equal(stage.frames, game.stages[stage.round .. "-" .. stage.stage].frames)
  end
end

return whole_movie
