-- For wrk: requests that nobody has sent before. The arguments are a URL and, optionally, a file to
-- POST to it. In the URL of a GET, {n} becomes a new number and {board} a new 7x7 board.

---@type string[]
local cookies = {}
for letter in ("HFDCOHF"):rep(7):gmatch(".") do
  cookies[#cookies + 1] = letter
end

local url, sent = "", 0
---@type string?
local post

---@return string
local function new_board()
  for last = #cookies, 2, -1 do
    local other = math.random(last)
    cookies[last], cookies[other] = cookies[other], cookies[last]
  end
  return (table.concat(cookies):gsub(".......", "%0/", 6))
end

---@param args string[]
function init(args)
  url = args[1]
  if args[2] then
    local file = assert(io.open(args[2], "rb"))
    post = wrk.format("POST", url, nil, file:read("*a"))
    file:close()
  end
end

---@return string
function request()
  sent = sent + 1
  return post or wrk.format("GET", (url:gsub("{n}", sent % 9999 + 1):gsub("{board}", new_board)))
end
