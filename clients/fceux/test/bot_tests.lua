-- Every test of the bot, in one run of FCEUX.

-- Leave only what FCEUX has on Windows: the bot, and the oldest calls of socket.core.
local core = require("socket.core")
package.loaded["socket.core"] = { tcp = core.tcp, sleep = core.sleep, gettime = core.gettime }
package.path, package.cpath = os.getenv("BOT_FOLDER") .. "/?.lua", ""

local cartridge = require("test.cartridge")
local harness = require("test.harness")

for _ = 1, cartridge.STARTING_FRAMES do
  emu.frameadvance()
end

local tests = {}
for _, file in ipairs({
  "play_tests", "recovery_tests", "report_tests", "service_tests", "pad_tests",
}) do
  for _, test in ipairs(require("test." .. file)) do
    tests[#tests + 1] = test
  end
end
harness.run(tests)
