-- The bot, on a game that follows the rules.

local Game = require("test.staged.game")
local board = require("test.staged.board")
local harness = require("test.harness")
local ram = require("test.staged.ram")
local scene = require("test.scene")

local contains, equal, lacks = harness.contains, harness.equal, harness.lacks

---@type fun(record: StageRecord): boolean
local function had_a_landing(record)
  for _, event in ipairs(record.events) do
    if event.event == "landed" then
      return true
    end
  end
  return false
end

---@type Test[]
return {
  { "follows a plain route from the attract demo to the end of Round 1", function()
    local count = harness.ask("/v1/routes", { objective = "shifts" }).routes[1].menu_count
    local game = Game.power_on(1, 2)
    board.replace("HF/FH", { row = 0, column = 0 })
    ram.put(ram.DEMO, 1)
    game:show(ram.modes.PLAY)
    local settings = scene.settings({ route = "plain", objective = "shifts", menu_count = count })
    local report, messages = scene.run_bot(game, settings)
    equal(ram.get(ram.MENU_COUNT), count)
    scene.assert_played(game, harness.ask("/v1/route", { menu_count = count, incoming = "use" }))
    contains(report, "Estimated bytes: all 14 agree\nStatus: cleared: Round 1 Stage 10\n")
    contains(report, "Stages as predicted: 1-1 to 1-10\n")
    lacks(report, "yoshis-cookie review")
    contains(messages, "Bot done")
  end },

  { "plays a whole steered expert round, from the menu, in the route's frames", function()
    local game = Game.power_on(11, 2)
    game:show(ram.modes.MENU)
    local settings = scene.settings({ route = "steered", menu_count = 1, last_round = 11 })
    local report = scene.run_bot(game, settings)
    contains(report, "Status: cleared: Round 11 Stage 10\nStages as predicted: 11-1 to 11-10\n")
    local query = { menu_count = 1, round = 11, objective = "frames", incoming = "use" }
    query.steer = "hurry"
    scene.assert_played(game, harness.ask("/v1/route", query))
    for _, record in pairs(game.stages) do
      contains(record.dealt, "S")
      assert(had_a_landing(record))
    end
  end },

  { "times only a run's last stage to its last press, with or without a route", function()
    for _, route in ipairs({ "off", "plain" }) do
      local game = scene.at(1, 9, 0)
      local query = { state = harness.position().state, objective = "frames", incoming = "use" }
      local report = scene.run_bot(game, scene.settings({ route = route, timed_to = "last_press" }))
      contains(report, "Stages as predicted: 1-9 to 1-10\n")
      local to_the_end = harness.ask("/v1/route", query)
      query["until"] = "last_press"
      local to_the_press = harness.ask("/v1/route", query)
      assert(to_the_press.last_press < to_the_end.last_press)
      scene.assert_played(game, to_the_press)
    end
  end },

  { "plays through a dead board", function()
    for _, route in ipairs({ "off", "plain" }) do
      local game = scene.at(1, 5, 4, { before_setup = scene.skip_to_the_end(6) })
      assert(harness.ask("/v1/simulate", { state = harness.position().state, plan = "" }).dead)
      local report = scene.run_bot(game, scene.settings({ route = route }))
      contains(report, "Status: cleared: Round 1 Stage 10\nStages as predicted: 1-5\n")
      assert(had_a_landing(game.stages["1-5"]))
    end
  end },

  { "solves board by board, through the screens between rounds, and times them", function()
    local game = scene.at(1, 9, 0, { before_setup = scene.skip_to_the_end(2) })
    local report = scene.run_bot(game, scene.settings({ last_round = 2 }))
    contains(report, "Status: cleared: Round 2 Stage 10\nStages as predicted: 1-9 to 2-1\n")
    local modes = ram.modes
    for line, mode in pairs({
      ["stage clear ($0F): %d before 1-10, 2-10\n"] = modes.STAGE_CLEAR,
      ["cutscene ($36): %d before 2-1\n"] = modes.CUTSCENE,
      ["round banner ($04): %d before 2-1\n"] = modes.BANNER,
      ["round banner ($05): %d before 2-1\n"] = modes.BANNER_END,
    }) do
      contains(report, line:format(Game.DEAF_FRAMES[mode] + 1))
    end
    contains(report, "round clear ($16): ")
    contains(report, "wait for a press ($14): ")
    contains(report, "setup: 0 before 1-9 to 2-10\n")
  end },

  { "stops at the end of a normal game, and of an expert one", function()
    local report = scene.run_bot(scene.at(10, 10, 0), scene.settings({ last_round = 99 }))
    contains(report, "Status: cleared: Round 10 Stage 10\nStages as predicted: 10-10\n")
    report = scene.run_bot(scene.at(99, 10, 0), scene.settings({ last_round = 99 }))
    contains(report, "Status: cleared: Round 99 Stage 10\nStages as predicted: 99-10\n")
  end },

  { "waits out a slow setup, and plays an expert stage through lag", function()
    local game = scene.at(11, 10, 0, { slow_setup = 4, lag_every = 7 })
    local report = scene.run_bot(game, scene.settings({ last_round = 11, route = "plain" }))
    contains(report, "Stages as predicted: 11-10\n")
    assert(report:find("setup: [45] before 11%-10\n"), report)
    lacks(report, "comparisons: 0\n")
  end },

  { "reads the round's seconds high byte first", function()
    local game = scene.at(1, 10, 0)
    memory.writebyte(0xAC, 1)
    memory.writebyte(0xAD, 44)
    local query = { round = 1, stage = 10, rng = 0, round_seconds = 300 }
    local timer
    game.twists.after_setup = function()
      timer = ram.rows.timer.get()
    end
    contains(scene.run_bot(game, scene.settings()), "Stages as predicted: 1-10\n")
    equal(timer, harness.ask("/v1/deal", query).timers.row)
  end },
}
