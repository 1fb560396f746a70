-- What every test script shares: the servers, the scratch folder, and a way to give results.

local http = require("bot.http")
local json = require("bot.json")
local socket = require("socket.core")

local harness = {}

-- FCEUX would otherwise run on after a script's error.
if emu.registerexit then
  emu.registerexit(function()
    os.exit()
  end)
end

---@type fun(name: string): string
local function variable(name)
  return (assert(os.getenv(name), "start the tests with test/run"))
end

harness.port = tonumber(variable("TEST_PORT"), 10)
--- A second server, which has read a cartridge with `cartridge.OTHER_ODDS`.
harness.other_odds_port = tonumber(variable("OTHER_ODDS_PORT"), 10)
harness.folder = variable("TEST_FOLDER") .. "/"
harness.bot_folder = variable("BOT_FOLDER")
--- Seconds for a reply, however busy the machine.
harness.TIMEOUT = 300

--- A name, and a function that raises an error if the test fails.
---@alias Test { [1]: string, [2]: fun() }

---@type fun(path: string, query: table?, body: string?): string
function harness.text(path, query, body)
  local server = { host = "127.0.0.1", port = harness.port, timeout = harness.TIMEOUT }
  local response = assert(http.send(server, http.target(path, query), body))
  assert(response.status == 200, response.body)
  return response.body
end

---@type fun(path: string, query: table?, body: string?): table
function harness.ask(path, query, body)
  return (assert(json.decode(harness.text(path, query, body))))
end

--- The service's reading of the console's memory.
---@return Position
function harness.position()
  return harness.ask("/v1/memory", nil, memory.readbyterange(0, 2048))
end

--- A loopback port that this test holds, so that nothing else can be behind it.
---@param is_listening boolean
---@return table holder to close afterwards
---@return integer port
function harness.own_port(is_listening)
  local holder = assert(socket.tcp())
  assert(holder:bind("127.0.0.1", 0))
  assert(not is_listening or holder:listen(8))
  return holder, tonumber(tostring((select(2, holder:getsockname()))), 10)
end

---@type fun(name: string): string?
function harness.read(name)
  local file = io.open(harness.folder .. name, "rb")
  local text = file and file:read("*a")
  return file and file:close() and text
end

---@type fun(name: string, text: string, mode: string?)
function harness.write(name, text, mode)
  local file = assert(io.open(harness.folder .. name, mode or "wb"))
  assert(file:write(text) and file:close())
end

---@param text string
local function fail(text)
  error(text, 3)
end

---@type fun(actual: any, expected: any)
function harness.equal(actual, expected)
  if actual ~= expected then
    fail(("expected %s, got %s"):format(tostring(expected), tostring(actual)))
  end
end

---@type fun(text: string?, part: string)
function harness.contains(text, part)
  if not tostring(text):find(part, 1, true) then
    fail(("expected %q in:\n%s"):format(part, tostring(text)))
  end
end

---@type fun(text: string, part: string)
function harness.lacks(text, part)
  if text:find(part, 1, true) then
    fail(("did not expect %q in:\n%s"):format(part, text))
  end
end

--- Runs the tests that test/run was asked for, and closes the emulator. FCEUX's exit status means
--- nothing, so test/run goes by the lines written here.
---@param tests Test[]
function harness.run(tests)
  -- Tests run in coroutines, to catch their failures, and only the main one can advance a frame.
  local advance = emu.frameadvance
  rawset(emu, "frameadvance", coroutine.yield)
  for _, test in ipairs(tests) do
    if test[1]:find(variable("TEST_WORDS"), 1, true) then
      emu.speedmode("maximum")
      local thread = coroutine.create(test[2])
      local passed, fault = coroutine.resume(thread)
      while coroutine.status(thread) ~= "dead" do
        advance()
        passed, fault = coroutine.resume(thread)
      end
      local line = passed and "ok    " .. test[1] or ("FAIL  %s\n%s"):format(test[1], fault)
      harness.write("results", line .. "\n", "a")
    end
  end
  harness.write("results", "end\n", "a")
  os.exit()
end

return harness
