---@meta
-- Types only: the parts of the service's replies that the bot reads. docs/api.md has the rest.

---@class Cursor
---@field row integer from the top
---@field column integer

---@alias Timers { row: integer, column: integer }

---@class Live
---@field timers Timers
---@field lines table<"row"|"column", { position: integer, cookies: string? }>
---@field counters integer[]

--- The fields by which a prediction and the game's memory are compared.
---@class Moment
---@field board string
---@field cursor Cursor?
---@field live Live?
---@field state string?

--- What /v1/memory gives.
---@class Position: Moment
---@field round integer
---@field stage integer
---@field speed string
---@field state string

---@class Deal
---@field round integer
---@field stage integer
---@field board string
---@field rng { fill: integer, setup: integer }
---@field timers Timers

---@class RouteStage: Deal
---@field plan string?

---@class Outcome: Moment
---@field start Deal
---@field outcome "cleared"|"unfinished"|"game_over"
---@field frames integer
---@field rng_after integer
---@field next Deal?

---@class Generator
---@field multiplier integer
---@field increment integer
---@field modulus integer
---@field power_on_seed integer

---@class StageLayout
---@field round integer
---@field stage integer
---@field width integer
---@field height integer
---@field kinds integer
---@field guard_threshold integer
---@field guard_evidence string

---@alias Constants { generator: Generator, stages: StageLayout[] }
