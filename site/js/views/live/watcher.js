// Watches a video of the game, and has the service read each frame in which the well has changed.

import { Problem, upload } from "../../api.js";
import { html } from "../../dom.js";
import { Frames, difference } from "./frames.js";

/** @import { Screen } from "../../replies.js" */

/**
 * @typedef {object} Listener
 * @property {() => number | undefined} round The round in play, if it is known.
 * @property {(screen: Screen) => Promise<void>} read No frame is taken until this settles.
 * @property {(problem: Problem, isFound: boolean) => void} refused
 */

/** A thumbnail's pixel has changed if it differs by more than this. A capture card's noise is less. */
const CHANGE = 40;
/** The least time between two whole frames, while the game is not yet found. */
const SEARCH_MILLISECONDS = 200;
/** After a doubtful frame, any change at all is worth another try once this has passed. */
const DOUBT_MILLISECONDS = 300;
/** The wait after the service failed or could not be reached. */
const RETRY_MILLISECONDS = 1000;

export class Watcher {
  #video = html("video");
  #frames = new Frames(this.#video);
  #isBusy = false;
  #restsUntil = 0;
  /** @type {{thumbnail: Uint8ClampedArray, time: number, problem: Problem | null} | null} */
  #sent = null;
  /** The video's size when the game was last looked for. */
  #size = "";
  #listener;
  #signal;

  /** @param {MediaStream} stream @param {Listener} listener @param {AbortSignal} signal */
  constructor(stream, listener, signal) {
    this.#listener = listener;
    this.#signal = signal;
    Object.assign(this.#video, { srcObject: stream, muted: true, playsInline: true });
    // Stopping before the first frame interrupts `play`, which is no fault.
    this.#video.play().catch(() => {});
    const ticker = new Worker(new URL("ticker.js", import.meta.url));
    ticker.addEventListener("message", () => this.#tick());
    signal.addEventListener("abort", () => ticker.terminate());
  }

  get preview() {
    return this.#frames.canvas;
  }

  /** Sends the next frame even if it has not changed. */
  readAgain() {
    this.#sent = null;
  }

  /** Like `readAgain`, but after a wait, because the service has failed. */
  retry(/** @type {number | null} */ seconds = null) {
    this.readAgain();
    this.#restsUntil = performance.now() + (seconds ? 1000 * seconds : RETRY_MILLISECONDS);
  }

  /** Looks for the game in the whole picture again. */
  findAgain() {
    this.#size = "";
  }

  /** @param {Uint8ClampedArray} thumbnail */
  #isWorthSending(thumbnail) {
    if (!this.#sent) return true;
    const { problem, time } = this.#sent;
    const isDoubtful = Boolean(problem?.reason) && problem?.reason !== "hidden";
    const least = isDoubtful && performance.now() - time > DOUBT_MILLISECONDS ? 0 : CHANGE;
    return difference(thumbnail, this.#sent.thumbnail) > least;
  }

  async #tick() {
    const { videoWidth, videoHeight, readyState } = this.#video;
    if (this.#isBusy || performance.now() < this.#restsUntil) return;
    if (readyState < HTMLMediaElement.HAVE_CURRENT_DATA) return;
    // A window that changes its size moves the game.
    if (this.#size !== `${videoWidth}x${videoHeight}`) {
      this.#size = `${videoWidth}x${videoHeight}`;
      this.#frames.area = this.#sent = null;
    }
    const thumbnail = this.#frames.take();
    if (!this.#isWorthSending(thumbnail)) return;
    this.#isBusy = true;
    await this.#send(thumbnail).finally(() => (this.#isBusy = false));
  }

  /** @param {Uint8ClampedArray} thumbnail */
  async #send(thumbnail) {
    const { file, area } = this.#frames.encoded();
    this.#sent = { thumbnail, time: performance.now(), problem: null };
    const sent = this.#sent;
    try {
      const query = { area, round: this.#listener.round() };
      const screen = await upload("screen", file, query, this.#signal, { isUrgent: true });
      if (!area) {
        this.#frames.cropTo(screen.area);
        this.readAgain();
      }
      await this.#listener.read(screen);
    } catch (error) {
      if (this.#signal.aborted) return;
      if (!(error instanceof Problem)) throw error;
      sent.problem = error;
      if (error.canRetry) this.retry(error.retryAfter);
      else if (!area) this.#restsUntil = sent.time + SEARCH_MILLISECONDS;
      this.#listener.refused(error, Boolean(area));
    }
  }
}
