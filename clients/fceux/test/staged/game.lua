-- The staged game: a stand-in for the real one. After each frame it takes the buttons that the test
-- cartridge read, and plays docs/rules.md on the console's memory. It never sees the service or a
-- plan. The rules do not say how long the screens last, so those figures are made up.

local board = require("test.staged.board")
local cartridge = require("test.cartridge")
local dealer = require("test.staged.dealer")
local ram = require("test.staged.ram")
local stage = require("test.staged.stage")

local get, put, modes = ram.get, ram.put, ram.modes

--- Ways to depart from the rules, as the real game might.
---@class Twists
---@field lag_every? integer every so many frames, one on which the pad is not read
---@field longer_passes? integer frames added to each pass
---@field slow_setup? integer frames in play mode between the parts of a setup
---@field before_setup? fun() may change what is carried, as mode $14 begins
---@field after_setup? fun()
---@field after_frame? fun(game: StagedGame) after each frame of a stage

---@class StageRecord
---@field dealt string
---@field frames? integer once it has ended
---@field events Event[]

---@class StagedGame
---@field twists Twists
---@field stages table<string, StageRecord> by round and stage, such as "1-10"
---@field fault? string an error that it has met
local Game = {}
Game.__index = Game

--- The frames for which each screen ignores the pad.
Game.DEAF_FRAMES = {
  [modes.TITLE] = 180, [modes.BANNER] = 3, [modes.BANNER_END] = 6, [modes.WAITING] = 2,
  [modes.STAGE_CLEAR] = 11, [modes.ROUND_CLEAR] = 8, [modes.CUTSCENE] = 20,
}

---@param mode integer
function Game:show(mode)
  put(ram.MODE, mode)
  ram.countdown.put(Game.DEAF_FRAMES[mode] or 0)
  if mode == modes.BANNER then
    ram.round_seconds.put(0)
    dealer.fill()
  elseif mode == modes.WAITING and self.twists.before_setup then
    self.twists.before_setup()
  end
end

--- The record of the stage that memory names.
---@return StageRecord
function Game:record()
  local name = get(ram.ROUND) .. "-" .. get(ram.STAGE)
  self.stages[name] = self.stages[name] or { dealt = board.text(), events = {} }
  return self.stages[name]
end

function Game:end_setup()
  dealer.deal_unseen()
  stage.begin()
  if self.twists.after_setup then
    self.twists.after_setup()
  end
  self:record()
end

function Game:begin_setup()
  put(ram.MODE, modes.PLAY)
  put(ram.SETUP_LEFT, self.twists.slow_setup or 0)
  dealer.deal_board()
  if get(ram.SETUP_LEFT) == 0 then
    self:end_setup()
  end
end

function Game:next_round()
  local round = get(ram.ROUND)
  if round == 10 or round == 99 then
    return self:show(modes.TITLE)
  end
  put(ram.ROUND, round + 1)
  put(ram.STAGE, 1)
  self:show(modes.BANNER)
end

local FOLLOWING = {
  [modes.TITLE] = modes.MENU, [modes.MENU] = modes.BANNER, [modes.BANNER] = modes.BANNER_END,
  [modes.BANNER_END] = modes.WAITING, [modes.STAGE_CLEAR] = modes.WAITING,
  [modes.ROUND_CLEAR] = modes.CUTSCENE,
}

---@param mode integer
---@param pad Pad
function Game:screen_frame(mode, pad)
  if mode == modes.MENU then
    dealer.step()
    put(ram.MENU_COUNT, get(ram.MENU_COUNT) + 1)
  end
  if ram.countdown.get() > 0 then
    return ram.countdown.put(ram.countdown.get() - 1)
  elseif not pad.pressed:find((mode == modes.TITLE or mode == modes.MENU) and "T" or "[TA]") then
    return
  elseif mode == modes.WAITING then
    self:begin_setup()
  elseif mode == modes.CUTSCENE then
    self:next_round()
  elseif FOLLOWING[mode] then
    put(ram.STAGE, get(ram.STAGE) + (mode == modes.STAGE_CLEAR and 1 or 0))
    self:show(FOLLOWING[mode])
  end
end

---@param pad Pad
function Game:stage_frame(pad)
  local record = self:record()
  record.events[#record.events + 1] = stage.frame(pad, self.twists.longer_passes or 0)
  if not stage.MODES[get(ram.MODE)] then
    record.frames = ram.frames()
    self:show(get(ram.MODE))
  elseif self.twists.after_frame then
    self.twists.after_frame(self)
  end
end

--- Runs one frame of the game's logic.
function Game:frame()
  local held, before = cartridge.letters(get(cartridge.PAD)), cartridge.letters(get(ram.HELD))
  local pad = { held = held, pressed = held:gsub("[." .. before .. "]", "") }
  put(ram.HELD, get(cartridge.PAD))
  local mode = get(ram.MODE)
  if get(ram.DEMO) ~= 0 then
    if pad.pressed:find("T") then
      put(ram.DEMO, 0)
      self:show(modes.TITLE)
    end
  elseif get(ram.SETUP_LEFT) > 0 then
    put(ram.SETUP_LEFT, get(ram.SETUP_LEFT) - 1)
    if get(ram.SETUP_LEFT) == 0 then
      self:end_setup()
    end
  elseif stage.MODES[mode] then
    self:stage_frame(pad)
  else
    self:screen_frame(mode, pad)
  end
end

--- Wipes memory, shows the title, and runs after each of the emulator's frames from then on.
---@param round integer what the menu starts
---@param speed integer from 1 to 3
---@param twists? Twists
---@return StagedGame
function Game.power_on(round, speed, twists)
  local game = setmetatable({ twists = twists or {}, stages = {} }, Game)
  for address = 0, 0x07FF do
    -- The cartridge's stack is left alone.
    if address < 0x0100 or address > 0x01FF then
      put(address, 0)
    end
  end
  put(ram.GENERATOR, 0xC3)
  put(ram.ROUND, round)
  put(ram.STAGE, 1)
  put(ram.SPEED, speed)
  game:show(modes.TITLE)
  emu.registerafter(function()
    if get(cartridge.LAGGING) == 0 and not game.fault then
      local ran, fault = pcall(game.frame, game)
      game.fault = not ran and fault or nil
    end
    local lag_every = game.twists.lag_every
    put(cartridge.LAGGING, lag_every and emu.framecount() % lag_every == 0 and 1 or 0)
  end)
  return game
end

return Game
