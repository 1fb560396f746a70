-- Plays Yoshi's Cookie in FCEUX. Edit settings.lua, then load this file as a Lua script.

local folder = debug.getinfo(1, "S").source:match("^@(.*[/\\])") or "./"
package.path = folder .. "?.lua;" .. package.path

require("bot.run")(require("settings"), folder)
