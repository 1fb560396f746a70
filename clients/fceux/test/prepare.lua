-- Writes the test cartridge, and the service's pad output in both formats. Runs in plain Lua.

local cartridge = require("test.cartridge")
local harness = require("test.harness")

harness.write("test.nes", cartridge.build(harness.ask("/v1/game").stages))

local WIDEST = "HFDCOHF/FDCOHFD/DCOHFDC/COHFDCO/OHFDCOH/HFDCOHF/FDCOHFD"
local QUESTIONS = {
  { "/v1/solve", { menu_count = 1, objective = "frames" } },
  { "/v1/simulate", { menu_count = 1, plan = "B W55 R0 W3 B R2" } },
  { "/v1/simulate", { board = WIDEST, cursor = "6,0", plan = "U3 D0 R3 L1" } },
}

local function replies_as(format)
  local text = ""
  for _, question in ipairs(QUESTIONS) do
    local path, query = unpack(question)
    query.format = format
    text = text .. harness.text(path, query)
  end
  return text
end

harness.write("test.tas", replies_as("tas"))
harness.write("test.fm2", table.concat({
  "version 3",
  "emuVersion 20605",
  "romFilename test",
  -- FCEUX only warns of a wrong checksum.
  "romChecksum base64:AAAAAAAAAAAAAAAAAAAAAA==",
  "guid 00000000-0000-0000-0000-000000000000",
  "port0 1",
  "port1 0",
  "port2 0",
  ("|0|........|||\n"):rep(cartridge.STARTING_FRAMES) .. replies_as("fm2"),
}, "\n"))
