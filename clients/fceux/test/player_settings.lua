-- Takes the place of settings.lua in a copy of the bot that FCEUX itself loads, as for a player.

local harness = require("test.harness")
local scene = require("test.scene")

local game = scene.at(1, 10, 0)

local function check_report()
  harness.equal(game.fault, nil)
  harness.contains(harness.read("the bot/report.txt"), "Stages as predicted: 1-10\n")
end

emu.speedmode("maximum")
rawset(emu, "message", function(text)
  if text:find("^The report is in") then
    harness.run({ { "loads by a relative path, and reports beside itself", check_report } })
  end
end)
return scene.settings({ report = "report.txt" })
