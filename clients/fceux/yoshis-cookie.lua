-- Plays Yoshi's Cookie in FCEUX. Edit settings.lua, then load this file as a Lua script.

local folder = debug.getinfo(1, "S").source:match("^@(.*[/\\])") or "./"
package.path = folder .. "?.lua;" .. package.path

if not pcall(require, "socket.core") then
  local is_windows = package.config:sub(1, 1) == "\\"
  local remedy = is_windows and "Use its classic Windows build, not the Qt one."
    or "Install LuaSocket for Lua 5.1 (Debian's lua-socket)."
  return require("bot.console").say("This FCEUX has no sockets to reach the service. " .. remedy)
end

require("bot.run")(require("settings"), folder)
