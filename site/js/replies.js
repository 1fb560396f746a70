// The parts of the API's replies that the site reads. /openapi.json describes them in full.

/** @typedef {"measured" | "read" | "estimated"} Evidence */
/** @typedef {"optimal" | "best_known" | "impossible" | "unknown"} Verdict */
/** @typedef {{row: number, column: number}} Cell */
/** @typedef {{code: string, detail: string}} Reason */
/** @typedef {{round: number, stage: number}} Place */
/** @typedef {{menu_count?: number | null, state: string, evidence: Evidence}} Origin */
/** @typedef {Place & Origin & {board: string, speed: string, pattern: string, cursor: Cell, dead: boolean}} Dealt */
/** @typedef {Dealt & {rng?: {setup: number}}} Deal */
/** @typedef {{cartridge: boolean, odds: string}} Health */
/** @typedef {"row" | "column"} Axis */
/** @typedef {{stages: (Place & {width: number, height: number})[]}} Game */

/**
 * @typedef {object} Clear
 * @property {string} board
 * @property {"row" | "column"} axis
 * @property {number[]} lines
 * @property {number[] | null} crossing
 * @property {number} frames
 */

/**
 * @typedef {object} Step
 * @property {string} action
 * @property {number} frame
 * @property {number} frames
 * @property {string} board
 * @property {Cell | null} cursor
 * @property {Clear[]} clears
 */

/** @typedef {{frame: number, axis: Axis, event: "drawn" | "landed" | "game_over"}} Incoming */
/** @typedef {{position: number, lands_at: number, has_room: boolean, cookies: string | null}} Line */
/** @typedef {Record<Axis, Pick<Line, "position" | "cookies">>} LinesInSight */
/** @typedef {{timers: Record<Axis, number>, lines: Record<Axis, Line>}} Live */

/**
 * @typedef {object} Outcome
 * @property {Deal | {board: string, cursor: Cell, clears: Clear[]}} start
 * @property {"cleared" | "unfinished" | "game_over"} outcome
 * @property {string} board
 * @property {Cell | null} cursor
 * @property {boolean} dead
 * @property {number} shifts
 * @property {number} frames
 * @property {number | null} last_press
 * @property {Step[]} steps
 * @property {Incoming[] | null} incoming
 * @property {boolean | null} beats_batch
 * @property {number | null} max_pace
 * @property {Deal | null} next
 * @property {string | null} state
 * @property {Live | null} live
 */

/** @typedef {{plan: string | null, reason: Reason | null}} Answer */
/** @typedef {{verdict: Verdict, objective: "shifts" | "frames", lower_bound: number | null}} Proof */
/** @typedef {{axis: Axis, event: "drawn" | "landed", count: number}} CueEvent */
/** @typedef {{plan: string | null, cues: number[] | null, cue_events: CueEvent[] | null}} Cued */
/** @typedef {Cued & {paced_plan: string | null}} Paced */
/** @typedef {{workable_pace: number | null, workable_speed: string | null}} PaceRemedy */
/** @typedef {PaceRemedy & {workable_think?: number | null}} Remedy */
/** @typedef {{progress: {plan: string, board: string} | null, holds: number | null}} Odds */
/** @typedef {Outcome & Answer & Proof & Paced & Remedy & Odds} Solution */
/** @typedef {{action: string, dead: boolean, verdict: Verdict, loss: number | null}} MoveCost */

/** @typedef {{movie_frame: number, lost_frames: number | null, best: {plan: string} | null}} Loss */
/** @typedef {Loss & {action: string, idle_frames: number}} ReviewStep */

/**
 * @typedef {object} Review
 * @property {Outcome["outcome"]} outcome
 * @property {number} frames
 * @property {string} plan
 * @property {boolean} plan_is_whole
 * @property {string | null} timed_plan
 * @property {number | null} last_press
 * @property {{movie_frame: number, frames: number}[]} pauses
 * @property {{plan: string | null, frames: number | null, last_press: number | null}} best
 * @property {number | null} lost_frames
 * @property {ReviewStep[]} steps
 * @property {{movie_frame: number, buttons: string, during: string}[]} ignored_presses
 */

/**
 * @typedef {object} Totals
 * @property {Place | null} blocked_at
 * @property {number | null} shifts
 * @property {number | null} frames
 * @property {number | null} last_press
 * @property {number | null} max_pace
 * @property {Evidence} evidence
 * @property {number | null} pace
 * @property {number | null} cue_count
 * @property {number | null} chance
 */

/** @typedef {{shifts: number, frames: number, max_pace: number | null}} Cost */
/** @typedef {Cued & {pattern: string, chance: number, dead: boolean}} Backup */
/** @typedef {{chance: number | null, backups: Backup[] | null, trail: string | null}} Chances */
/** @typedef {Deal & Answer & Cost & Paced & Chances & {verdict: Verdict | null}} RouteStage */

/**
 * @typedef {object} Stages
 * @property {RouteStage[]} stages
 * @property {Deal | null} next
 * @property {{pattern: string, plan: string, stages: number}[]} patterns
 * @property {CountWindow | null} plan_window
 * @property {number} tap
 * @property {string} book
 */

/** @typedef {Totals & Stages & Remedy} Route */
/** @typedef {{first: number, last: number, length: number}} CountWindow */
/** @typedef {{window: CountWindow, plan_window: CountWindow}} Windows */
/** @typedef {Totals & Windows & {menu_count: number, board: string}} Ranked */

/** @typedef {{board: string, evidence: Evidence, state: string | null, trail: string | null}} Lead */
/** @typedef {Backup & Paced & Odds & Lead & {cued_plan: string | null}} NextBoard */
/** @typedef {Place & {boards: NextBoard[], reason: Reason | null}} Following */

/**
 * @typedef {object} Scene
 * @property {number} frame
 * @property {string} board
 * @property {Cell | null} cursor
 * @property {string | null} shift
 * @property {Clear | null} clear
 * @property {Live["lines"]} lines
 * @property {boolean} commanded
 */

/**
 * @typedef {object} GradedShift
 * @property {number} frame
 * @property {"planned" | "slip" | "undo" | "astray"} grade
 * @property {number} place
 * @property {number} play_frames
 * @property {number[]} step_frames
 * @property {number} needed_steps
 */

/**
 * @typedef {object} Practised
 * @property {Outcome["outcome"]} outcome
 * @property {number} frames
 * @property {Scene[]} scenes
 * @property {number} slide_frames
 * @property {GradedShift[]} shifts
 * @property {Incoming[]} incoming
 * @property {Deal | null} next
 */

/** @typedef {{x: number, y: number, width: number, height: number}} Area */
/** @typedef {{plan: string, then: "cleared" | "wait", hurry: boolean, boards: string[]}} Hint */

/**
 * @typedef {object} Screen
 * @property {string} board
 * @property {Cell | null} cursor
 * @property {Record<Axis, {position: number, cookies: string} | null>} lines
 * @property {boolean} may_be_first
 * @property {Cell[]} unlike
 * @property {Area} area
 */

/**
 * @typedef {object} Replies By path under /v1.
 * @property {Game} game
 * @property {Outcome} simulate
 * @property {Solution} solve
 * @property {Route} route
 * @property {{routes: Ranked[]}} routes
 * @property {{boards: {menu_count: number, board: string}[]}} boards
 * @property {Following} follow
 * @property {Practised} practice
 * @property {Record<"candidates" | "drawn_candidates", {menu_counts: number[]}[]>} identify
 * @property {{moves: MoveCost[]}} moves
 * @property {Hint} hint
 * @property {Review} review
 * @property {{board: string}} read
 */

export {};
