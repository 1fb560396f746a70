-- The staged game against the service, on seeded positions that reach the rules which the vectors
-- leave out: Yoshi cookies that come due, rescues and cross clears. Runs in plain Lua.

local settle = require("test.bare_console").settle

local Game = require("test.staged.game")
local board = require("test.staged.board")
local console = require("bot.console")
local observer = require("bot.observer")
local controller = require("bot.controller")
local harness = require("test.harness")
local ram = require("test.staged.ram")

local get, put = ram.get, ram.put

local CASES, MOVES = tonumber(os.getenv("TEST_CASES") or "150", 10), 12
local ROUNDS = { 1, 2, 4, 6, 9, 11, 12, 13, 16, 21, 99 }

local seed = 1
--- A seeded number from `least` to `most`, the same on every machine.
---@type fun(least: integer, most: integer): integer
local function random(least, most)
  seed = seed * 48271 % 2147483647
  return least + seed % (most - least + 1)
end

--- A board of the stage's kinds. Most are thin, since the rare rules need thin boards.
---@return string
local function random_board()
  local sizes = { random(1, 2), random(1, 6) }
  local width = table.remove(sizes, random(1, 2))
  local shell, cells = get(ram.ROUND) > 10 and random(1, width * sizes[1] + 1), {}
  for cell = 1, width * sizes[1] do
    local kind = (get(ram.KINDS + random(0, get(ram.KIND_COUNT) - 1)) - 0x10) / 2 + 1
    cells[cell] = cell == shell and "S" or random(1, 8) == 1 and "Y" or ("HFDCO"):sub(kind, kind)
  end
  return table.concat(cells):gsub(("."):rep(width), "/%0"):sub(2)
end

---@return StagedGame
local function random_game()
  local game = Game.power_on(ROUNDS[random(1, #ROUNDS)], random(1, 3))
  put(ram.STAGE, random(1, 10))
  put(ram.GENERATOR, random(0, 255))
  game:begin_setup()
  board.replace(random_board(), { row = 0, column = 0 })
  ram.stage_seconds.put(random(0, 1) * random(0, 90))
  ram.round_seconds.put(ram.stage_seconds.get() + random(0, 400))
  for kind = 0, 4 do
    put(ram.COUNTERS + 4 * kind, random(0, 20))
  end
  for _, axis in ipairs(ram.axes) do
    axis.timer.put(random(0, 60))
  end
  return game
end

---@return string
local function random_move()
  local hurry = random(1, 3) > 1 and "B " or ""
  if random(1, 4) > 1 then
    return hurry .. "W" .. random(1, 90)
  end
  local letter = random(1, 4)
  local axis = letter <= 2 and ram.rows or ram.columns
  return hurry .. ("RLUD"):sub(letter, letter) .. random(0, axis.count.get() - 1)
end

---@type fun(real: Figures, predicted: Figures, question: string)
local function assert_agree(real, predicted, question)
  for _, name in ipairs(observer.differences(real, predicted)) do
    local text = "%s: %s is %s in the staged game, and %s in the service"
    error(text:format(question, name, tostring(real[name]), tostring(predicted[name])), 0)
  end
end

--- Each move is predicted from memory alone, so all that it depends on must be in the map.
---@param game StagedGame
local function play_case(game)
  for _ = 1, MOVES do
    local state, first_frame = harness.position().state, ram.frames()
    settle(game)
    local move = get(ram.MODE) == ram.modes.PLAY and random_move() or ""
    local can_play, predicted = pcall(harness.ask, "/v1/simulate", { state = state, plan = move })
    if not can_play then
      -- A landing has cleared the line that the cursor was on its way to.
      return harness.contains(tostring(predicted), "off_board")
    end
    if move ~= "" then
      controller.play(move)
      settle(game)
    end

    local question = ("state %s, plan %s"):format(state, move)
    local real = { board = board.text(), frames = ram.frames() - first_frame }
    assert_agree(real, { board = predicted.board, frames = predicted.frames }, question)
    harness.equal(get(ram.MODE) == ram.modes.PLAY, predicted.outcome == "unfinished")
    if predicted.outcome ~= "unfinished" then
      return assert_agree({ rng = get(ram.GENERATOR) }, { rng = predicted.rng_after }, question)
    end
    real = observer.figures(harness.position(), get(ram.GENERATOR))
    assert_agree(real, observer.figures(predicted, predicted.rng_after), question)
  end
end

harness.run({
  { "the service reads the staged game's memory, and agrees with what comes of it", function()
    for case = 1, CASES do
      local fault = console.run(function()
        play_case(random_game())
      end)
      assert(not fault, ("case %d: %s"):format(case, fault or ""))
    end
  end },
})
