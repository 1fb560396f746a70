-- One stage of the staged game. It reads the pad and runs the timers by the rules, and asks the
-- service only what a shift does and which cookies land. It is never told the bot's plan.

local harness = require("test.harness")
local staged = require("test.staged_memory")

local WAIT = { 1, 1, 2, 2, 4, 8, 16 }
local HANG = { low = 5, medium = 3, high = 1 }
local MOVES = { R = { "column", 1 }, L = { "column", -1 }, D = { "row", 1 }, U = { "row", -1 } }

local Stage = {}
Stage.__index = Stage

function Stage.new(game, carry, deal)
  return setmetatable({
    game = game,
    carry = carry,
    state = deal.state,
    dealt = deal.board,
    board = deal.board,
    cursor = deal.cursor,
    timers = deal.timers,
    positions = { row = 0, column = 0 },
    hurried = {},
    repeat_counter = 0,
    frames = 0,
    -- What the pad has done, as a plan; and the moves toward a shift that is still to come.
    actions = {},
    moves = 0,
  }, Stage)
end

function Stage:count(axis)
  return axis == "row" and select(2, self.board:gsub("[^/]+", "")) or #self.board:match("[^/]*")
end

function Stage:plan()
  return table.concat(self.actions, " ")
end

function Stage:show()
  staged.board(self.board, self.cursor)
  staged.timers(self.timers)
  staged.mode(0x02)
end

function Stage:pass_time(mode, frames)
  staged.mode(mode)
  for _ = 1, frames do
    self.game:frame()
    self.frames = self.frames + 1
  end
end

--- Shows the slide, if there is a shift, and the passes.
function Stage:resolve(shift)
  local cursor = self.cursor.row .. "," .. self.cursor.column
  local outcome = harness.ask("/v1/simulate", { board = self.board, cursor = cursor, plan = shift })
  staged.timers(self.timers)
  -- Mid-slide the cells are not the board's.
  staged.board("S")
  self:pass_time(0x03, shift ~= "" and 7 or 0)
  for _, clear in ipairs((outcome.steps[1] or outcome.start).clears) do
    local frames = clear.frames + (self.game.twists.longer_passes or 0)
    self:pass_time(clear.axis == "row" and 0x17 or 0x19, frames)
    for axis, position in pairs(self.positions) do
      self.positions[axis] = math.max(0, position - 2 * #clear.lines)
    end
  end
  self.board, self.cursor = outcome.board, outcome.cursor
end

function Stage:land(axis)
  local query = { state = self.state, plan = self:plan() .. " W" .. self.moves }
  local events = harness.ask("/v1/simulate", query).incoming
  harness.equal(events[#events].event .. " " .. events[#events].axis, "landed " .. axis)
  local cookies = events[#events].cookies
  if axis == "row" then
    self.board, self.cursor.row = cookies .. "/" .. self.board, self.cursor.row + 1
  else
    local next_cookie = cookies:gmatch(".")
    self.board = self.board:gsub("[^/]+", function(row)
      return row .. next_cookie()
    end)
  end
  self:resolve("")
end

function Stage:fire(axis)
  local carry, size, seconds = self.carry, self:count(axis), math.floor(self.frames / 60)
  local level = carry.round <= 10 and carry.round or math.min(carry.round - 10, 10)
  local interval = math.max(7, math.floor((110 - 10 * level - carry.stage) ^ 2 / 326) + 10
    + self:count("row") * self:count("column")
    - math.floor(seconds / 7) - math.floor((seconds + carry.round_seconds) / 30))
  local position = self.positions[axis] + 1
  self.positions[axis], self.timers[axis], self.hurried[axis] = position, interval, false
  if position == 1 then
    self.timers[axis] = interval * HANG[carry.speed] % 256
  elseif size == 7 then
    self.is_lost = true
  elseif position >= 16 - 2 * size then
    self.positions[axis], self.timers[axis] = 0, interval * (WAIT[size + 1] + 1)
    self:land(axis)
  end
end

function Stage:count_down()
  for axis, timer in pairs(self.slid and self.timers or {}) do
    self.timers[axis] = timer - math.min(6, timer % 256)
  end
  self.slid = false
  for _, axis in ipairs({ "row", "column" }) do
    if self.timers[axis] == 0 then
      return axis
    end
    self.timers[axis] = self.timers[axis] - 1
  end
end

function Stage:read_pad()
  local held, actions = self.game.held, self.actions
  assert(not held:find("T"), "Start has paused the game")
  for axis, timer in pairs(held:find("B") and self.timers or {}) do
    self.timers[axis] = self.hurried[axis] and timer or math.floor(timer / 4)
    self.hurried[axis] = true
  end
  actions[#actions + 1] = held:match("B")
  local shifts, direction = held:find("A"), nil
  if self.game.pressed ~= "" or self.repeat_counter < (shifts and 6 or 1) then
    self.repeat_counter, direction = 11, held:match("[RLDU]")
  else
    self.repeat_counter = self.repeat_counter - 1
  end
  if direction then
    self.moves = self.moves + 1
    return { direction = direction, shifts = shifts }
  end
  self:note_wait(held:find("B"))
end

--- Joins waits up, and drops each B that does nothing, to stay within a plan's 1,000 actions.
function Stage:note_wait(holds_b)
  local actions = self.actions
  if holds_b and self.was_hurried then
    actions[#actions] = nil
  end
  local waited = (actions[#actions] or ""):match("^W(%d+)")
  actions[#actions + (waited and 0 or 1)] = "W" .. (waited or 0) + 1
end

function Stage:obey(command)
  local along, step = unpack(MOVES[command.direction])
  if command.shifts then
    local shift = command.direction .. self.cursor[along == "row" and "column" or "row"]
    self.actions[#self.actions + 1], self.moves, self.slid = shift, 0, true
    self:resolve(shift)
  else
    self.cursor[along] = (self.cursor[along] + step) % self:count(along)
  end
end

function Stage:play()
  local kept
  while self.board ~= "" and not self.is_lost do
    self:show()
    self:pass_time(0x02, 1)
    local firing = self:count_down()
    self.was_hurried = self.hurried.row and self.hurried.column
    local command = kept or self:read_pad()
    kept = firing and command
    if firing then
      self:fire(firing)
    elseif command then
      self:obey(command)
    end
  end
  self:show()
end

return Stage
