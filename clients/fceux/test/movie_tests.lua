-- Runs while FCEUX plays the movie that prepare.lua wrote.

local cartridge = require("test.cartridge")
local harness = require("test.harness")

local equal = harness.equal

local written = {}
for buttons in harness.read("test.fm2"):gmatch("\n|0|([^|]*)|||") do
  written[#written + 1] = buttons
end

harness.run({
  { "FCEUX plays format=fm2 lines, and the cartridge sees the same buttons", function()
    for _, rare in ipairs({ "R......A", "R....S..", "..DU....", "......B." }) do
      harness.contains(table.concat(written, " "), rare)
    end
    equal(movie.mode(), "playback")
    equal(movie.length(), #written)
    assert(emu.framecount() < cartridge.STARTING_FRAMES, "the script missed the first press")
    while emu.framecount() < #written do
      emu.frameadvance()
      local frame = emu.framecount()
      if frame > cartridge.STARTING_FRAMES then
        equal(frame .. " " .. cartridge.buttons(), frame .. " " .. written[frame])
      end
    end
  end },

  { "format=tas counts its frames, and gives the movie's buttons", function()
    local next_line, frame = harness.read("test.tas"):gmatch("(.-)\n"), cartridge.STARTING_FRAMES
    for heading in next_line do
      for _ = 1, assert(tonumber(heading:match("^TAS (%d+)$")), heading) do
        frame = frame + 1
        equal(frame .. " " .. next_line(), frame .. " " .. written[frame]:gsub("%.", ""))
      end
    end
    equal(frame, #written)
  end },
})
