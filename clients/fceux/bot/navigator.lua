-- Gets the plans, and keeps a route in step with the game.

local options = require("bot.options")

local FIRST_EXPERT_ROUND = 11
-- Brings new cookies nearer, after which there may be a plan.
local WAIT_FOR_COOKIES = "B W60"

---@class Navigator
---@field private service Service
---@field private settings Settings
---@field private route RouteStage[] the stages after the one in play
---@field private forecast Deal? the deal that the last stage was predicted to lead to
local Navigator = {}
Navigator.__index = Navigator

---@param service Service
---@param settings Settings
---@return Navigator
function Navigator.new(service, settings)
  return setmetatable({ service = service, settings = settings, route = {} }, Navigator)
end

---@param deal Deal
---@return string
local function outline(deal)
  local text = "%s, generator $%02X then $%02X, timers %d and %d"
  return text:format(deal.board, deal.rng.fill, deal.rng.setup, deal.timers.row, deal.timers.column)
end

--- Expects the run that the chosen menu count deals.
---@param position Position
function Navigator:leave_menu(position)
  local count, query = self.settings.menu_count, { round = position.round, speed = position.speed }
  self.route, self.forecast = {}, count and self.service:ask("/v1/boards/" .. count, query) or nil
end

---@param deal Deal?
function Navigator:expect(deal)
  self.forecast = deal
end

--- Moves on to the next stage, and returns the route's plan for it, if any.
---@param deal Deal? what the game's memory deals, if the bot saw it before the setup
---@param notes StageNotes
---@return string?
function Navigator:begin_stage(deal, notes)
  if deal and self.forecast then
    notes:compare("setup, from what was carried", outline(deal), outline(self.forecast))
  end
  local routed = table.remove(self.route, 1)
  return routed and routed.plan
end

--- Whether a plan clears the board from here, and leads to the route's next deal.
---@param position Position
---@param plan string
---@return boolean
---@private
function Navigator:still_works(position, plan)
  local outcome = self.service:try("/v1/simulate", { state = position.state, plan = plan })
  if not (outcome and outcome.outcome == "cleared") then
    return false
  end
  local following = self.route[1]
  return not following or outcome.next ~= nil and outline(outcome.next) == outline(following)
end

--- Asks for a route. Only a steered one gains by looking past the round, to avoid dead boards.
--- Expert rounds are routed one at a time.
---@param position Position
---@param notes StageNotes
---@return string? plan for the stage in play
---@private
function Navigator:ask_route(position, notes)
  local settings, round = self.settings, position.round
  local query = { state = position.state, objective = settings.objective }
  local last_round = options.last_round(settings, round)
  query.steer = settings.route == "steered" and "hurry" or nil
  if query.steer and round < FIRST_EXPERT_ROUND then
    query.last_round = last_round
  else
    query.incoming = "use"
  end
  query["until"] = (query.last_round or round) == last_round and settings.timed_to or nil
  local reply, refusal = self.service:try("/v1/route", query)
  self.route = reply and reply.stages or {}
  if not reply then
    notes:add("no route: " .. refusal)
  end
  return self:begin_stage(nil, notes)
end

---@param position Position
---@param notes StageNotes
---@return string
---@private
function Navigator:solve(position, notes)
  local query = { state = position.state, objective = self.settings.objective, incoming = "use" }
  query["until"] = options.is_last_stage(self.settings, position) and self.settings.timed_to or nil
  local plan = self.service:ask("/v1/solve", query).plan
  if not plan then
    notes:add(("no plan for %s; waited for new cookies"):format(position.board))
  end
  return plan or WAIT_FOR_COOKIES
end

--- A plan from the game's real position: `current` if it still works, or else a new one.
---@param position Position
---@param current string?
---@param notes StageNotes
---@return string
function Navigator:plan_from(position, current, notes)
  if current and self:still_works(position, current) then
    return current
  elseif self.settings.route == "off" then
    return self:solve(position, notes)
  elseif current then
    notes:add("left the route; asked for a new one from the game's memory")
  end
  return self:ask_route(position, notes) or self:solve(position, notes)
end

return Navigator
