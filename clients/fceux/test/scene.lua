-- Sets up a staged game, and runs the bot on it as a player would load it.

local Game = require("test.staged.game")
local harness = require("test.harness")
local ram = require("test.staged.ram")

local scene = {}

--- The shipped settings, pointed at the test's server and folder, with `changes`.
---@param changes? table
---@return Settings
function scene.settings(changes)
  local settings = dofile(harness.bot_folder .. "/settings.lua")
  settings.port, settings.report = harness.port, harness.folder .. "report.txt"
  settings.last_round, settings.timeout = 1, harness.TIMEOUT
  for name, value in pairs(changes or {}) do
    settings[name] = value
  end
  return settings
end

--- A staged game at medium speed that begins just before a setup, 40 seconds into its round.
---@type fun(round: integer, stage: integer, rng: integer, twists: Twists?): StagedGame
function scene.at(round, stage, rng, twists)
  local game = Game.power_on(round, 2, twists)
  ram.put(ram.STAGE, stage)
  ram.put(ram.GENERATOR, rng)
  ram.round_seconds.put(40)
  ram.put(ram.columns.slot(5), 0x12)
  ram.put(ram.columns.slot(4), 0x14)
  game:show(ram.modes.WAITING)
  return game
end

--- A `before_setup` twist that jumps from this stage to its round's last, to save time.
---@type fun(stage: integer): fun()
function scene.skip_to_the_end(stage)
  return function()
    if ram.get(ram.STAGE) == stage then
      ram.put(ram.STAGE, 10)
      ram.put(ram.GENERATOR, 0)
    end
  end
end

--- An `after_frame` twist that acts once, when a stage is first in play from this frame on.
---@type fun(frame: integer, act: fun()): fun()
function scene.once_from(frame, act)
  local has_acted = false
  return function()
    if not has_acted and ram.frames() >= frame and ram.get(ram.MODE) == ram.modes.PLAY then
      has_acted = true
      act()
    end
  end
end

--- Stands in for a player who unpauses FCEUX, which goes on drawing while it is paused.
---@param on_pause fun()
function scene.unpause_after(on_pause)
  gui.register(function()
    if emu.paused() then
      on_pause()
      emu.unpause()
      emu.speedmode("maximum")
    end
  end)
end

---@param game StagedGame
---@param settings Settings
---@return string report
---@return string messages what the bot showed the player
function scene.run_bot(game, settings)
  local messages = {}
  rawset(emu, "message", function(text)
    messages[#messages + 1] = text
  end)
  os.remove(harness.folder .. "report.txt")
  package.loaded.settings = settings
  assert(loadfile(harness.bot_folder .. "/yoshis-cookie.lua"))()
  gui.register(nil)
  assert(not game.fault, game.fault)
  return harness.read("report.txt") or "", table.concat(messages, "\n")
end

--- Checks that the staged game dealt a route's boards, and took its frames to clear them.
---@type fun(game: StagedGame, route: table)
function scene.assert_played(game, route)
  assert(route.complete)
  for _, stage in ipairs(route.stages) do
    local record = game.stages[stage.round .. "-" .. stage.stage]
    harness.equal(record.dealt, stage.board)
    harness.equal(record.frames, stage.frames)
  end
end

return scene
