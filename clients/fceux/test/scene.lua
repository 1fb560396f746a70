-- Sets the bot, as a player loads it, to play the staged game.

local Game = require("test.staged_game")
local harness = require("test.harness")

local scene = {}

local BOT_FOLDER = assert(os.getenv("BOT_FOLDER")) .. "/"

--- The shipped settings, pointed at the test's server and folder, with `changes`.
function scene.settings(changes)
  local settings = dofile(BOT_FOLDER .. "settings.lua")
  settings.port, settings.report = harness.port, harness.folder .. "report.txt"
  settings.last_round, settings.timeout = 1, 60
  for name, value in pairs(changes or {}) do
    settings[name] = value
  end
  return settings
end

--- A staged game that begins just before a setup.
function scene.at(round, stage, rng, twists)
  local carry = { round = round, stage = stage, rng = rng, speed = "medium" }
  carry.column_slots, carry.wild_slot, carry.round_seconds = "..FD....", "set", 40
  return Game.start(function(game)
    game:play_from(carry)
  end, twists)
end

--- A `carry` twist that jumps from this stage to its round's last, to save time.
function scene.skip_to_the_end(stage)
  return function(carry)
    if carry.stage == stage then
      carry.stage, carry.rng = 10, 0
    end
  end
end

function scene.from_power_on(round)
  return Game.start(function(game)
    game:play_from_power_on(round)
  end)
end

---@return string report
---@return string messages what the bot showed the player
function scene.run_bot(game, settings)
  local messages = {}
  rawset(emu, "message", function(text)
    messages[#messages + 1] = text
  end)
  os.remove(harness.folder .. "report.txt")
  package.loaded.settings = settings
  assert(loadfile(BOT_FOLDER .. "yoshis-cookie.lua"))()
  assert(not game.fault, game.fault)
  return harness.read("report.txt"), table.concat(messages, "\n")
end

return scene
