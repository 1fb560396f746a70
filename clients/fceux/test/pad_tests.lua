-- The service's pad output, played as movies.

local cartridge = require("test.cartridge")
local harness = require("test.harness")
local scene = require("test.scene")

local equal = harness.equal

local WIDEST = "HFDCOHF/FDCOHFD/DCOHFDC/COHFDCO/OHFDCOH/HFDCOHF/FDCOHFD"

---@type fun(format: string, pads: integer?): string
local function replies_as(format, pads)
  local text = ""
  for _, question in ipairs({
    { "/v1/solve", { menu_count = 1, objective = "frames" } },
    { "/v1/simulate", { menu_count = 1, plan = "B W55 R0 W3 B R2" } },
    { "/v1/simulate", { board = WIDEST, cursor = "6,0", plan = "U3 D0 R3 L1" } },
  }) do
    local path, query = question[1], question[2]
    query.format, query.pads = format, pads
    text = text .. harness.text(path, query)
  end
  return text
end

--- The first pad's buttons on each line.
---@type fun(lines: string): string[]
local function buttons_in(lines)
  local buttons = {}
  for field in lines:gmatch("|0|([^|]*)|[^\n]*") do
    buttons[#buttons + 1] = field
  end
  return buttons
end

--- Starts a movie for so many pads, with the service's lines for so many.
---@param movie_pads 1|2
---@param line_pads 1|2
---@return string[] buttons what those lines hold
local function start_movie(movie_pads, line_pads)
  local lines = replies_as("fm2", line_pads == 1 and 1 or nil)
  local idle = movie_pads == 2 and "|0|........|........||\n" or "|0|........|||\n"
  harness.write("pads.fm2", table.concat({
    "version 3",
    "emuVersion 20605",
    "romFilename test",
    -- FCEUX only warns of a wrong checksum.
    "romChecksum base64:AAAAAAAAAAAAAAAAAAAAAA==",
    "guid 00000000-0000-0000-0000-000000000000",
    "port0 1",
    "port1 " .. movie_pads - 1,
    "port2 0",
    idle:rep(cartridge.STARTING_FRAMES) .. lines,
  }, "\n"))
  emu.registerafter(nil)
  assert(movie.play(harness.folder .. "pads.fm2", true))
  return buttons_in(lines)
end

---@type fun(movie_pads: 1|2, line_pads: 1|2)
local function assert_plays(movie_pads, line_pads)
  local written = start_movie(movie_pads, line_pads)
  for _, rare in ipairs({ "R......A", "R....S..", "..DU....", "......B." }) do
    harness.contains(table.concat(written, " "), rare)
  end
  equal(movie.length(), cartridge.STARTING_FRAMES + #written)
  local seen = {}
  while emu.framecount() < movie.length() do
    emu.frameadvance()
    seen[emu.framecount() - cartridge.STARTING_FRAMES] = cartridge.buttons()
  end
  movie.stop()
  equal(table.concat(seen, " ", 1, #written), table.concat(written, " "))
end

---@type Test[]
return {
  { "a movie for one pad plays pads=1, and the cartridge sees its buttons", function()
    assert_plays(1, 1)
  end },

  { "a movie for two pads plays format=fm2", function()
    assert_plays(2, 2)
  end },

  { "a movie for one pad plays format=fm2 as well", function()
    assert_plays(1, 2)
  end },

  { "a movie for two pads loses half of the lines for one", function()
    local written = start_movie(2, 1)
    local played = movie.length() - cartridge.STARTING_FRAMES
    movie.stop()
    equal(played, math.ceil(#written / 2))
  end },

  { "the bot does not start while a movie holds the pad", function()
    start_movie(1, 1)
    local _, messages = scene.run_bot(scene.at(1, 10, 0), scene.settings())
    movie.stop()
    harness.contains(messages, "A movie is playing")
  end },

  { "the bot does not start while TAS Editor holds the pad", function()
    -- No script can open the editor.
    local real_mode = movie.mode
    rawset(movie, "mode", function()
      return "taseditor"
    end)
    local report, messages = scene.run_bot(scene.at(1, 10, 0), scene.settings())
    rawset(movie, "mode", real_mode)
    harness.contains(messages, "TAS Editor is engaged")
    equal(report, "")
  end },

  { "format=tas counts its frames, and gives the buttons of format=fm2", function()
    local written, frame = buttons_in(replies_as("fm2")), 0
    local next_line = replies_as("tas"):gmatch("(.-)\n")
    for heading in next_line do
      for _ = 1, assert(tonumber(heading:match("^TAS (%d+)$")), heading) do
        frame = frame + 1
        equal(frame .. " " .. next_line(), frame .. " " .. written[frame]:gsub("%.", ""))
      end
    end
    equal(frame, #written)
  end },
}
