-- Compares the player's cartridge with the tables that the service uses.

local cartridge = {}

-- Offsets in the .nes file, header included, as rom.readbyte counts.
local GUARD_TABLE = 0x69DD
local SIZE_TABLE = 0x1EB1C
local SIZED_LEVELS = 7

---@param stages StageLayout[]
---@return boolean
local function has_our_sizes(stages)
  for index = 1, 10 * SIZED_LEVELS do
    local stage, at = stages[index], SIZE_TABLE + 3 * (index - 1)
    for offset, value in ipairs({ stage.width, stage.height, stage.kinds }) do
      if rom.readbyte(at + offset - 1) ~= value then
        return false
      end
    end
  end
  return true
end

---@param stages StageLayout[] rounds 1 to 10, from /v1/game
---@return string[] lines for the report
function cartridge.check(stages)
  local lines = { "Cartridge MD5: " .. rom.gethash("md5") }
  if not has_our_sizes(stages) then
    lines[2] = "Size table: differs. If this is another release, the bytes below mean nothing."
  end
  local estimated, wrong, details = 0, 0, {}
  for _, stage in ipairs(stages) do
    -- Stage 3's byte also serves the stages after it.
    if stage.stage <= 3 then
      local byte = rom.readbyte(GUARD_TABLE + 3 * stage.round + stage.stage)
      local differs = byte ~= stage.guard_threshold
      if stage.guard_evidence == "estimated" then
        estimated, wrong = estimated + 1, wrong + (differs and 1 or 0)
      end
      if differs then
        details[#details + 1] = ("  level %d stage %d: cartridge $%02X, %s $%02X"):format(
          stage.round, stage.stage, byte, stage.guard_evidence, stage.guard_threshold)
      end
    end
  end
  if estimated == 0 then
    lines[#lines + 1] = "Estimated bytes: none; the service has read a cartridge's"
  else
    lines[#lines + 1] = wrong == 0 and ("Estimated bytes: all %d agree"):format(estimated)
      or ("Estimated bytes: %d of %d differ"):format(wrong, estimated)
  end
  for _, detail in ipairs(details) do
    lines[#lines + 1] = detail
  end
  if #details > 0 then
    lines[#lines + 1] = "  To play by your cartridge's odds, start the service with --cartridge "
      .. "GAME.nes.\n  `yoshis-cookie cartridge GAME.nes` prints its table."
  end
  return lines
end

return cartridge
