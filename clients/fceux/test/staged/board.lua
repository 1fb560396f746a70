-- The board: its text, its shifts, and the lines that match and go.

local ram = require("test.staged.ram")

local board = {}

local get, put, rows, columns = ram.get, ram.put, ram.rows, ram.columns
local CODES = { H = 0x10, F = 0x12, D = 0x14, C = 0x16, O = 0x18, Y = ram.YOSHI, S = ram.SHELL }
local LETTERS = {}
for letter, code in pairs(CODES) do
  LETTERS[code] = letter
end

--- In the service's notation.
---@return string
function board.text()
  local lines = {}
  for y = rows.count.get() - 1, 0, -1 do
    local line = ""
    for x = 0, columns.count.get() - 1 do
      line = line .. (LETTERS[get(rows.cell(y, x))] or "?")
    end
    lines[#lines + 1] = line
  end
  return table.concat(lines, "/")
end

--- Puts another board in the well.
---@param text string
---@param cursor Cursor
function board.replace(text, cursor)
  local lines = {}
  for line in text:gmatch("[^/]+") do
    table.insert(lines, 1, line)
  end
  for y = 0, 6 do
    for x = 0, 6 do
      put(rows.cell(y, x), CODES[(lines[y + 1] or ""):sub(x + 1, x + 1)] or 0)
    end
  end
  rows.count.put(#lines)
  columns.count.put(#lines[1])
  rows.cursor.put(#lines - 1 - cursor.row)
  columns.cursor.put(cursor.column)
  put(ram.IS_SETTLED, ram.NO)
end

--- Shifts the cursor's line. Until `end_slide` its cells hold odd codes, which no cookie has.
---@param axis Axis
---@param distance 1|-1 to the right or up, or back
function board.begin_slide(axis, distance)
  local line, length, cookies = axis.cursor.get(), axis.other.count.get(), {}
  for place = 0, length - 1 do
    cookies[(place + distance) % length] = get(axis.cell(line, place))
  end
  for place, cookie in pairs(cookies) do
    put(axis.cell(line, place), cookie + 1)
  end
end

function board.end_slide()
  for y = 0, 6 do
    for x = 0, 6 do
      local cookie = get(rows.cell(y, x))
      put(rows.cell(y, x), cookie - cookie % 2)
    end
  end
end

---@alias Match { line: integer, cookie: integer }

--- The matching lines, from the top or the right. `cookie` is Yoshi only if the line has no other.
---@param axis Axis
---@return Match[]
function board.matches(axis)
  local matches, length = {}, axis.other.count.get()
  for line = length >= 2 and axis.count.get() - 1 or -1, 0, -1 do
    local kind, is_match = ram.YOSHI, true
    for place = 0, length - 1 do
      local cookie = get(axis.cell(line, place))
      kind = kind == ram.YOSHI and cookie or kind
      is_match = is_match and (cookie == kind or cookie == ram.YOSHI)
    end
    matches[#matches + 1] = is_match and { line = line, cookie = kind } or nil
  end
  return matches
end

--- Takes one line out, counts its cookies, and closes the gap.
---@param axis Axis
---@param match Match
function board.remove(axis, match)
  local count, length = axis.count.get(), axis.other.count.get()
  if match.cookie ~= ram.YOSHI and match.cookie ~= ram.SHELL then
    local counter = ram.COUNTERS + 2 * (match.cookie - 0x10)
    put(counter, get(counter) + length)
  end
  for line = match.line, count - 1 do
    for place = 0, length - 1 do
      put(axis.cell(line, place), line < count - 1 and get(axis.cell(line + 1, place)) or 0)
    end
  end
  local cursor = axis.cursor.get()
  axis.cursor.put(math.max(0, math.min(cursor > match.line and cursor - 1 or cursor, count - 2)))
  axis.count.put(count - 1)
  if count == 1 then
    rows.count.put(0)
  end
end

---@return boolean
function board.is_empty()
  return rows.count.get() == 0
end

return board
