-- Records a movie from power-on while the bot plays. replay_tests.lua then plays it back.

local harness = require("test.harness")
local scene = require("test.scene")
local whole_movie = require("test.whole_movie")

local MENU_COUNT = 1
--- The fastest plans from this count meet a dead board in Round 1.
local DEAD_MENU_COUNT = 60

harness.run({
  { "a whole movie records while the bot plays a steered route, and pauses once", function()
    movie.record(harness.folder .. "whole.fm2", 0)
    local game = whole_movie.start_game()
    -- A player takes a moment to load the script.
    for _ = 1, 90 do
      emu.frameadvance()
    end

    local settings = scene.settings({ route = "steered", menu_count = MENU_COUNT, last_round = 2 })
    settings.timed_to = "last_press"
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
    harness.write("whole-report.txt", report)
    movie.stop()

    harness.contains(messages, "Unpause to try again")
    harness.contains(report, "Stages as predicted: 1-1 to 2-10\n")
    local query = { menu_count = MENU_COUNT, objective = "frames", steer = "hurry", last_round = 2 }
    query["until"] = "last_press"
    local route = harness.ask("/v1/route", query)
    scene.assert_played(game, route)

    local frame, last_press = 0, nil
    for buttons in harness.read("whole.fm2"):gmatch("\n|%d|([^|]*)") do
      frame, last_press = frame + 1, buttons:find("%u") and frame or last_press
    end
    harness.contains(report, ("Last press: frame %d of the movie\n"):format(last_press))
    local last_stage = tonumber(report:match("2%-10: %-%-state %S+ %-%-first%-frame (%d+)"))
    local last_frame = last_stage + route.stages[20].frames
    harness.equal(last_frame - last_press, route.frames - route.last_press)
  end },

  { "a movie of an unsteered round with a dead board is reviewed whole", function()
    emu.registerafter(nil)
    movie.record(harness.folder .. "unsteered.fm2", 0)
    emu.frameadvance()
    local game = whole_movie.start_game()
    local query = { menu_count = DEAD_MENU_COUNT, objective = "frames" }
    harness.equal(harness.ask("/v1/route", query).complete, false)
    local settings = scene.settings({ menu_count = DEAD_MENU_COUNT, last_round = 1 })
    local report = scene.run_bot(game, settings)
    movie.stop()

    local review = whole_movie.review("unsteered.fm2", "--run")
    whole_movie.assert_found(review, game, report, 10)
    local counts = (" %s "):format(table.concat(review.menu_counts, " "))
    harness.contains(counts, (" %d "):format(DEAD_MENU_COUNT))
  end },
})
