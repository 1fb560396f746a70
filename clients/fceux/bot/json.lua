-- Reads JSON, because FCEUX ships no library that does. A null becomes nil.

local json = {}

local ESCAPES = {
  ['"'] = '"', ["\\"] = "\\", ["/"] = "/", b = "\b", f = "\f", n = "\n", r = "\r", t = "\t",
}

---@param at integer
local function fail(at)
  error(("unreadable JSON at byte %d"):format(at), 0)
end

---@type fun(text: string, at: integer): integer
local function skip_blanks(text, at)
  return text:match("^[ \t\r\n]*()", at)
end

---@type fun(text: string, at: integer): string, integer
local function read_string(text, at)
  local parts = {}
  at = text:match('^"()', at) or fail(at)
  while true do
    local plain, stop, after = text:match('^([^"\\]*)(["\\])()', at)
    parts[#parts + 1] = plain or fail(at)
    if stop == '"' then
      return table.concat(parts), after
    end
    local code = text:match("^u(%x%x%x%x)", after)
    if code then
      -- FCEUX shows ASCII only, and the bot acts on nothing else.
      local number = tonumber(code, 16)
      parts[#parts + 1], at = number < 128 and string.char(number) or "?", after + 5
    else
      parts[#parts + 1], at = ESCAPES[text:sub(after, after)] or fail(after), after + 1
    end
  end
end

---@type fun(text: string, at: integer): any, integer
local read_value

---@type fun(text: string, at: integer, closer: string): table, integer
local function read_container(text, at, closer)
  local container, count = {}, 0
  at = skip_blanks(text, at + 1)
  while text:sub(at, at) ~= closer do
    if count > 0 then
      at = skip_blanks(text, text:match("^,()", at) or fail(at))
    end
    count = count + 1
    local key = count ---@type integer|string
    if closer == "}" then
      key, at = read_string(text, at)
      at = text:match("^%s*:()", at) or fail(at)
    end
    container[key], at = read_value(text, at)
    at = skip_blanks(text, at)
  end
  return container, at + 1
end

function read_value(text, at)
  at = skip_blanks(text, at)
  local first = text:sub(at, at)
  if first == "{" or first == "[" then
    return read_container(text, at, first == "{" and "}" or "]")
  elseif first == '"' then
    return read_string(text, at)
  end
  local word, after = text:match("^([%w.+-]*)()", at)
  if word == "null" then
    return nil, after
  elseif word == "true" or word == "false" then
    return word == "true", after
  end
  return word:find("^-?%d[%d.eE+-]*$") and tonumber(word) or fail(at), after
end

---@param text string
---@return any value nil if the text is not JSON
---@return string? fault
function json.decode(text)
  local read, value, after = pcall(read_value, text, 1)
  if not read then
    return nil, tostring(value)
  elseif skip_blanks(text, after) <= #text then
    return nil, "text after the JSON"
  end
  return value
end

return json
