-- What the report says of a game, or a cartridge, that departs from the rules.

local cartridge = require("test.cartridge")
local harness = require("test.harness")
local ram = require("test.staged.ram")
local scene = require("test.scene")

local contains, lacks = harness.contains, harness.lacks

--- The report on the end of Round 3, on a cartridge with these bytes changed.
---@type fun(changes: table<integer, integer>, port: integer?): string
local function report_on_cartridge(changes, port)
  local before = {}
  for offset, byte in pairs(changes) do
    before[offset] = rom.readbyte(offset)
    rom.writebyte(offset, byte)
  end
  local report = scene.run_bot(scene.at(3, 10, 1), scene.settings({ port = port, last_round = 3 }))
  for offset, byte in pairs(before) do
    rom.writebyte(offset, byte)
  end
  return report
end

---@type Test[]
return {
  { "reports passes that take longer, with what repeats the prediction", function()
    local report = scene.run_bot(scene.at(1, 10, 0, { longer_passes = 3 }), scene.settings())
    contains(report, "Status: cleared: Round 1 Stage 10\nStages as predicted: none\n")
    local state, plan = report:match("state (%S+), plan ([^\n]+)")
    for _, step in ipairs(harness.ask("/v1/simulate", { state = state, plan = plan }).steps) do
      local line = ("frames of %s on frame %d: game %d; predicted %d\n"):format(
        step.action, step.frame, step.frames + 3 * #step.clears, step.frames)
      local check = #step.clears > 0 and contains or lacks
      check(report, line)
    end
  end },

  { "reports another generator and timer at the start, and nothing that follows", function()
    local generator, timer
    local game = scene.at(1, 10, 0, {
      after_setup = function()
        generator, timer = ram.get(ram.GENERATOR), ram.rows.timer.get()
        ram.put(ram.GENERATOR, generator + 1)
        ram.rows.timer.put(timer - 50)
      end,
    })
    local report = scene.run_bot(game, scene.settings())
    local text = "generator at the start: game $%02X; predicted $%02X\n"
    contains(report, text:format((generator + 1) % 256, generator))
    contains(report, ("row timer at the start: game %d; predicted %d\n"):format(timer - 50, timer))
    contains(report, "Status: cleared")
    lacks(report, " after ")
  end },

  { "gives the cartridge's values where the estimated bytes are wrong", function()
    local report = report_on_cartridge({ [0x69E7] = 0x55, [0x69F2] = 0x66, [0x69FE] = 0x01 })
    contains(report, table.concat({
      "Estimated bytes: 2 of 14 differ",
      "  level 3 stage 1: cartridge $55, estimated $50",
      "  level 6 stage 3: cartridge $66, estimated $60",
      "  level 10 stage 3: cartridge $01, read $00",
      "  To play by your cartridge's odds, start the service with --cartridge GAME.nes.",
      "  `yoshis-cookie cartridge GAME.nes` prints its table.",
    }, "\n"))
    lacks(report, "Size table")
  end },

  { "predicts a cartridge with other odds only if the service has read it", function()
    local report = report_on_cartridge(cartridge.OTHER_ODDS)
    contains(report, "Status: cleared: Round 3 Stage 10\nStages as predicted: none\n")
    report = report_on_cartridge(cartridge.OTHER_ODDS, harness.other_odds_port)
    contains(report, "Estimated bytes: none; the service has read a cartridge's\nStatus: cleared")
    contains(report, "Stages as predicted: 3-10\n")
  end },

  { "warns of a cartridge with another size table", function()
    contains(report_on_cartridge({ [0x1EB1C + 209] = 4 }), "Size table: differs")
  end },

  { "gives up on a game that it does not know", function()
    local game = scene.at(1, 10, 0)
    game:show(0x77)
    local report = scene.run_bot(game, scene.settings())
    contains(report, "stopped in mode $77: waited a minute for a stage to begin")
  end },
}
