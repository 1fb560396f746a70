-- The report that a player can send in. It holds nothing about the player or their computer.

local StageNotes = require("bot.notes")
local console = require("bot.console")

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

---@return StageNotes
function Report:begin_stage()
  local notes = StageNotes.new()
  self.stages[#self.stages + 1] = notes
  return notes
end

--- The ranges of chosen stages, such as "1-1 to 1-9, 2-1".
---@param stages StageNotes[]
---@param is_chosen fun(notes: StageNotes): boolean?
---@return string
local function runs_of(stages, is_chosen)
  local runs, first = {}, nil
  for _, notes in ipairs(stages) do
    local name = notes:short_title()
    if not is_chosen(notes) then
      first = nil
    elseif first then
      runs[#runs] = first .. " to " .. name
    else
      first, runs[#runs + 1] = name, name
    end
  end
  return #runs > 0 and table.concat(runs, ", ") or "none"
end

--- A line for each length that each screen had, with the stages that it came before.
---@param stages StageNotes[]
---@return string?
local function screens_section(stages)
  local lines, stages_of = {}, {}
  for _, notes in ipairs(stages) do
    for _, screen in ipairs(notes.screens) do
      local line = ("%s: %d"):format(screen.name, screen.frames)
      if not stages_of[line] then
        lines[#lines + 1], stages_of[line] = line, {}
      end
      stages_of[line][notes] = true
    end
  end
  table.sort(lines)
  for index, line in ipairs(lines) do
    lines[index] = line .. " before " .. runs_of(stages, function(notes)
      return stages_of[line][notes]
    end)
  end
  return lines[1] and "Frames of the screens, lag included\n  " .. table.concat(lines, "\n  ")
end

---@param stages StageNotes[]
---@return string?
local function movie_section(stages)
  local lines = {}
  for _, notes in ipairs(stages) do
    lines[#lines + 1] = notes.review and notes:short_title() .. ": " .. notes.review
  end
  local heading = "Last press: frame %s of the movie\nFor `yoshis-cookie review MOVIE`\n  "
  return lines[1] and heading:format(console.last_press or "none") .. table.concat(lines, "\n  ")
end

--- Rewrites the whole file, so that it is complete whenever the script is stopped.
---@param status string the run's status line
---@return string? fault
function Report:write(status)
  local lag, sections = 0, {}
  for _, notes in ipairs(self.stages) do
    lag = lag + notes.lag
    sections[#sections + 1] = notes:section()
  end
  sections[#sections + 1] = screens_section(self.stages)
  sections[#sections + 1] = movie_section(self.stages)
  table.insert(sections, 1, table.concat({
    "Yoshi's Cookie bot report",
    table.concat(self.heading, "\n"),
    "Status: " .. status,
    "Stages as predicted: " .. runs_of(self.stages, StageNotes.is_as_predicted),
    "Lag frames, left out of the comparisons: " .. lag,
  }, "\n"))
  local file, fault = io.open(self.path, "w")
  if file then
    file:write(table.concat(sections, "\n\n"), "\n")
    fault = select(2, file:close())
  end
  return fault and "cannot write the report: " .. fault
end

return Report
