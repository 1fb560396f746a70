-- Presses through any screens until the next stage begins.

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

-- Screens that the game's code shows to end at A or Start, and that no stage follows directly.
local TAKES_START = { [0x04] = true, [0x05] = true, [0x0F] = true, [0x36] = true }

---@class Visit
---@field mode integer
---@field frames integer lag included

--- What the bot saw on its way to a stage.
---@class Approach
---@field dump? string memory as the stage's setup found it
---@field through_menu boolean
---@field visits Visit[]

--- Presses buttons until a stage is in play. In the menu it watches the generator, so the count is
--- right however long the player has been there.
---@param generator Generator
---@param menu_count integer|false
---@return Approach
function screens.reach_play(generator, menu_count)
  local cue = menu_count and byte_before_start(generator, menu_count)
  local approach = { through_menu = false, visits = {} } ---@type Approach
  console.await("a stage to begin", function()
    return ram.mode() == ram.PLAY and not ram.in_demo()
  end, function()
    local mode, held, visits = ram.mode(), console.held, approach.visits
    if mode == ram.MENU then
      approach = { through_menu = true, visits = {} }
      return console.advance({ start = not held.start and (not cue or ram.generator() == cue) })
    elseif mode == ram.TITLE or mode == ram.GAME_OVER or ram.in_demo() then
      return console.advance({ start = not held.start })
    end
    if #visits == 0 or visits[#visits].mode ~= mode then
      visits[#visits + 1] = { mode = mode, frames = 0 }
    end
    visits[#visits].frames = visits[#visits].frames + 1
    -- Keeps the first dump, because a setup may begin before the mode changes.
    approach.dump = approach.dump or mode == ram.BEFORE_SETUP and ram.dump() or nil
    -- Two buttons in turn make a new press on every frame, but Start would pause a new stage.
    console.advance({ A = not held.A, start = held.A and TAKES_START[mode] })
  end)
  return approach
end

--- A screen's name and mode, such as "stage clear ($0F)".
---@param mode integer
---@return string
function screens.name(mode)
  return ("%s ($%02X)"):format(ram.SCREENS[mode] or "unknown screen", mode)
end

return screens
