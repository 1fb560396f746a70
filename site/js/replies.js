// The site's names for the API's replies. Every type is taken from the OpenAPI document, from which
// `npm run types` generates `openapi.d.ts`.

/** @import { components, paths } from "../../tests/site/openapi.d.ts" */

/** @typedef {components["schemas"]} Schemas */

/** @typedef {Schemas["Axis"]} Axis */
/** @typedef {Schemas["Backup"]} Backup */
/** @typedef {Schemas["Cursor"]} Cell */
/** @typedef {Schemas["Clear"]} Clear */
/** @typedef {Schemas["Window"]} CountWindow */
/** @typedef {Schemas["CueEvent"]} CueEvent */
/** @typedef {Schemas["Evidence"]} Evidence */
/** @typedef {Schemas["Following"]} Following */
/** @typedef {Schemas["Game"]} Game */
/** @typedef {Schemas["PractisedShift"]} GradedShift */
/** @typedef {Schemas["Health"]} Health */
/** @typedef {Schemas["Hint"]} Hint */
/** @typedef {Schemas["Event"]} Incoming */
/** @typedef {Schemas["IncomingLine"]} Line */
/** @typedef {Schemas["Live"]} Live */
/** @typedef {Schemas["Move"]} MoveCost */
/** @typedef {Schemas["ComingBoard"]} NextBoard */
/** @typedef {Schemas["Pattern"]} Pattern */
/** @typedef {Schemas["PatternDetail"]} PatternDetail */
/** @typedef {Schemas["Blockage"]} Place */
/** @typedef {Schemas["Practice"]} Practised */
/** @typedef {Schemas["RankedRoute"]} Ranked */
/** @typedef {Schemas["Reason"]} Reason */
/** @typedef {Schemas["Remedy"]} Remedy */
/** @typedef {Schemas["Review"]} Review */
/** @typedef {Schemas["ReviewedStage"]} ReviewedStage */
/** @typedef {Schemas["RunReview"]} RunReview */
/** @typedef {Schemas["ReviewStep"]} ReviewStep */
/** @typedef {Schemas["Route"]} Route */
/** @typedef {Schemas["RouteStage"]} RouteStage */
/** @typedef {Schemas["Scene"]} Scene */
/** @typedef {Schemas["Screen"]} Screen */
/** @typedef {Schemas["ScreenArea"]} Area */
/** @typedef {Schemas["Step"]} Step */

/** @typedef {Schemas["RouteStart"]} Deal A deal, or a moment of a stage. */
/** @typedef {Required<Pick<Schemas["Start"], "board" | "cursor" | "clears">>} BareBoard */
/** @typedef {{start: Deal | BareBoard}} Started A start's keys tell which of these it is. */
/** @typedef {Omit<Schemas["Outcome"], "start"> & Started} Outcome */
/** @typedef {Omit<Schemas["Solution"], "start"> & Started} Solution */
/** @typedef {Omit<Schemas["RouteTotals"], "book">} Totals */
/** @typedef {Pick<Backup, "plan" | "cues" | "cue_events">} Cued */
/** @typedef {Cued & Pick<RouteStage, "paced_plan">} Paced */
/** @typedef {Record<Axis, Pick<Line, "position" | "cookies">>} LinesInSight */

/**
 * @template Operation
 * @typedef {Operation extends {responses: {200: {content: {"application/json": infer Json}}}} ? Json : never} JsonOf
 */

/**
 * @typedef {{[Path in keyof paths as Path extends `/v1/${infer Name}` ? Name : never]: JsonOf<paths[Path]["get" | "post"]>}} Documented
 */

/**
 * The JSON replies, by path under /v1.
 * @typedef {Omit<Documented, "simulate" | "solve"> & {simulate: Outcome, solve: Solution}} Replies
 */

export {};
