-- For wrk: every request is a deep solve of a 7x7 board that nobody has asked for before.

local cookies = {}
for letter in ("HFDCOHF"):rep(7):gmatch(".") do
  cookies[#cookies + 1] = letter
end

function request()
  for last = #cookies, 2, -1 do
    local other = math.random(last)
    cookies[last], cookies[other] = cookies[other], cookies[last]
  end
  local board = table.concat(cookies):gsub(".......", "%0/", 6)
  return wrk.format("GET", "/v1/solve?effort=deep&board=" .. board)
end

-- wrk pauses before each request only if this function exists.
if os.getenv("PAUSE_MS") ~= "0" then
  function delay()
    return tonumber(os.getenv("PAUSE_MS"))
  end
end
