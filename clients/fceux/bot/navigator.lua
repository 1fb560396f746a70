-- Knows which stage should come next, and keeps a route in step with the game.

local LAST_ROUTED_ROUND = 10

---@class Navigator
---@field private service Service
---@field private settings Settings
---@field private route RouteStage[] the stages still to come
---@field private forecast Deal? the deal that the last stage was predicted to lead to
local Navigator = {}
Navigator.__index = Navigator

---@param service Service
---@param settings Settings
---@return Navigator
function Navigator.new(service, settings)
  return setmetatable({ service = service, settings = settings, route = {} }, Navigator)
end

---@param start table the parameters that say where it starts
---@param round integer
---@param notes StageNotes
---@private
function Navigator:ask_route(start, round, notes)
  local settings = self.settings
  self.route = {}
  if settings.route == "off" or round > LAST_ROUTED_ROUND then
    return
  end
  start.last_round = math.max(round, math.min(settings.last_round, LAST_ROUTED_ROUND))
  start.objective = settings.objective
  start.steer = settings.route == "steered" and "hurry" or "none"
  local reply, refusal = self.service:try("/v1/route", start)
  if reply then
    self.route = reply.stages
  else
    notes:add("no route: " .. refusal)
  end
end

--- Expects the run that the chosen menu count deals.
---@param progress Progress
---@param notes StageNotes
function Navigator:leave_menu(progress, notes)
  local count, start = self.settings.menu_count, { round = progress.round, speed = progress.speed }
  self.route, self.forecast = {}, nil
  if count then
    self.forecast = self.service:ask("/v1/boards/" .. count, start)
    start.menu_count = count
    self:ask_route(start, progress.round, notes)
  end
end

---@param deal Deal? nil if the stage did not go as predicted
function Navigator:expect(deal)
  self.forecast = deal
end

---@param deal Deal
---@return string
local function outline(deal)
  local text = "%s, generator $%02X then $%02X, timers %d and %d"
  return text:format(deal.board, deal.rng.fill, deal.rng.setup, deal.timers.row, deal.timers.column)
end

--- The route's plan for the stage that the game's memory deals, from a new route if need be.
---@param deal Deal
---@param notes StageNotes
---@return string?
function Navigator:plan_for(deal, notes)
  if self.forecast then
    notes:compare("setup, from what was carried", outline(deal), outline(self.forecast))
  end
  local routed = self.route[1]
  if not (routed and routed.stage == deal.stage and outline(routed) == outline(deal)) then
    if routed then
      notes:add("left the route; asked for a new one from the game's memory")
    end
    self:ask_route({ state = deal.state }, deal.round, notes)
  end
  routed = table.remove(self.route, 1)
  return routed and routed.plan
end

return Navigator
