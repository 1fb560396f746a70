-- Gets from any screen to the next stage.

local console = require("bot.console")
local ram = require("bot.ram")

local screens = {}

--- The generator's byte on the frame before the one on which Start makes `menu_count`.
---@type fun(generator: Generator, menu_count: integer): integer
local function byte_before_start(generator, menu_count)
  local byte = generator.power_on_seed
  for _ = 1, (menu_count - 1) % generator.modulus do
    byte = (generator.multiplier * byte + generator.increment) % generator.modulus
  end
  return byte
end

--- Presses on until a stage is in play. In the menu it watches the generator, so the count is
--- right however long the player has been there.
---@param generator Generator
---@param menu_count integer|false
---@return Seed? seed what the stage's setup started from, if the bot saw it
---@return boolean through_menu
function screens.reach_play(generator, menu_count)
  local cue = menu_count and byte_before_start(generator, menu_count)
  local seed, through_menu = nil, false
  console.await("a stage to begin", function()
    return ram.mode() == ram.PLAY and not ram.in_demo()
  end, function()
    local mode = ram.mode()
    if mode == ram.MENU then
      seed, through_menu = nil, true
      console.advance({ start = not console.held.start and (not cue or ram.generator() == cue) })
    elseif mode == ram.TITLE or mode == ram.GAME_OVER or ram.in_demo() then
      console.advance({ start = not console.held.start })
    else
      -- The first look, because a setup may begin before the mode changes.
      seed = seed or mode == ram.BEFORE_SETUP and ram.seed() or nil
      -- Start would pause a stage that had just begun.
      console.advance({ A = not console.held.A })
    end
  end)
  return seed, through_menu
end

return screens
