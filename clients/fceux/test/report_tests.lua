-- The bot, on a game that departs from the rules.

local Game = require("test.staged_game")
local harness = require("test.harness")
local scene = require("test.scene")
local staged = require("test.staged_memory")

local contains, equal, lacks = harness.contains, harness.equal, harness.lacks

local function report_with(twists, settings)
  local game = scene.at(1, 10, 0, twists)
  local report = scene.run_bot(game, scene.settings(settings))
  contains(report, "Status: cleared: Round 1 Stage 10\nStages as predicted: none\n")
  return report, game.stages[1]
end

--- The report on a cartridge with these bytes changed.
local function report_on_cartridge(changes)
  local function swap()
    for offset, byte in pairs(changes) do
      changes[offset] = rom.readbyte(offset)
      rom.writebyte(offset, byte)
    end
  end
  swap()
  local report = scene.run_bot(scene.at(1, 10, 0), scene.settings())
  swap()
  return report
end

return {
  { "reports passes that take longer, with what repeats the prediction", function()
    local report, stage = report_with({ longer_passes = 3 })
    local state, plan = report:match("state (%S+), plan ([^\n]+)")
    local predicted = harness.ask("/v1/simulate", { state = state, plan = plan }).frames
    assert(stage.frames > predicted)
    contains(report, ("frames: game %d; predicted %d\n"):format(stage.frames, predicted))
    contains(report, "frames of ")
  end },

  { "reports another generator and timer, and starts a frame late", function()
    local generator, timer
    local report = report_with({
      deal = function(deal)
        generator, timer = deal.rng.setup, deal.timers.row
        deal.rng.setup, deal.timers.row = (generator + 1) % 256, timer - 50
      end,
    })
    local text = "generator at the start: game $%02X; predicted $%02X\n"
    contains(report, text:format((generator + 1) % 256, generator))
    contains(report, ("row timer at the start: game %d; predicted %d\n"):format(timer - 50, timer))
    contains(report, "lower timer at the end")
    contains(report, "plan W1 ")
    lacks(report, "frames of ")
    lacks(report, "frames: ")
  end },

  { "reports another board and cursor, and solves what is there", function()
    local report = report_with({
      deal = function(deal)
        deal.board, deal.cursor = "SYFS/FSSF/SFFS", { row = 2, column = 0 }
      end,
    }, { route = "plain" })
    contains(report, "board at the start: game SYFS/FSSF/SFFS; predicted ")
    contains(report, "cursor at the start: game 2,0; predicted 1,3")
  end },

  { "reports a board that changes under a plan, and finishes it", function()
    local game = scene.at(1, 10, 0)
    local show_frame = game.frame
    function game:frame()
      show_frame(self)
      local stage = self.stages[1]
      if stage and stage.frames == 0 then
        stage.board = stage.board:gsub("(.*)/(.*)", "%2/%1")
      end
    end
    local report = scene.run_bot(game, scene.settings())
    contains(report, "board after ")
    contains(report, "Status: cleared")
  end },

  { "asks for a new route from memory when the game leaves the old one", function()
    local game = scene.at(1, 8, 0, {
      carry = function(carry)
        carry.rng = carry.stage == 9 and (carry.rng + 1) % 256 or carry.rng
      end,
    })
    local report = scene.run_bot(game, scene.settings({ route = "steered" }))
    contains(report, "Stages as predicted: 1-8, 1-10\n")
    contains(report, "Round 1 Stage 9\n  setup, from what was carried: ")
    contains(report, "left the route")
    local query = { state = game.stages[2].state, objective = "frames", steer = "hurry" }
    equal(game.stages[2].frames + game.stages[3].frames, harness.ask("/v1/route", query).frames)
  end },

  { "gives the cartridge's values where the estimated bytes are wrong", function()
    local report = report_on_cartridge({ [0x69E7] = 0x55, [0x69F2] = 0x66, [0x69FE] = 0x01 })
    contains(report, table.concat({
      "Estimated bytes: 2 of 14 differ",
      "  level 3 stage 1: cartridge $55, estimated $50",
      "  level 6 stage 3: cartridge $66, estimated $60",
      "  level 10 stage 3: cartridge $01, read $00",
    }, "\n"))
    lacks(report, "Size table")
  end },

  { "warns of a cartridge with another size table", function()
    contains(report_on_cartridge({ [0x1EB1C + 209] = 4 }), "Size table: differs")
  end },

  { "gives up on a game that it does not know", function()
    local game = Game.start(function()
      staged.mode(0x77)
    end)
    local report = scene.run_bot(game, scene.settings())
    contains(report, "stopped in mode $77: waited a minute for a stage to begin")
  end },
}
