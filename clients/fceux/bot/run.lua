-- A whole run: screens and stages in turn, until the last round or the game's end.

local Navigator = require("bot.navigator")
local Report = require("bot.report")
local Service = require("bot.service")
local cartridge = require("bot.cartridge")
local console = require("bot.console")
local options = require("bot.options")
local ram = require("bot.ram")
local screens = require("bot.screens")
local stage = require("bot.stage")

---@param service Service
---@param settings Settings
---@param constants Constants
---@param report Report
---@return string status how it ended
local function play_stages(service, settings, constants, report)
  local navigator = Navigator.new(service, settings)
  local began_on_a_screen = true
  while true do
    local approach = screens.reach_play(constants.generator, settings.menu_count)
    local notes = report:begin_stage()
    -- The bot saw only the end of the screen that it was loaded on.
    for index = began_on_a_screen and not approach.through_menu and 2 or 1, #approach.visits do
      notes:add_screen(screens.name(approach.visits[index].mode), approach.visits[index].frames)
    end
    began_on_a_screen = false

    local coming, refusal
    if approach.dump then
      coming, refusal = service:read(approach.dump)
    end
    if coming then
      notes:name(coming)
      if approach.through_menu then
        navigator:leave_menu(coming)
      end
    elseif refusal then
      notes:add("memory before the setup: " .. refusal)
    end
    stage.play(service, navigator, coming, notes)
    notes:finish()

    local status = ram.ending() .. ": " .. notes:title()
    if ram.ending() ~= "cleared" or options.is_last_stage(settings, notes) then
      return status
    end
    report:write(status)
  end
end

---@type fun(folder: string, path: string): string
local function beside(folder, path)
  local is_absolute = path:find("^[/\\]") or path:find("^%a:")
  return is_absolute and path or folder .. path
end

--- Writes the report at once, so that a bad path is found before play.
---@type fun(path: string, constants: Constants): Report
local function begin_report(path, constants)
  local report = Report.new(path, cartridge.check(constants.stages))
  local fault = report:write("no stage played")
  return fault and error(fault, 0) or report
end

---@param settings Settings
---@param folder string where the script is, with a closing slash
return function(settings, folder)
  local fault = options.fault(settings)
  if fault then
    return console.say("Fix settings.lua: " .. fault)
  elseif movie.mode() == "playback" then
    return console.say("A movie is playing, and holds the pad. Stop it, or record one instead.")
  elseif movie.mode() == "taseditor" then
    return console.say("TAS Editor is engaged, and holds the pad. Close it to run the bot.")
  end
  local report, status
  fault = console.run(function()
    local service = Service.new(settings)
    local constants = service:ask("/v1/game")
    report = begin_report(beside(folder, settings.report), constants)
    status = play_stages(service, settings, constants, report)
  end)
  if fault then
    status = ("stopped in mode $%02X: %s"):format(ram.mode(), fault)
  end
  console.say("Bot " .. (fault and status or "done, " .. status))
  if report then
    console.say(report:write(status) or ("The report is in " .. settings.report))
  end
end
