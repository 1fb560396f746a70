-- Runs in a new FCEUX, with no bot, while it plays the movie that recording_tests.lua made.

local harness = require("test.harness")
local whole_movie = require("test.whole_movie")

local equal = harness.equal

local game ---@type StagedGame

harness.run({
  { "a whole movie replays to the same end, in every byte of memory", function()
    equal(movie.mode(), "playback")
    movie.replay()
    game = whole_movie.start_game()
    while emu.framecount() < movie.length() do
      emu.frameadvance()
    end
    equal(game.fault, nil)
    equal(whole_movie.ending(game), harness.read("whole.txt"))
  end },

  { "a whole movie can be reviewed with the flags in the report", function()
    local reviewed, report = 0, assert(harness.read("whole-report.txt"))
    for name, flags in report:gmatch("(1%-%d+): (%-%-state [^\n]+)") do
      local review = whole_movie.review("whole.fm2", flags)
      equal(review.outcome, "cleared")
      equal(review.frames, game.stages[name].frames)
      reviewed = reviewed + 1
    end
    equal(reviewed, 10)
  end },

  { "a whole movie is reviewed with no flags, and wastes nothing", function()
    local review = whole_movie.review("whole.fm2", "--run --until last_press")
    whole_movie.assert_found(review, game, assert(harness.read("whole-report.txt")), 20)
    equal(review.wasted_frames, 0)
    assert(review.steering_frames > 0)
  end },
})
