-- The bot's dealings with the service and with its settings.

local harness = require("test.harness")
local http = require("bot.http")
local json = require("bot.json")
local ram = require("test.staged.ram")
local scene = require("test.scene")

local contains, equal = harness.contains, harness.equal

--- Plays a stage whose server is out of reach from its middle until the player unpauses.
---@type fun(is_listening: boolean, words: string)
local function assert_survives_outage(is_listening, words)
  local holder, port = harness.own_port(is_listening)
  local settings, pauses = scene.settings(), 0
  local game = scene.at(1, 10, 0, {
    after_frame = scene.once_from(1, function()
      settings.port, settings.timeout = port, 0.3
    end),
  })
  scene.unpause_after(function()
    pauses, settings.port, settings.timeout = pauses + 1, harness.port, harness.TIMEOUT
  end)
  local report, messages = scene.run_bot(game, settings)
  holder:close()
  equal(pauses, 1)
  contains(messages, ("No answer from 127.0.0.1:%d (%s)"):format(port, words))
  contains(report, "Stages as predicted: 1-10\n")
end

---@type Test[]
return {
  { "pauses while the server is down, and loses no frame", function()
    assert_survives_outage(false, "connection refused")
  end },

  { "pauses when the server does not answer in time", function()
    assert_survives_outage(true, "timeout")
  end },

  { "stops with the service's own words when it cannot read memory", function()
    local game = scene.at(1, 10, 0, {
      after_setup = function()
        ram.put(ram.ROUND, 200)
      end,
    })
    local report, messages = scene.run_bot(game, scene.settings())
    local server = { host = "127.0.0.1", port = harness.port, timeout = harness.TIMEOUT }
    local refusal = assert(http.send(server, "/v1/memory", memory.readbyterange(0, 2048)))
    local words = "the service cannot read memory: " .. json.decode(refusal.body).detail
    contains(report, words)
    contains(messages, words)
  end },

  { "says which FCEUX to use when it has no sockets", function()
    local sockets, config = package.loaded["socket.core"], package.config
    local messages = {}
    for _, separator in ipairs({ "\\", "/" }) do
      package.loaded["socket.core"] = nil
      rawset(package, "config", separator .. config:sub(2))
      messages[separator] = select(2, scene.run_bot(scene.at(1, 10, 0), scene.settings()))
    end
    package.loaded["socket.core"] = sockets
    rawset(package, "config", config)
    contains(messages["\\"], "no sockets to reach the service. Use its classic Windows build")
    contains(messages["/"], "no sockets to reach the service. Install LuaSocket")
  end },

  { "names a bad setting and presses nothing", function()
    for words, change in pairs({
      ["host must be"] = { host = "http://127.0.0.1" },
      ["port must be"] = { port = "8080" },
      ["menu_count must be"] = { menu_count = 256 },
      ["no setting called rout"] = { rout = "plain" },
      ["a steered route needs"] = { route = "steered", objective = "shifts" },
      ["cannot write the report"] = { report = harness.folder .. "missing/report.txt" },
    }) do
      local game, first_frame = scene.at(1, 10, 0), emu.framecount()
      contains(select(2, scene.run_bot(game, scene.settings(change))), words)
      equal(emu.framecount(), first_frame)
    end
  end },

  { "reads JSON, and refuses what is not", function()
    local value = json.decode(' {"a":[1, -2.5e1, {"b":"x\\"\\n\\u0041"}], "c": null, "d": false} ')
    equal(value.a[2], -25)
    equal(value.a[3].b, 'x"\nA')
    equal(value.c, nil)
    equal(value.d, false)
    for _, text in ipairs({ "", "[1", "[1,]", '{"a" 1}', '"a', '"\\x"', "0x10", "{} {}", "<p>" }) do
      assert(select(2, json.decode(text)), text)
    end
  end },

  { "escapes a query, and refuses a reply that is cut short or not HTTP", function()
    equal(http.target("/a", { plan = "R1 B&", board = "HF/FH" }), "/a?board=HF/FH&plan=R1%20B%26")
    equal(http.parse("HTTP/1.0 200 OK\r\nContent-Length: 2\r\n\r\n{}").body, "{}")
    contains(select(2, http.parse("HTTP/1.0 200 OK\r\nContent-Length: 3\r\n\r\n{}")), "cut short")
    contains(select(2, http.parse("\21\3\1")), "not HTTP")
  end },
}
