// Keeps the screen on for someone whose hands are on a pad.

import { note } from "./layout.js";

/**
 * Holds a wake lock, and returns a note that shows if the browser refuses.
 * @param {AbortSignal} signal
 */
export function keepAwake(signal) {
  const refusal = note(
    `${isSecureContext ? "This browser will not" : "Without https, a page cannot"} keep the screen awake, so lengthen its timeout.`,
  );
  refusal.hidden = true;
  const hold = async () => {
    // The browser drops the lock whenever the page is hidden.
    if (document.hidden) return;
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    refusal.hidden = Boolean(lock);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  };
  document.addEventListener("visibilitychange", hold, { signal });
  hold();
  return refusal;
}
