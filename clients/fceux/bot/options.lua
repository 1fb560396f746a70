-- Checks the settings, so that a slip is named before the game is touched.

---@class Settings: Server
---@field objective "frames"|"shifts"
---@field route "off"|"plain"|"steered"
---@field menu_count integer|false
---@field last_round integer
---@field report string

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
  end
  return nil
end

return options
