-- The staged game and the bot's controller, against the vectors. Runs in plain Lua, with no
-- service.

local settle = require("test.bare_console").settle

local Game = require("test.staged.game")
local board = require("test.staged.board")
local console = require("bot.console")
local dealer = require("test.staged.dealer")
local controller = require("bot.controller")
local harness = require("test.harness")
local json = require("bot.json")
local ram = require("test.staged.ram")
local screens = require("bot.screens")

local equal, get, put, modes = harness.equal, ram.get, ram.put, ram.modes

local GENERATOR = { multiplier = 5, increment = 17, modulus = 256, power_on_seed = 0xC3 }
local SPEEDS = { low = 1, medium = 2, high = 3 }
local OUTCOMES = {
  [modes.PLAY] = "unfinished", [modes.GAME_OVER] = "game_over",
  [modes.STAGE_CLEAR] = "cleared", [modes.ROUND_CLEAR] = "cleared",
}

--- A test that runs `check` on each line of a file of vectors.
---@type fun(name: string, check: fun(vector: table)): Test
local function on_vectors(name, check)
  return { "the staged game agrees with " .. name, function()
    local count = 0
    for line in io.lines(("%s/../../tests/vectors/%s"):format(harness.bot_folder, name)) do
      count = count + 1
      local fault = console.run(function()
        check(assert(json.decode(line)))
      end)
      assert(not fault, ("line %d: %s"):format(count, fault or ""))
    end
    assert(count > 0)
  end }
end

--- Presses a plan, and checks those of the outcome's fields that `expected` has.
---@type fun(game: StagedGame, plan: string, expected: table)
local function check_plan(game, plan, expected)
  local first_frame = ram.frames()
  settle(game)
  for _, move in ipairs(controller.moves(plan)) do
    controller.play(move)
    settle(game)
  end
  equal(OUTCOMES[get(ram.MODE)], expected.outcome)
  equal(board.text(), expected.board)
  equal(ram.frames() - first_frame, expected.frames)
  if expected.cursor then
    equal(ram.rows.count.get() - 1 - ram.rows.cursor.get(), expected.cursor.row)
    equal(ram.columns.cursor.get(), expected.cursor.column)
  end
  if expected.rng_after then
    equal(get(ram.GENERATOR), expected.rng_after)
  end
end

---@type fun(events: Event[]): string
local function events_text(events)
  local words = {}
  for index, event in ipairs(events) do
    words[index] = table.concat({ event.frame, event.axis, event.event }, " ")
  end
  return table.concat(words, ", ")
end

harness.run({
  on_vectors("fills.jsonl", function(vector)
    Game.power_on(vector.round, 2)
    put(ram.STAGE, vector.stage)
    put(ram.GENERATOR, vector.rng)
    dealer.deal_board()
    equal(board.text(), vector.board)
  end),

  on_vectors("deals.jsonl", function(vector)
    Game.power_on(vector.round, 2):show(modes.MENU)
    screens.reach_play(GENERATOR, vector.menu_count)
    equal(board.text(), vector.board)
    equal(get(ram.GENERATOR), vector.rng.setup)
    equal(ram.rows.timer.get(), vector.timers.row)
    equal(ram.columns.timer.get(), vector.timers.column)
  end),

  on_vectors("plays.jsonl", function(vector)
    local game = Game.power_on(1, 2)
    game:begin_setup()
    board.replace(vector.start, vector.start_cursor)
    ram.rows.timer.put(60000)
    ram.columns.timer.put(60000)
    check_plan(game, vector.plan, vector)
  end),

  on_vectors("runs.jsonl", function(vector)
    local game = Game.power_on(vector.round, SPEEDS[vector.speed])
    for _, expected in ipairs(vector.stages) do
      screens.reach_play(GENERATOR, vector.menu_count)
      equal(board.text(), expected.dealt)
      check_plan(game, expected.plan, expected)
      equal(events_text(game:record().events), events_text(expected.incoming))
    end
  end),

  on_vectors("memory.jsonl", function(vector)
    local game = Game.power_on(1, 2)
    for place, digits in vector.ram:gmatch("()(%x%x)") do
      put((place - 1) / 2, tonumber(digits, 16))
    end
    equal(board.text(), vector.board)
    check_plan(game, vector.plan, vector["then"])
    if vector.next_board then
      screens.reach_play(GENERATOR, false)
      equal(board.text(), vector.next_board)
    end
  end),
})
