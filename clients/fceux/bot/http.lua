-- HTTP/1.0. It uses socket.core alone, which is all that FCEUX has on Windows.

local socket = require("socket.core")

local http = {}

-- Far above the largest reply, a route of 100 stages.
local MAX_BYTES = 4 * 1024 * 1024

---@class Server
---@field host string
---@field port integer
---@field timeout number seconds

---@class Response
---@field status integer
---@field body string

---@param path string
---@param query? table<string, string|integer>
---@return string
function http.target(path, query)
  local pairs_written = {}
  for name, value in pairs(query or {}) do
    local escaped = tostring(value):gsub("[^%w._~/,-]", function(character)
      return ("%%%02X"):format(character:byte())
    end)
    pairs_written[#pairs_written + 1] = name .. "=" .. escaped
  end
  -- Sorting gives each request one URL, which caches can then answer.
  table.sort(pairs_written)
  return #pairs_written == 0 and path or path .. "?" .. table.concat(pairs_written, "&")
end

---@param bytes string all that the server sent
---@return Response?
---@return string? fault
function http.parse(bytes)
  local status, headers, body = bytes:match("^HTTP/1%.%d (%d%d%d)(.-)\r\n\r\n(.*)")
  if not status then
    return nil, "the reply is not HTTP"
  end
  local length = headers:lower():match("\ncontent%-length:%s*(%d+)")
  if length and #body < tonumber(length) then
    return nil, "the reply was cut short"
  end
  return { status = tonumber(status), body = body }
end

---@param connection table
---@param server Server
---@param request string
---@return Response?
---@return string? fault
local function exchange(connection, server, request)
  local deadline = socket.gettime() + server.timeout
  local function call(method, ...)
    connection:settimeout(math.max(0, deadline - socket.gettime()), "t")
    return connection[method](connection, ...)
  end

  local done, fault = call("connect", server.host, server.port)
  if done then
    done, fault = call("send", request)
  end
  if not done then
    return nil, fault
  end
  local too_much, reason, bytes = call("receive", MAX_BYTES)
  if reason ~= "closed" then
    return nil, too_much and "the reply is too long" or reason
  end
  return http.parse(bytes)
end

---@type fun(server: Server, target: string, body: string?): string
local function request_text(server, target, body)
  local host = server.port == 80 and server.host or server.host .. ":" .. server.port
  local head = ("%s %s HTTP/1.0\r\nHost: %s\r\n"):format(body and "POST" or "GET", target, host)
  if body then
    head = head .. "Content-Type: application/octet-stream\r\nContent-Length: " .. #body .. "\r\n"
  end
  return head .. "\r\n" .. (body or "")
end

---@param server Server
---@param target string
---@param body? string bytes to POST; without them it is a GET
---@return Response?
---@return string? fault
function http.send(server, target, body)
  local connection, fault = socket.tcp()
  if not connection then
    return nil, fault
  end
  local response
  response, fault = exchange(connection, server, request_text(server, target, body))
  connection:close()
  return response, fault
end

return http
