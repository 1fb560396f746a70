-- The bot's settings. docs/bot.md explains each one.

---@type Settings
return {
  -- Where the service listens, in plain HTTP, and how many seconds a reply may take.
  host = "127.0.0.1",
  port = 8080,
  timeout = 60,

  -- "frames" or "shifts": what each plan minimises.
  objective = "frames",

  -- "end" or "last_press": what the run's frames are counted to. A TAS is timed to its last press.
  timed_to = "end",

  -- "off" solves each board as it comes; "plain" and "steered" follow a route.
  route = "off",

  -- From 0 to 255, or false to leave the menu at once.
  menu_count = false,

  -- The bot stops after this round, or at the game's end.
  last_round = 99,

  -- The report's path, from this file's folder unless it is absolute.
  report = "report.txt",
}
