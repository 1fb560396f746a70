-- Checks the settings, so that a mistake is reported before the bot presses anything.

---@class Settings: Server
---@field objective "frames"|"shifts"
---@field timed_to? "end"|"last_press"
---@field route "off"|"plain"|"steered"
---@field menu_count integer|false
---@field last_round integer
---@field report string

local STAGES_IN_A_ROUND = 10
local END_OF_A_NORMAL_GAME = 10

local options = {}

---@type fun(value: any, least: integer, most: integer): boolean
local function is_whole(value, least, most)
  return type(value) == "number" and value % 1 == 0 and value >= least and value <= most
end

---@type fun(value: any, pattern: string): boolean
local function is_text(value, pattern)
  return type(value) == "string" and value:find(pattern) ~= nil
end

---@type table<string, { [1]: string, [2]: fun(value: any): boolean }>
local RULES = {
  host = { "a name or address, with no http", function(it) return is_text(it, "^[%w._-]+$") end },
  port = { "from 1 to 65535", function(it) return is_whole(it, 1, 65535) end },
  timeout = { "seconds above 0", function(it) return type(it) == "number" and it > 0 end },
  objective = { '"frames" or "shifts"', function(it) return it == "frames" or it == "shifts" end },
  timed_to = {
    '"end" or "last_press"',
    function(it) return it == nil or it == "end" or it == "last_press" end,
  },
  route = {
    '"off", "plain" or "steered"',
    function(it) return it == "off" or it == "plain" or it == "steered" end,
  },
  menu_count = {
    "from 0 to 255, or false",
    function(it) return it == false or is_whole(it, 0, 255) end,
  },
  last_round = { "from 1 to 99", function(it) return is_whole(it, 1, 99) end },
  report = { "a file's name", function(it) return is_text(it, ".") end },
}

---@param settings table
---@return string? fault what to change, if anything
function options.fault(settings)
  for name in pairs(settings) do
    if not RULES[name] then
      return ("there is no setting called %s"):format(tostring(name))
    end
  end
  for name, rule in pairs(RULES) do
    if not rule[2](settings[name]) then
      return ("%s must be %s"):format(name, rule[1])
    end
  end
  if settings.route == "steered" and settings.objective ~= "frames" then
    return 'a steered route needs objective = "frames"'
  elseif settings.timed_to == "last_press" and settings.objective ~= "frames" then
    return 'timing to the last press needs objective = "frames"'
  end
  return nil
end

--- The round after which a run that is now in `round` stops.
---@type fun(settings: Settings, round: integer): integer
function options.last_round(settings, round)
  local game_end = round <= END_OF_A_NORMAL_GAME and END_OF_A_NORMAL_GAME or math.huge
  return math.max(round, math.min(settings.last_round, game_end)) --[[@as integer]]
end

---@type fun(settings: Settings, place: Position|StageNotes): boolean
function options.is_last_stage(settings, place)
  return place.stage == STAGES_IN_A_ROUND
    and place.round == options.last_round(settings, place.round)
end

return options
