-- Reads the game's position, and compares it with a prediction.

local console = require("bot.console")
local ram = require("bot.ram")

local observer = {}

-- A setup leaves memory half written for a few frames. After this many refusals, the bot stops.
local MAX_REFUSALS = 120

--- A position as named figures, such as `board` and `row timer`.
---@alias Figures table<string, string|integer>

---@type fun(byte: integer): string
function observer.generator(byte)
  return ("$%02X"):format(byte)
end

---@param moment Moment
---@param generator integer
---@return Figures
function observer.figures(moment, generator)
  local figures = { board = moment.board, generator = observer.generator(generator) }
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

--- The names of the figures that differ, in alphabetical order.
---@type fun(real: Figures, predicted: Figures): string[]
function observer.differences(real, predicted)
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

---@class Observation
---@field position Position the position to continue from
---@field figures Figures the game's figures when the board settled
---@field is_late? boolean whether a play frame has gone by since then

--- Waits for a setup to end, or for a board to settle. No byte signals that. So the wait ends when
--- memory holds what was expected, or else when the timers tick, which costs a play frame.
---@param service Service
---@param is_expected fun(figures: Figures): boolean
---@return Observation? seen nil if the stage has ended
function observer.await_settled(service, is_expected)
  local seen, figures, timers
  local refusals = 0
  console.await("the board to come to rest", function()
    if ram.mode() ~= ram.PLAY then
      figures = nil
      return ram.ending()
    end
    local position, refusal = service:read(ram.dump())
    if not position then
      figures, refusals = nil, refusals + 1
      return refusals >= MAX_REFUSALS and error("the service cannot read memory: " .. refusal, 0)
    end
    local now = ram.timers()
    if figures and now.row == timers.row - 1 and now.column == timers.column - 1 then
      seen = { position = position, figures = figures, is_late = true }
    else
      figures, timers = observer.figures(position, ram.generator()), now
      seen = is_expected(figures) and { position = position, figures = figures }
    end
    return seen
  end)
  return seen or nil
end

return observer
