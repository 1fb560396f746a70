-- Stands in for the game: after each frame it takes the buttons that the test cartridge read, and
-- writes to memory what docs/rules.md says the game would hold.
--
-- `twists` make it depart from the rules, as the real game might:
--   lag_every      every so many frames, one on which the pad is not read
--   longer_passes  frames added to each pass
--   slow_setup     frames in play mode with the board half dealt
--   carry, deal    functions that may change each stage's before it is staged

local Stage = require("test.staged_stage")
local cartridge = require("test.cartridge")
local harness = require("test.harness")
local json = require("bot.json")
local staged = require("test.staged_memory")

local Game = {}
Game.__index = Game

function Game:frame()
  self.frames = self.frames + 1
  if self.frames % (self.twists.lag_every or math.huge) == 0 then
    memory.writebyte(cartridge.LAGGING, 1)
    coroutine.yield()
    memory.writebyte(cartridge.LAGGING, 0)
  end
  coroutine.yield()
  local before = self.held
  self.held = cartridge.buttons()
  self.pressed = self.held:gsub("[." .. before .. "]", "")
end

function Game:screen(mode, deaf_frames, buttons)
  staged.mode(mode)
  for _ = 1, deaf_frames do
    self:frame()
  end
  repeat
    self:frame()
  until self.pressed:find(buttons or "[AT]")
end

function Game:menu(round)
  staged.mode(0x12)
  local generator, count = 0xC3, 0
  repeat
    staged.generator(generator)
    self:frame()
    generator, count = (5 * generator + 17) % 256, count + 1
  until self.pressed:find("T")
  self.menu_count = count % 256
  return staged.carry_in(harness.ask("/v1/boards/" .. count, { round = round }).state)
end

function Game:set_up(carry)
  local twists = self.twists
  if twists.carry then
    twists.carry(carry)
  end
  staged.carry(carry)
  self:screen(0x14, 2)
  local deal = harness.ask("/v1/deal", carry)
  if twists.deal then
    twists.deal(deal)
  end
  staged.mode(0x02)
  staged.generator(deal.rng.fill)
  for frame = 1, twists.slow_setup or 0 do
    staged.board(frame == 1 and deal.board:match("[^/]*") or deal.board, deal.cursor)
    self:frame()
  end
  staged.generator(deal.rng.setup)
  return Stage.new(self, carry, deal)
end

--- What the service says is carried after the presses that were seen. A twist can make those
--- meaningless to it, and then the generator is carried as it was.
local function carry_after(stage)
  local response = harness.fetch("/v1/simulate", { state = stage.state, plan = stage:plan() })
  local outcome = json.decode(response.body)
  if outcome.outcome == "cleared" then
    staged.generator(outcome.rng_after)
    return outcome.next and staged.carry_in(outcome.next.state)
  end
  local carry = stage.carry
  carry.round, carry.stage = carry.round + math.floor(carry.stage / 10), carry.stage % 10 + 1
  return carry
end

function Game:play_from(carry)
  while carry do
    if carry.stage == 1 then
      self:screen(0x04, 3)
      self:screen(0x05, 3)
    end
    local stage = self:set_up(carry)
    self.stages[#self.stages + 1] = stage
    stage:play()
    if stage.is_lost then
      return staged.mode(0x06)
    end
    local ends_round = carry.stage == 10
    carry = carry_after(stage)
    self:screen(ends_round and 0x16 or 0x0F, 5)
    if ends_round then
      self:screen(0x36, 5)
    end
  end
end

--- Starts in the attract demo, whose board must not be taken for a stage.
function Game:play_from_power_on(round)
  staged.board("HF/FH", { row = 0, column = 0 })
  staged.demo(true)
  self:screen(0x02, 3, "T")
  staged.demo(false)
  self:screen(0x01, 180, "T")
  self:play_from(self:menu(round))
end

---@param script fun(game: table) such as a call of `play_from`
function Game.start(script, twists)
  local game = setmetatable({ twists = twists or {}, stages = {}, frames = 0, held = "" }, Game)
  game.first_frame = emu.framecount()
  local thread = coroutine.create(script)
  local function resume()
    -- The frame that runs as a pause begins is one that the bot takes back.
    if coroutine.status(thread) ~= "dead" and not emu.paused() then
      local running, fault = coroutine.resume(thread, game)
      game.fault = not running and fault or nil
    end
  end
  memory.writebyte(cartridge.LAGGING, 0)
  resume()
  emu.registerafter(resume)
  return game
end

return Game
