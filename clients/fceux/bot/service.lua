-- Requests to the service. No frame passes during one, so a slow reply costs the game nothing.

local console = require("bot.console")
local http = require("bot.http")
local json = require("bot.json")
local socket = require("socket.core")

-- FCEUX is frozen during these delays, so they are few and short.
local SECONDS_BEFORE_RETRIES = { 0.25, 1 }

---@class Service
---@field private settings Settings
local Service = {}
Service.__index = Service

---@param settings Settings
---@return Service
function Service.new(settings)
  return setmetatable({ settings = settings }, Service)
end

--- Returns the reply, or else nil, the fault, and whether a retry would be useless.
---@type fun(server: Server, target: string, body: string?): table?, string?, boolean?
local function ask_once(server, target, body)
  local response, fault = http.send(server, target, body)
  if not response then
    return nil, fault
  end
  local reply = json.decode(response.body)
  if type(reply) ~= "table" then
    return nil, ("HTTP %d, and not from this service"):format(response.status)
  elseif response.status == 200 then
    return reply
  end
  local is_refusal = response.status < 500 and response.status ~= 429
  return nil, reply.detail or ("HTTP " .. response.status), is_refusal
end

--- Sends a request. If the service is down, pauses the emulator and retries on unpausing.
---@param path string
---@param query? table<string, string|integer>
---@param body? string
---@return table? reply nil if the service refuses
---@return string? refusal the service's message
function Service:try(path, query, body)
  local target, failures = http.target(path, query), 0
  while true do
    local reply, fault, is_refusal = ask_once(self.settings, target, body)
    if reply or is_refusal then
      return reply, fault
    end
    failures = failures + 1
    if SECONDS_BEFORE_RETRIES[failures] and fault ~= "timeout" then
      socket.sleep(SECONDS_BEFORE_RETRIES[failures])
    else
      local address = self.settings.host .. ":" .. self.settings.port
      console.pause(("No answer from %s (%s). Unpause to try again."):format(address, fault))
    end
  end
end

--- Sends a request like `try`, but stops the bot if the service refuses.
---@param path string
---@param query? table<string, string|integer>
---@return table
function Service:ask(path, query)
  local reply, refusal = self:try(path, query)
  return reply or error(("the service refused %s: %s"):format(http.target(path, query), refusal), 0)
end

--- Asks the service to read a dump of the console's memory.
---@param dump string
---@return Position? position nil if the dump is not a valid position
---@return string? refusal
function Service:read(dump)
  return self:try("/v1/memory", nil, dump)
end

return Service
