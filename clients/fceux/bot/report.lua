-- The report that a player can send in. It holds nothing about the player or their computer.

-- The first differences of a stage explain the rest.
local MOST_NOTES = 8

---@class StageNotes
---@field package progress Progress
---@field package lines string[]
---@field package lag integer
---@field package replay string?
---@field package is_finished boolean?
local StageNotes = {}
StageNotes.__index = StageNotes

---@param line string
function StageNotes:add(line)
  self.lines[#self.lines + 1] = line
end

---@param what string
---@param real string|integer
---@param predicted string|integer
function StageNotes:compare(what, real, predicted)
  if real ~= predicted then
    local function shown(value)
      return value == "" and "empty" or value
    end
    self:add(("%s: game %s; predicted %s"):format(what, shown(real), shown(predicted)))
  end
end

--- Keeps what it takes to repeat the prediction.
---@param state string
---@param plan string
function StageNotes:played(state, plan)
  self.replay = ("state %s, plan %s"):format(state, plan)
end

---@param frames integer
function StageNotes:count_lag(frames)
  self.lag = self.lag + frames
end

function StageNotes:finish()
  self.is_finished = true
end

---@class Report
---@field private path string
---@field private heading string[]
---@field private stages StageNotes[]
local Report = {}
Report.__index = Report

---@param path string
---@param heading string[]
---@return Report
function Report.new(path, heading)
  return setmetatable({ path = path, heading = heading, stages = {} }, Report)
end

---@param progress Progress
---@return StageNotes
function Report:begin_stage(progress)
  local notes = setmetatable({ progress = progress, lines = {}, lag = 0 }, StageNotes)
  self.stages[#self.stages + 1] = notes
  return notes
end

--- Such as "1-1 to 1-9, 2-1": runs of stages with nothing to note.
---@param stages StageNotes[]
---@return string
local function agreeing(stages)
  local runs, first = {}, nil
  for _, notes in ipairs(stages) do
    local name = notes.progress.round .. "-" .. notes.progress.stage
    if #notes.lines > 0 or not (notes.is_finished and notes.replay) then
      first = nil
    elseif first then
      runs[#runs] = first .. " to " .. name
    else
      first, runs[#runs + 1] = name, name
    end
  end
  return #runs > 0 and table.concat(runs, ", ") or "none"
end

---@param notes StageNotes
---@return string
local function describe(notes)
  local lines = { unpack(notes.lines, 1, math.min(#notes.lines, MOST_NOTES)) }
  if #notes.lines > MOST_NOTES then
    lines[#lines + 1] = ("and %d more"):format(#notes.lines - MOST_NOTES)
  end
  lines[#lines + 1] = notes.replay
  local title = ("\nRound %d Stage %d"):format(notes.progress.round, notes.progress.stage)
  return title .. "\n  " .. table.concat(lines, "\n  ")
end

--- Rewrites the file, so that it is whole whenever the script is stopped.
---@param status string how the run stands
---@return string? fault
function Report:write(status)
  local lag, sections = 0, {}
  for _, notes in ipairs(self.stages) do
    lag = lag + notes.lag
    sections[#sections + 1] = #notes.lines > 0 and describe(notes) .. "\n" or nil
  end
  local text = table.concat({
    "Yoshi's Cookie bot report",
    table.concat(self.heading, "\n"),
    "Status: " .. status,
    "Stages as predicted: " .. agreeing(self.stages),
    "Lag frames, left out of the comparisons: " .. lag,
    table.concat(sections),
  }, "\n")
  local file, fault = io.open(self.path, "w")
  if file then
    file:write(text)
    fault = select(2, file:close())
  end
  return fault and "cannot write the report: " .. fault
end

return Report
