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

local STAGES_IN_A_ROUND = 10
local END_OF_A_NORMAL_GAME = 10

---@type fun(progress: Progress, settings: Settings): boolean
local function is_last(progress, settings)
  return progress.stage == STAGES_IN_A_ROUND
    and (progress.round >= settings.last_round or progress.round == END_OF_A_NORMAL_GAME)
end

---@type fun(service: Service, seed: Seed, progress: Progress): Deal
local function deal_from_memory(service, seed, progress)
  local query = {}
  for _, part in ipairs({ seed, progress }) do
    for name, value in pairs(part) do
      query[name] = value
    end
  end
  return service:ask("/v1/deal", query)
end

---@param service Service
---@param settings Settings
---@param constants Constants
---@param report Report
---@return string status how it ended
local function play_stages(service, settings, constants, report)
  local navigator = Navigator.new(service, settings)
  while true do
    local seed, through_menu = screens.reach_play(constants.generator, settings.menu_count)
    local progress = ram.progress()
    local notes = report:begin_stage(progress)
    if through_menu then
      navigator:leave_menu(progress, notes)
    end
    local deal = seed and deal_from_memory(service, seed, progress)
    local plan = deal and navigator:plan_for(deal, notes)
    navigator:expect(stage.play(service, settings, deal, plan, notes))
    notes:finish()

    local status = ("%s: Round %d Stage %d"):format(ram.ending(), progress.round, progress.stage)
    if ram.ending() ~= "cleared" or is_last(progress, settings) then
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

--- Writes it at once, so that a bad path is found before play.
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
