// One stage in real time. It records the buttons by frame, and the service says what they did.

import { Problem, post } from "../../api.js";
import { waitWhileBusy } from "../../parts/busy.js";
import { FRAMES_PER_SECOND } from "../../words.js";
import { withPredictions } from "./prediction.js";

/** @import { Query } from "../../links.js" */
/** @import { Practised, Scene } from "../../replies.js" */
/** @import { Change } from "./prediction.js" */

/**
 * @typedef {object} Listener
 * @property {(problem: Problem) => void} stalled The clock has stopped, for want of a reply.
 * @property {() => void} recovered A reply has come since.
 */

/** Each request covers `AHEAD` frames, and the next is sent when `RENEWAL` of them are left. */
const [AHEAD, RENEWAL] = [300, 180];
/** The clock stops once the service has been silent for this many frames. */
const PATIENCE = 120;
export const FRAME_MILLISECONDS = 1000 / FRAMES_PER_SECOND;

/**
 * The inputs in the format of FCEUX's TAS Editor, where an idle frame is an empty line.
 * @param {Change[]} changes @param {number} frames
 */
function inputsOf(changes, frames) {
  const lines = Array(frames).fill("");
  for (const [index, { frame, held }] of changes.entries())
    lines.fill(held, frame, changes[index + 1]?.frame);
  return `TAS ${frames}\n${lines.join("\n").trimEnd()}`;
}

export class LiveStage {
  /** @type {Change[]} */
  #changes = [];
  /** The changes that `reply` covers. @type {Change[]} */
  #judged = [];
  /** @type {Scene[]} */
  #scenes;
  #questions = { asked: 0, answered: 0, reach: AHEAD };
  /** The frame since which a reply has been due, if one is. @type {number | null} */
  #dueSince = null;
  /** Whether the clock was stopped for want of a reply. */
  #isStalled = false;
  /** The time of frame 0, moved later by each pause. */
  #origin = 0;
  /** When the clock stopped, if it is not running. @type {number | null} */
  #stopped = 0;
  #query;
  #listener;
  #signal;

  /** @param {Query} query A start and a plan. @param {Listener} listener @param {AbortSignal} signal */
  static async open(query, listener, signal) {
    const reply = await post("practice", { ...query, inputs: inputsOf([], AHEAD) }, signal);
    return new LiveStage(query, reply, listener, signal);
  }

  /**
   * @param {Query} query @param {Practised} reply @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor(query, reply, listener, signal) {
    this.reply = reply;
    this.#scenes = reply.scenes;
    this.#query = query;
    this.#listener = listener;
    this.#signal = signal;
  }

  get isRunning() {
    return this.#stopped === null;
  }

  /** The frame at `time`, with its fraction. @param {number} time On the clock of `performance`. */
  frameAt(time) {
    return Math.max(((this.#stopped ?? time) - this.#origin) / FRAME_MILLISECONDS, 0);
  }

  /** @param {string} held */
  resume(held) {
    const now = performance.now();
    this.#origin += now - (this.#stopped ?? now);
    [this.#stopped, this.#dueSince, this.#isStalled] = [null, null, false];
    this.hold(held, now);
    this.#ask();
  }

  pause() {
    this.#stopped ??= performance.now();
  }

  /** @param {string} held The letters of the buttons. @param {number} time */
  hold(held, time) {
    let last = this.#changes.at(-1);
    if (!this.isRunning || held === (last?.held ?? "")) return;
    let frame = Math.max(Math.floor(this.frameAt(time)), last?.frame ?? 0);
    if (last?.frame === frame) {
      // Presses within one frame are one press, but a tap that is shorter than a frame still counts.
      const was = this.#changes.at(-2)?.held ?? "";
      const isTap =
        [...last.pressed].some((it) => !held.includes(it)) ||
        [...was].some((it) => held.includes(it) && !last?.held.includes(it));
      if (isTap) frame += 1;
      else this.#changes.pop();
      last = this.#changes.at(-1);
    }
    const pressed = [...held].filter((it) => !last?.held.includes(it)).join("");
    this.#changes.push({ frame, held, pressed });
    this.#compose();
    this.#ask();
  }

  #pending() {
    const first = this.#changes.findIndex((change, index) => change !== this.#judged[index]);
    return first < 0 ? [] : this.#changes.slice(first);
  }

  #compose() {
    this.#scenes = withPredictions(this.reply.scenes, this.#pending(), this.reply.slide_frames);
  }

  /** Earlier requests are not aborted, or a quick player would never get a reply. */
  async #ask() {
    const [changes, questions] = [[...this.#changes], this.#questions];
    const number = ++questions.asked;
    const frame = Math.floor(this.frameAt(performance.now()));
    questions.reach = frame + AHEAD;
    this.#dueSince ??= frame;
    try {
      const query = { ...this.#query, inputs: inputsOf(changes, questions.reach) };
      const reply = await post("practice", query, this.#signal, { isUrgent: true });
      if (number < questions.answered) return;
      [questions.answered, this.reply, this.#judged] = [number, reply, changes];
      this.#dueSince = number < questions.asked ? this.frameAt(performance.now()) : null;
      this.#compose();
      if (this.#isStalled && number === questions.asked) {
        this.#isStalled = false;
        this.#listener.recovered();
      }
    } catch (error) {
      if (this.#signal.aborted || number < questions.asked) return;
      if (!(error instanceof Problem)) throw error;
      this.#stall(error);
      if (!error.retryAfter) return;
      await waitWhileBusy(error.retryAfter, this.#signal);
      if (number === questions.asked) this.#ask();
    }
  }

  /** @param {Problem} problem */
  #stall(problem) {
    this.pause();
    this.#isStalled = true;
    this.#listener.stalled(problem);
  }

  /**
   * The scene on a frame, and how many frames it lasts. Null once the stage has ended.
   * @param {number} frame
   */
  sceneAt(frame) {
    const { outcome, frames } = this.reply;
    const isSettled = !this.#pending().some((change) => change.frame < frames);
    if (outcome !== "unfinished" && frame >= frames && isSettled) return null;
    if (this.isRunning && frame > (this.#dueSince ?? frame) + PATIENCE) {
      this.#stall(new Problem("The service is not answering.", true));
    }
    if (this.isRunning && frame > this.#questions.reach - RENEWAL) this.#ask();
    const index = Math.max(
      this.#scenes.findLastIndex((it) => it.frame <= frame),
      0,
    );
    const scene = this.#scenes[index];
    return { scene, frames: scene.clear?.frames ?? this.reply.slide_frames };
  }
}
