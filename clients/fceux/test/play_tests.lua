-- The bot, on a game that follows the rules.

local Hands = require("bot.hands")
local console = require("bot.console")
local harness = require("test.harness")
local scene = require("test.scene")
local screens = require("bot.screens")

local contains, equal, lacks = harness.contains, harness.equal, harness.lacks

local function assert_played(game, route)
  equal(#game.stages, #route.stages)
  for index, stage in ipairs(route.stages) do
    equal(game.stages[index].dealt, stage.board)
    equal(game.stages[index].frames, stage.frames)
  end
end

return {
  { "follows a plain route from the attract demo to the end of Round 1", function()
    local count = harness.ask("/v1/routes", { objective = "shifts" }).routes[1].menu_count
    local game = scene.from_power_on(1)
    local settings = scene.settings({ route = "plain", objective = "shifts", menu_count = count })
    local report, messages = scene.run_bot(game, settings)
    equal(game.menu_count, count)
    assert_played(game, harness.ask("/v1/route", { menu_count = count }))
    contains(report, "Estimated bytes: all 14 agree\nStatus: cleared: Round 1 Stage 10\n")
    contains(report, "Stages as predicted: 1-1 to 1-10\n")
    contains(messages, "Bot done")
  end },

  { "presses B and waits to the frame, when a line fires on a wait, a move or a shift", function()
    local generator = harness.ask("/v1/game").generator
    -- B makes the row fire on frame 55, and R3 takes two moves.
    for waited = 53, 56 do
      local game, plan = scene.at(1, 1, 0), ("B W%d R3 B W2 U0"):format(waited)
      equal(console.run(function()
        screens.reach_play(generator, false)
        local hands = Hands.new()
        for action in plan:gmatch("%S+") do
          hands:play(action)
        end
      end), nil)
      local stage = game.stages[1]
      local predicted = harness.ask("/v1/simulate", { state = stage.state, plan = plan })
      equal(predicted.incoming[1].frame, 55)
      equal(stage:plan(), plan)
      equal(stage.frames, predicted.frames)
    end
  end },

  { "hits the menu counts at the ends of the range", function()
    local generator = harness.ask("/v1/game").generator
    for _, count in ipairs({ 0, 1, 2, 255 }) do
      local game = scene.from_power_on(1)
      equal(console.run(function()
        screens.reach_play(generator, count)
      end), nil)
      equal(game.menu_count, count)
    end
  end },

  { "solves board by board, through the screens between rounds", function()
    local game = scene.at(1, 10, 0, { carry = scene.skip_to_the_end(2) })
    local report = scene.run_bot(game, scene.settings({ last_round = 2 }))
    contains(report, "Status: cleared: Round 2 Stage 10\nStages as predicted: 1-10 to 2-1\n")
  end },

  { "stops at the end of the game", function()
    local report = scene.run_bot(scene.at(10, 10, 0), scene.settings({ last_round = 99 }))
    contains(report, "Status: cleared: Round 10 Stage 10\nStages as predicted: 10-10\n")
  end },

  { "waits out a slow setup, and plays through lag", function()
    local game = scene.at(1, 9, 0, { slow_setup = 4, lag_every = 3 })
    local report = scene.run_bot(game, scene.settings())
    contains(report, "Stages as predicted: 1-9 to 1-10\n")
    lacks(report, "comparisons: 0\n")
  end },

  { "takes over in the middle of a stage", function()
    local game = scene.at(1, 10, 0)
    for frame = 1, 30 do
      joypad.set(1, { A = frame == 5, left = frame == 20 })
      emu.frameadvance()
    end
    equal(game.stages[1].moves, 1)
    local report = scene.run_bot(game, scene.settings())
    contains(report, "Status: cleared")
    contains(report, "joined after the setup")
  end },

  { "waits for new cookies on a dead board, and clears it if they help", function()
    local game = scene.at(1, 5, 4, { carry = scene.skip_to_the_end(6) })
    local report = scene.run_bot(game, scene.settings({ route = "plain" }))
    contains(report, "Round 1 Stage 5\n  no plan for DOD/ODO/DOC")
    contains(report, "Status: cleared: Round 1 Stage 10\nStages as predicted: 1-10\n")
  end },

  { "stops at a game over", function()
    local report = scene.run_bot(scene.at(11, 1, 0), scene.settings({ route = "plain" }))
    contains(report, "waited for new cookies")
    contains(report, "Status: game over: Round 11 Stage 1")
  end },
}
