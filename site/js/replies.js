// The parts of the API's replies that the site reads. /openapi.json describes them in full.

/** @typedef {"measured" | "read" | "estimated"} Evidence */
/** @typedef {"optimal" | "best_known" | "impossible" | "unknown"} Verdict */
/** @typedef {{row: number, column: number}} Cell */
/** @typedef {{code: string, detail: string}} Reason */
/** @typedef {{round: number, stage: number}} Place */
/** @typedef {{menu_count?: number | null, state: string, evidence: Evidence}} Origin */
/** @typedef {Place & Origin & {board: string, cursor: Cell, rng?: {setup: number}}} Deal */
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
/** @typedef {{position: number, lands_at: number, cookies: string | null}} Line */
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
/** @typedef {Outcome & Answer & Proof & {progress: {plan: string, board: string} | null}} Solution */
/** @typedef {{action: string, dead: boolean, verdict: Verdict, loss: number | null}} Worth */

/**
 * @typedef {object} Review
 * @property {Outcome["outcome"]} outcome
 * @property {number} frames
 * @property {string} plan
 * @property {boolean} plan_is_whole
 * @property {string | null} timed_plan
 * @property {{frames: number | null}} best
 * @property {number | null} lost_frames
 * @property {{lost_frames: number | null}[]} steps
 * @property {{movie_frame: number}[]} ignored_presses
 */

/**
 * @typedef {object} Totals
 * @property {Place | null} blocked_at
 * @property {number | null} shifts
 * @property {number | null} frames
 * @property {number | null} max_pace
 * @property {Evidence} evidence
 * @property {number | null} pace
 * @property {number | null} cue_count
 */

/** @typedef {{shifts: number, frames: number, max_pace: number | null}} Cost */
/** @typedef {{cues: number[] | null, cue_lines: Axis[] | null, paced_plan: string | null}} Cues */
/** @typedef {Deal & Answer & Cost & Cues & {verdict: Verdict | null, pattern: string}} RouteStage */

/**
 * @typedef {object} Stages
 * @property {RouteStage[]} stages
 * @property {Deal | null} next
 * @property {{pattern: string, plan: string, stages: number}[]} patterns
 * @property {CountWindow | null} plan_window
 * @property {number | null} workable_pace
 * @property {number} tap
 * @property {string} book
 */

/** @typedef {Totals & Stages} Route */
/** @typedef {{first: number, last: number, length: number}} CountWindow */
/** @typedef {{window: CountWindow, plan_window: CountWindow}} Windows */
/** @typedef {Totals & Windows & {menu_count: number, board: string}} Ranked */

/**
 * @typedef {object} Candidate
 * @property {number[]} menu_counts
 * @property {number} round
 * @property {number} stage
 * @property {Place[]} lines_drawn
 * @property {string} board
 * @property {string} state
 * @property {string | null} plan
 * @property {string | null} next_board
 */

/**
 * @typedef {object} Found
 * @property {Candidate[]} candidates
 * @property {Candidate[]} drawn_candidates Those that fit only if a new line was drawn.
 * @property {boolean} exhaustive
 * @property {Reason | null} reason
 */

/**
 * @typedef {object} Replies By path under /v1.
 * @property {Game} game
 * @property {Outcome} simulate
 * @property {Solution} solve
 * @property {Route} route
 * @property {{routes: Ranked[]}} routes
 * @property {Found} identify
 * @property {{moves: Worth[]}} moves
 * @property {Review} review
 * @property {{board: string}} read
 */

export {};
