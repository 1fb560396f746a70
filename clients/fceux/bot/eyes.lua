-- Finds out where the game stands, and how that differs from a prediction.

local console = require("bot.console")
local ram = require("bot.ram")

local eyes = {}

-- A setup leaves memory half written for a few frames. After this many, it never will be whole.
local MOST_REFUSALS = 120

--- A moment as named figures, such as `board` and `row timer`.
---@alias Figures table<string, string|integer>

---@type fun(byte: integer): string
function eyes.generator(byte)
  return ("$%02X"):format(byte)
end

---@param moment Moment
---@param generator integer
---@return Figures
function eyes.figures(moment, generator)
  local figures = { board = moment.board, generator = eyes.generator(generator) }
  figures.cursor = moment.cursor and moment.cursor.row .. "," .. moment.cursor.column
  local live = moment.live
  if live then
    figures["Yoshi counters"] = table.concat(live.counters, " ")
    for axis, line in pairs(live.lines) do
      figures[axis .. " timer"] = live.timers[axis]
      figures[axis .. " position"], figures["incoming " .. axis] = line.position, line.cookies
    end
  end
  return figures
end

--- The names of the figures that differ, in the alphabet's order.
---@type fun(real: Figures, predicted: Figures): string[]
function eyes.differences(real, predicted)
  local names = {}
  for name, value in pairs(real) do
    names[#names + 1] = predicted[name] ~= value and name or nil
  end
  for name in pairs(predicted) do
    names[#names + 1] = real[name] == nil and name or nil
  end
  table.sort(names)
  return names
end

---@class Sighting
---@field position Position where play goes on from
---@field figures Figures the game as it came to rest
---@field is_late? boolean whether a play frame has gone by since then

--- Waits for a setup to end, or for a board to settle. No byte says so. But it has once memory
--- holds what was expected, or failing that, once the timers tick, which costs a play frame.
---@param service Service
---@param is_expected fun(figures: Figures): boolean
---@return Sighting? sighting nil if the stage has ended
function eyes.await_rest(service, is_expected)
  local sighting, figures, timers
  local refusals = 0
  console.await("the board to come to rest", function()
    if ram.mode() ~= ram.PLAY then
      figures = nil
      return ram.ending()
    end
    local position, refusal = service:read(ram.dump())
    if not position then
      figures, refusals = nil, refusals + 1
      return refusals >= MOST_REFUSALS and error("the service cannot read memory: " .. refusal, 0)
    end
    local now = ram.timers()
    if figures and now.row == timers.row - 1 and now.column == timers.column - 1 then
      sighting = { position = position, figures = figures, is_late = true }
    else
      figures, timers = eyes.figures(position, ram.generator()), now
      sighting = is_expected(figures) and { position = position, figures = figures }
    end
    return sighting
  end)
  return sighting or nil
end

return eyes
