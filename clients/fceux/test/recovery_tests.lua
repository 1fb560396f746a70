-- The bot, when the game is not where its plan has it.

local board = require("test.staged.board")
local harness = require("test.harness")
local ram = require("test.staged.ram")
local scene = require("test.scene")

local contains, equal, lacks = harness.contains, harness.equal, harness.lacks

--- Plays a round's last stage, and checks that it is cleared, though not as predicted.
---@type fun(round: integer, twists: Twists, route: string?): string
local function report_with(round, twists, route)
  local settings = scene.settings({ last_round = round, route = route })
  local report = scene.run_bot(scene.at(round, 10, 0, twists), settings)
  contains(report, "Status: cleared: Round " .. round .. " Stage 10\nStages as predicted: none\n")
  return report
end

local function swap_the_lowest_rows()
  for x = 0, ram.columns.count.get() - 1 do
    local lowest, above = ram.rows.cell(0, x), ram.rows.cell(1, x)
    local cookie = ram.get(lowest)
    ram.put(lowest, ram.get(above))
    ram.put(above, cookie)
  end
  ram.put(ram.IS_SETTLED, ram.NO)
end

--- Plays the first frames of a stage as a person might.
---@param pads Buttons[]
local function press_first(pads)
  for frame = 1, 10 do
    joypad.set(1, { A = frame == 5 })
    emu.frameadvance()
  end
  for _, pad in ipairs(pads) do
    joypad.set(1, pad)
    emu.frameadvance()
  end
end

---@type Test[]
return {
  { "goes on when the board changes in the middle of an expert stage", function()
    for _, route in ipairs({ "off", "plain" }) do
      local twists = { after_frame = scene.once_from(9, swap_the_lowest_rows) }
      local report = report_with(11, twists, route)
      contains(report, "board after ")
      contains(report, "went on from state 2")
    end
  end },

  { "goes on when a line comes early in the middle of an expert stage", function()
    local report = report_with(11, {
      after_frame = scene.once_from(400, function()
        ram.columns.timer.put(0)
      end),
    })
    contains(report, "column timer after ")
    contains(report, "went on from state 2")
  end },

  { "goes on when a change leaves the board dead", function()
    local report = report_with(1, {
      after_frame = scene.once_from(9, function()
        board.replace("HF/FD", { row = 0, column = 0 })
      end),
    }, "steered")
    contains(report, "left the route")
  end },

  { "goes on when the player loads a savestate", function()
    local earlier, game = savestate.create(), scene.at(1, 10, 0)
    press_first({ {} })
    savestate.save(earlier)
    game.twists.after_frame = scene.once_from(100, function()
      savestate.load(earlier)
    end)
    local report = scene.run_bot(game, scene.settings())
    contains(report, "Status: cleared: Round 1 Stage 10")
    contains(report, "board after ")
  end },

  { "takes over in the middle of a slide", function()
    local game = scene.at(1, 10, 0)
    press_first({ { left = true }, { A = true, down = true }, {} })
    equal(ram.get(ram.MODE), ram.modes.SLIDE)
    local report = scene.run_bot(game, scene.settings())
    contains(report, "Status: cleared: Round 1 Stage 10")
    contains(report, "joined after the setup")
    lacks(report, "went on from")
  end },

  { "takes over while a firing line keeps the player's shift", function()
    local game = scene.at(1, 10, 0)
    press_first({})
    ram.rows.timer.put(0)
    joypad.set(1, { A = true, down = true })
    emu.frameadvance()
    equal(ram.get(ram.KEPT), 3)
    local report = scene.run_bot(game, scene.settings())
    contains(report, "Status: cleared: Round 1 Stage 10")
    lacks(report, "went on from")
  end },

  { "solves the board that is there, if a setup deals another", function()
    local report = report_with(1, {
      after_setup = function()
        board.replace("SYFS/FSSF/SFFS", { row = 2, column = 0 })
      end,
    }, "plain")
    contains(report, "board at the start: game SYFS/FSSF/SFFS; predicted ")
    contains(report, "cursor at the start: game 2,0; predicted 1,3")
    lacks(report, "went on from")
  end },

  { "keeps its plan through a difference that does no harm", function()
    local report = report_with(1, {
      after_frame = scene.once_from(1, function()
        ram.columns.timer.put(ram.columns.timer.get() + 5)
      end),
    }, "steered")
    local plan, rest = report:match("plan ([^\n]+)\n.*went on from state %S+ plan ([^\n]+)")
    equal(plan:sub(-#rest), rest)
    lacks(report, "left the route")
  end },

  { "asks for a new route from memory when the game leaves the old one", function()
    local state
    local game = scene.at(1, 8, 0, {
      before_setup = function()
        if ram.get(ram.STAGE) == 9 then
          ram.put(ram.GENERATOR, ram.get(ram.GENERATOR) + 1)
          state = harness.position().state
        end
      end,
    })
    local report = scene.run_bot(game, scene.settings({ route = "steered" }))
    contains(report, "Stages as predicted: 1-8, 1-10\n")
    contains(report, "  setup, from what was carried: ")
    contains(report, "left the route")
    local query = { state = state, objective = "frames", steer = "hurry" }
    scene.assert_played(game, harness.ask("/v1/route", query))
  end },

  { "stops at a game over that no plan escapes", function()
    local game = scene.at(11, 1, 0, {
      after_setup = function()
        board.replace("H/F/D/C/O/S/H", { row = 0, column = 0 })
        ram.rows.position.put(1)
        ram.put(ram.rows.undrawn, ram.NO)
        ram.rows.timer.put(20)
      end,
    })
    local report = scene.run_bot(game, scene.settings())
    contains(report, "waited for new cookies")
    contains(report, "Status: game over: Round 11 Stage 1")
  end },
}
