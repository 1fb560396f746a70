// The parts of the API's replies that the site reads. /openapi.json describes them in full.

/** @typedef {"measured" | "read" | "estimated"} Evidence */
/** @typedef {"optimal" | "best_known" | "impossible" | "unknown"} Verdict */
/** @typedef {{row: number, column: number}} Cell */
/** @typedef {{code: string, detail: string}} Reason */
/** @typedef {{round: number, stage: number}} Place */
/** @typedef {{menu_count: number | null, state: string, evidence: Evidence}} Origin */
/** @typedef {Place & Origin & {board: string, cursor: Cell}} Deal */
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

/** @typedef {{frame: number, axis: string, event: "drawn" | "landed" | "game_over"}} Incoming */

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
 * @property {number | null} max_pace
 * @property {Deal | null} next
 */

/** @typedef {{plan: string | null, reason: Reason | null}} Answer */
/** @typedef {{verdict: Verdict, objective: "shifts" | "frames", lower_bound: number | null}} Proof */
/** @typedef {Outcome & Answer & Proof} Solution */

/**
 * @typedef {object} Totals
 * @property {Place | null} blocked_at
 * @property {number | null} shifts
 * @property {number | null} frames
 * @property {number | null} max_pace
 * @property {Evidence} evidence
 * @property {string} book
 */

/** @typedef {{shifts: number, frames: number, max_pace: number | null}} Cost */
/** @typedef {Deal & Answer & Cost & {verdict: Verdict | null}} RouteStage */
/** @typedef {Totals & {stages: RouteStage[]}} Route */
/** @typedef {{first: number, last: number, length: number}} CountWindow */
/** @typedef {Totals & {menu_count: number, board: string, window: CountWindow}} Ranked */

/**
 * @typedef {object} Candidate
 * @property {number[]} menu_counts
 * @property {string} board
 * @property {string} state
 * @property {string | null} plan
 * @property {string | null} next_board
 */

/**
 * @typedef {object} Replies By path under /v1.
 * @property {Game} game
 * @property {Outcome} simulate
 * @property {Solution} solve
 * @property {Route} route
 * @property {{routes: Ranked[]}} routes
 * @property {{candidates: Candidate[]}} identify
 */

export {};
