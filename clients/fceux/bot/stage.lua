-- Plays one stage, and notes where the game departs from the prediction.

local Hands = require("bot.hands")
local console = require("bot.console")
local ram = require("bot.ram")

local stage = {}

---@type fun(byte: integer): string
local function in_hex(byte)
  return ("$%02X"):format(byte)
end

---@type fun(cursor: Cursor): string
local function cell(cursor)
  return cursor.row .. "," .. cursor.column
end

local OPENING = { "board", "cursor", "generator", "row timer", "column timer" }

---@type fun(board: string, cursor: Cursor, generator: integer, timers: Timers): table
local function opening_of(board, cursor, generator, timers)
  return { board, cell(cursor), in_hex(generator), timers.row, timers.column }
end

--- Waits for the setup to end. No flag says so. But it has once memory holds just what was
--- predicted, or failing that, once the timers tick, which costs a play frame.
---@param predicted table
---@return table? opening memory as the setup left it; nil if the stage ended first
---@return boolean is_late whether a play frame has gone by
local function await_setup(predicted)
  local opening, timers, is_late
  console.await("the setup to end", function()
    local position, now = ram.position(), ram.timers()
    is_late = opening and now.row == timers.row - 1 and now.column == timers.column - 1
    if is_late then
      return position or ram.ending()
    end
    opening, timers = position and opening_of(position.board, position, ram.generator(), now), now
    return ram.ending() or opening and table.concat(opening, " ") == table.concat(predicted, " ")
  end)
  return opening, is_late or false
end

---@return string
local function board_now()
  local position = ram.position()
  return position and position.board or ""
end

---@type fun(service: Service, settings: Settings): Solution
local function solve(service, settings)
  local position, objective = assert(ram.position()), settings.objective
  local query = { board = position.board, cursor = cell(position), objective = objective }
  return service:ask("/v1/solve", query)
end

--- Plays the steps for as long as they give the boards that they should.
---@type fun(hands: Hands, steps: Step[], notes: StageNotes?): boolean
local function follow(hands, steps, notes)
  for _, step in ipairs(steps) do
    local first_frame = console.frames
    hands:play(step.action)
    if notes then
      local name = ("%s on frame %d"):format(step.action, step.frame)
      notes:compare("board after " .. name, board_now(), step.board)
      notes:compare("frames of " .. name, console.frames - first_frame, step.frames)
    end
    if board_now() ~= step.board then
      return false
    end
  end
  return true
end

---@type fun(service: Service, deal: Deal, plan: string, notes: StageNotes): Outcome?
local function predict(service, deal, plan, notes)
  notes:played(deal.state, plan)
  local prediction, refusal = service:try("/v1/simulate", { state = deal.state, plan = plan })
  if not prediction then
    notes:add("no prediction: " .. refusal)
  end
  return prediction
end

--- Plays a plan from the stage's start, comparing all the way.
---@param hands Hands
---@param prediction Outcome
---@param is_late boolean whether its first step has gone by
---@param notes StageNotes
---@return Deal? next the deal that should follow
local function play_predicted(hands, prediction, is_late, notes)
  local first_frame, first_lag, steps = console.frames, console.lag, prediction.steps
  if is_late then
    first_frame = first_frame - table.remove(steps, 1).frames
  end
  local as_predicted = follow(hands, steps, notes)
  notes:count_lag(console.lag - first_lag)
  if not as_predicted then
    return nil
  end
  local timers = ram.timers()
  notes:compare("frames", console.frames - first_frame, prediction.frames)
  notes:compare("generator at the end", in_hex(ram.generator()), in_hex(prediction.rng_after))
  if prediction.spare_frames then
    local lower = math.min(timers.row, timers.column)
    notes:compare("lower timer at the end", lower, prediction.spare_frames)
  end
  return prediction.next
end

--- Hurries new cookies in, until they have changed the board.
---@param hands Hands
local function await_landing(hands)
  local board = board_now()
  -- The slowest landing takes under two minutes, even if B does nothing.
  for _ = 1, 3 * 3600 do
    hands:play("B")
    hands:play("W1")
    if board_now() ~= board then
      return
    end
  end
  error("waited three minutes for new cookies to land", 0)
end

-- A game that follows the rules needs one for each landing, and seldom more than a few.
local MOST_NEW_PLANS = 200

--- Finishes a stage from whatever the board has become.
---@type fun(hands: Hands, service: Service, settings: Settings, notes: StageNotes)
local function improvise(hands, service, settings, notes)
  local has_waited = false
  for _ = 1, MOST_NEW_PLANS do
    if ram.ending() then
      return
    end
    local answer = solve(service, settings)
    if answer.plan == "" then
      -- Lines already match, and the game has yet to clear them.
      hands:play("W1")
    elseif answer.plan then
      follow(hands, answer.steps)
    else
      if not has_waited then
        notes:add(("no plan for %s (%s); waited for new cookies"):format(
          answer.start.board, answer.reason.detail))
      end
      has_waited = true
      await_landing(hands)
    end
  end
  error("the game does not do what the plans expect", 0)
end

---@param service Service
---@param settings Settings
---@param deal Deal? what the game's memory should deal, if the bot saw it before the setup
---@param plan string? a route's plan for that deal
---@param notes StageNotes
---@return Deal? next the deal that should follow, if the stage went as predicted
function stage.play(service, settings, deal, plan, notes)
  local predicted = deal and opening_of(deal.board, deal.cursor, deal.rng.setup, deal.timers) or {}
  local opening, is_late = await_setup(predicted)
  local hands, next_deal = Hands.new(), nil
  if not (deal and opening) then
    notes:add("joined after the setup, so nothing was compared")
  else
    for index, name in ipairs(OPENING) do
      notes:compare(name .. " at the start", opening[index], predicted[index])
    end
    plan = board_now() == deal.board and (plan or solve(service, settings).plan) or nil
    local prediction = plan and predict(service, deal, is_late and "W1 " .. plan or plan, notes)
    next_deal = prediction and play_predicted(hands, prediction, is_late, notes)
  end
  improvise(hands, service, settings, notes)
  return next_deal
end

return stage
