-- Plays one stage, and notes where the game differs from the prediction.

local console = require("bot.console")
local observer = require("bot.observer")
local controller = require("bot.controller")
local ram = require("bot.ram")

local stage = {}

-- The most plans for a stage. Even a new plan after every move of an expert stage takes far fewer.
local MAX_PLANS = 500

---@param notes StageNotes
---@param moment string such as "at the start"
---@param real Figures
---@param predicted Figures
---@return boolean agrees
local function compare(notes, moment, real, predicted)
  local names = observer.differences(real, predicted)
  for _, name in ipairs(names) do
    notes:compare(name .. " " .. moment, real[name] or "none", predicted[name] or "none")
  end
  return #names == 0
end

--- Waits for the setup to end, and compares what it dealt.
---@param service Service
---@param coming Position? the stage's start, if the bot saw memory before the setup
---@param opening Outcome? the deal predicted from `coming`
---@param notes StageNotes
---@return Position? position nil if the stage ended first
local function await_setup(service, coming, opening, notes)
  local predicted = opening and observer.figures(opening, opening.rng_after)
  local first_frame = emu.framecount()
  local seen = observer.await_settled(service, function(figures)
    return predicted ~= nil and #observer.differences(figures, predicted) == 0
  end)
  if not (coming and predicted and seen) then
    notes:add("joined after the setup")
    return seen and seen.position
  end
  local first_play_frame = emu.framecount() - (seen.is_late and 1 or 0)
  notes:add_screen("setup", first_play_frame - first_frame)
  notes:began(coming.state, first_play_frame)
  return compare(notes, "at the start", seen.figures, predicted) and coming or seen.position
end

--- Plays a move, and compares its result.
---@param service Service
---@param move string
---@param prediction Outcome
---@param name string the move, for the report
---@param notes StageNotes
---@return Position? position nil if the stage has ended
---@return boolean agrees whether the prediction still holds
local function play_move(service, move, prediction, name, notes)
  local first_frame, first_lag = console.frames, console.lag
  local predicted = observer.figures(prediction, prediction.rng_after)
  controller.play(move)
  local seen = observer.await_settled(service, function(figures)
    return prediction.outcome == "unfinished"
      and figures.board == predicted.board and figures.cursor == predicted.cursor
  end)
  notes:count_lag(console.lag - first_lag)

  local real = seen and seen.figures
  if not real or prediction.outcome ~= "unfinished" then
    local generator = observer.generator(ram.generator())
    real = { outcome = ram.ending() or "unfinished", generator = generator }
    predicted = { outcome = prediction.outcome:gsub("_", " "), generator = predicted.generator }
  elseif seen and seen.is_late then
    -- The timers have run on since, so they would only mislead.
    real = { board = real.board, cursor = real.cursor }
    predicted = { board = predicted.board, cursor = predicted.cursor }
  end
  local agrees = compare(notes, "after " .. name, real, predicted)
  local is_late = seen and seen.is_late
  if not is_late and real.outcome == predicted.outcome then
    notes:compare("frames of " .. name, console.frames - first_frame, prediction.frames)
  end
  return seen and seen.position, agrees and not is_late
end

--- Plays a plan for as long as the game does what is predicted. Each prediction starts from the one
--- before, not from memory, so a hidden difference is found as soon as it has an effect.
---@param service Service
---@param navigator Navigator
---@param start Position
---@param plan string
---@param notes StageNotes
---@return Position? position nil if the stage has ended
---@return string? rest the moves that were not played
local function follow(service, navigator, start, plan, notes)
  local moves, state, frame = controller.moves(plan), start.state, 0
  local position, agrees ---@type Position?, boolean
  for index, move in ipairs(moves) do
    local prediction = service:ask("/v1/simulate", { state = state, plan = move })
    local name = ("%s on frame %d"):format(move, frame)
    position, agrees = play_move(service, move, prediction, name, notes)
    navigator:expect(agrees and prediction.next or nil)
    if not (position and agrees) then
      return position, table.concat(moves, " ", index + 1)
    end
    state, frame = prediction.state, frame + prediction.frames
  end
  return position, nil
end

--- Plays until the stage ends, and replans whenever the game leaves the plan.
---@param service Service
---@param navigator Navigator
---@param coming Position? the stage's start, if the bot saw memory before the setup
---@param notes StageNotes
function stage.play(service, navigator, coming, notes)
  local opening = coming and service:ask("/v1/simulate", { state = coming.state, plan = "" })
  local current = navigator:begin_stage(opening and opening.start, notes)
  local position = await_setup(service, coming, opening, notes)
  for _ = 1, MAX_PLANS do
    if not position then
      return
    end
    notes:name(position)
    local plan = navigator:plan_from(position, current, notes)
    notes:played(position.state, plan)
    position, current = follow(service, navigator, position, plan, notes)
  end
  error("the game does not do what the plans expect", 0)
end

return stage
