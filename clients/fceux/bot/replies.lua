---@meta
-- Types only: the parts of the service's replies that the bot reads. docs/api.md has the rest.

---@class Cursor
---@field row integer from the top
---@field column integer

---@alias Timers { row: integer, column: integer }

---@class Deal
---@field round integer
---@field stage integer
---@field board string
---@field cursor Cursor
---@field rng { fill: integer, setup: integer }
---@field timers Timers
---@field state string

---@class RouteStage: Deal
---@field plan string?

---@alias Step { action: string, frame: integer, frames: integer, board: string }

---@class Outcome
---@field steps Step[]
---@field frames integer
---@field rng_after integer
---@field spare_frames integer?
---@field next Deal?

---@class Solution: Outcome
---@field start { board: string }
---@field plan string?
---@field reason { detail: string }?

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
