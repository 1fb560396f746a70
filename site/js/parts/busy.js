// Waits for a busy service, and says so.

import { byId } from "../dom.js";

/** The times at which the waiting requests will be sent again. @type {Set<{at: number}>} */
const waits = new Set();

function show() {
  const left = Math.max(...[...waits].map(({ at }) => at)) - performance.now();
  const seconds = Math.max(Math.ceil(left / 1000), 1);
  byId("busy").textContent =
    waits.size > 0 ? `The service is busy. Trying again in ${seconds} s.` : "";
}

/** @param {number} seconds @param {AbortSignal | null | undefined} signal Ends the wait early. */
export async function waitWhileBusy(seconds, signal) {
  const wait = { at: performance.now() + 1000 * seconds };
  waits.add(wait);
  while (performance.now() < wait.at && !signal?.aborted) {
    show();
    await new Promise((resume) => setTimeout(resume, 250));
  }
  waits.delete(wait);
  show();
}
