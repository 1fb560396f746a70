-- The report's notes on one stage.

-- Only a stage's first differences are listed, since they explain the rest.
local MAX_LINES = 8

---@class StageNotes
---@field round? integer nil until the service has read the game's memory
---@field stage? integer
---@field lag integer
---@field screens { name: string, frames: integer }[] the screens before the stage
---@field review? string the flags that review the stage in a movie
---@field private lines string[]
---@field private replay? string
---@field private is_finished? boolean
local StageNotes = {}
StageNotes.__index = StageNotes

---@return StageNotes
function StageNotes.new()
  return setmetatable({ lines = {}, screens = {}, lag = 0 }, StageNotes)
end

---@param position Position
function StageNotes:name(position)
  self.round, self.stage = position.round, position.stage
end

---@return string
function StageNotes:title()
  return self.round and ("Round %d Stage %d"):format(self.round, self.stage) or "Unknown stage"
end

--- The round and the stage, such as "1-10".
---@return string
function StageNotes:short_title()
  return self.round and self.round .. "-" .. self.stage or "?"
end

---@param line string
function StageNotes:add(line)
  self.lines[#self.lines + 1] = line
end

---@param what string
---@param real string|integer
---@param predicted string|integer
function StageNotes:compare(what, real, predicted)
  if real ~= predicted then
    self:add(("%s: game %s; predicted %s"):format(what, real, predicted))
  end
end

---@param name string
---@param frames integer
function StageNotes:add_screen(name, frames)
  self.screens[#self.screens + 1] = { name = name, frames = frames }
end

---@param state string
---@param frame integer the emulator's count at the first play frame
function StageNotes:began(state, frame)
  if movie.mode() == "record" then
    self.review = ("--state %s --first-frame %d"):format(state, frame)
  end
end

--- Records the state and the plan that reproduce a prediction.
---@param state string
---@param plan string
function StageNotes:played(state, plan)
  local replay = ("state %s, plan %s"):format(state, plan)
  if self.replay then
    self:add("went on from " .. replay)
  end
  self.replay = self.replay or replay
end

---@param frames integer
function StageNotes:count_lag(frames)
  self.lag = self.lag + frames
end

function StageNotes:finish()
  self.is_finished = true
end

---@return boolean
function StageNotes:is_as_predicted()
  return #self.lines == 0 and self.is_finished == true and self.replay ~= nil
end

--- The stage's section of the report, if it needs one.
---@return string?
function StageNotes:section()
  if #self.lines == 0 then
    return nil
  end
  local lines = { self:title() }
  lines[#lines + 1] = self.replay
  for index = 1, math.min(#self.lines, MAX_LINES) do
    lines[#lines + 1] = self.lines[index]
  end
  if #self.lines > MAX_LINES then
    lines[#lines + 1] = ("and %d more"):format(#self.lines - MAX_LINES)
  end
  return table.concat(lines, "\n  ")
end

return StageNotes
