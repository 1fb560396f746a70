-- The bot's dealings with the service and with its settings.

local harness = require("test.harness")
local http = require("bot.http")
local json = require("bot.json")
local scene = require("test.scene")
local socket = require("socket.core")

local contains, equal = harness.contains, harness.equal

--- A loopback port that this test holds, so that nothing else can be behind it.
local function own_port(is_listening)
  local holder = assert(socket.tcp())
  assert(holder:bind("127.0.0.1", 0))
  assert(not is_listening or holder:listen(8))
  return holder, tonumber((select(2, holder:getsockname())))
end

--- Plays a stage whose server is out of reach from its setup until the player unpauses.
local function assert_survives_outage(is_listening, words)
  local holder, port = own_port(is_listening)
  local settings, pauses = scene.settings(), 0
  local game = scene.at(1, 10, 0, {
    deal = function()
      settings.port, settings.timeout = port, 0.3
    end,
  })
  -- FCEUX goes on drawing while it is paused.
  gui.register(function()
    if emu.paused() then
      pauses, settings.port, settings.timeout = pauses + 1, harness.port, 60
      emu.unpause()
      emu.speedmode("maximum")
    end
  end)
  local report, messages = scene.run_bot(game, settings)
  gui.register(nil)
  holder:close()
  equal(pauses, 1)
  contains(messages, ("No answer from 127.0.0.1:%d (%s)"):format(port, words))
  contains(report, "Stages as predicted: 1-10\n")
  -- The staged game is waiting for one more frame.
  equal(emu.framecount() - game.first_frame, game.frames - 1)
end

return {
  { "pauses while the server is down, and loses no frame", function()
    assert_survives_outage(false, "connection refused")
  end },

  { "pauses when the server does not answer in time", function()
    assert_survives_outage(true, "timeout")
  end },

  { "stops with the service's own words when it refuses", function()
    local game = scene.at(1, 10, 0, {
      deal = function()
        memory.writebyte(0x040B, 200)
      end,
    })
    local report, messages = scene.run_bot(game, scene.settings())
    local refusal = harness.fetch(report:match("refused (%S+): "))
    contains(messages, json.decode(refusal.body).detail)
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
      local game = scene.at(1, 10, 0)
      contains(select(2, scene.run_bot(game, scene.settings(change))), words)
      equal(emu.framecount(), game.first_frame)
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
