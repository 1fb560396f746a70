std = "lua51"
max_line_length = 100

-- What FCEUX gives a script.
read_globals = { "emu", "gui", "joypad", "memory", "movie", "rom", "savestate" }
