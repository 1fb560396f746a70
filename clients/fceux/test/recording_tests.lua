-- Records a movie from power-on while the bot plays. replay_tests.lua then plays it back.

local harness = require("test.harness")
local scene = require("test.scene")
local whole_movie = require("test.whole_movie")

local MENU_COUNT = 1

harness.run({
  { "a whole movie records while the bot plays a steered route, and pauses once", function()
    movie.record(harness.folder .. "whole.fm2", 0)
    local game = whole_movie.start_game()
    -- A player takes a moment to load the script.
    for _ = 1, 90 do
      emu.frameadvance()
    end

    local settings = scene.settings({ route = "steered", menu_count = MENU_COUNT, last_round = 2 })
    local holder, dead_port = harness.own_port(false)
    game.twists.after_frame = scene.once_from(1, function()
      settings.port = dead_port
    end)
    scene.unpause_after(function()
      settings.port = harness.port
    end)
    local report, messages = scene.run_bot(game, settings)
    holder:close()
    harness.write("whole.txt", whole_movie.ending(game))
    movie.stop()

    harness.contains(messages, "Unpause to try again")
    harness.contains(report, "Stages as predicted: 1-1 to 2-10\n")
    local query = { menu_count = MENU_COUNT, objective = "frames", steer = "hurry", last_round = 2 }
    scene.assert_played(game, harness.ask("/v1/route", query))
  end },
})
