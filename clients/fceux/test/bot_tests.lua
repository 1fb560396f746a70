-- Every test of the bot, in one run of FCEUX.

-- Leave only what FCEUX has on Windows: the bot, and the oldest calls of socket.core.
local core = require("socket.core")
package.loaded["socket.core"] = { tcp = core.tcp, sleep = core.sleep, gettime = core.gettime }
package.path, package.cpath = os.getenv("BOT_FOLDER") .. "/?.lua", ""

local tests = {
  { "the test cartridge reads the pad", function()
    for _ = 1, 10 do
      joypad.set(1, { down = true, up = true, B = true })
      emu.frameadvance()
    end
    require("test.harness").equal(require("test.cartridge").buttons(), "..DU..B.")
  end },
}
for _, file in ipairs({ "play_tests", "report_tests", "service_tests" }) do
  for _, test in ipairs(require("test." .. file)) do
    tests[#tests + 1] = test[1]:find(os.getenv("TEST_WORDS"), 1, true) and test or nil
  end
end
require("test.harness").run(tests)
