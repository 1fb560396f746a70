-- What every test script shares: the server, the scratch folder, and a way to give results.

local http = require("bot.http")
local json = require("bot.json")

local harness = {}

harness.port = assert(tonumber(os.getenv("TEST_PORT")), "start the tests with test/run")
harness.folder = assert(os.getenv("TEST_FOLDER")) .. "/"

function harness.fetch(path, query)
  local server = { host = "127.0.0.1", port = harness.port, timeout = 60 }
  return assert(http.get(server, http.target(path, query)))
end

function harness.text(path, query)
  local response = harness.fetch(path, query)
  assert(response.status == 200, response.body)
  return response.body
end

function harness.ask(path, query)
  return assert(json.decode(harness.text(path, query)))
end

function harness.read(name)
  local file = io.open(harness.folder .. name, "rb")
  local text = file and file:read("*a")
  return file and file:close() and text
end

function harness.write(name, text, mode)
  local file = assert(io.open(harness.folder .. name, mode or "wb"))
  assert(file:write(text) and file:close())
end

local function fail(text)
  error(text, 3)
end

function harness.equal(actual, expected)
  if actual ~= expected then
    fail(("expected %s, got %s"):format(tostring(expected), tostring(actual)))
  end
end

function harness.contains(text, part)
  if not tostring(text):find(part, 1, true) then
    fail(("expected %q in:\n%s"):format(part, tostring(text)))
  end
end

function harness.lacks(text, part)
  if text:find(part, 1, true) then
    fail(("did not expect %q in:\n%s"):format(part, text))
  end
end

--- Runs each { name, function }, and closes the emulator. FCEUX's exit status means nothing, so
--- test/run goes by the lines written here.
function harness.run(tests)
  -- Tests run in coroutines, to catch their failures, and only the main one can advance a frame.
  local advance = emu.frameadvance
  rawset(emu, "frameadvance", coroutine.yield)
  for _, test in ipairs(tests) do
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
  harness.write("results", "end\n", "a")
  emu.exit()
end

return harness
