// The player's records in `localStorage`.

import { FORMAT, NO_RECORDS, readRecords } from "./format.js";

/** @import { Records } from "./format.js" */

const KEY = "records";

let known = NO_RECORDS;
/** The stored text that `known` was read from. @type {string | null} */
let knownText = null;
/** False if storage fails or holds a newer format. Records then last only as long as the page. */
let isStored = true;

/** Looks at the storage each time, since another tab may have changed it. */
export function records() {
  try {
    const text = isStored ? localStorage.getItem(KEY) : knownText;
    if (text === knownText) return known;
    const stored = JSON.parse((knownText = text) ?? "null");
    if (stored?.format > FORMAT) isStored = false;
    known = readRecords(stored)?.records ?? known;
  } catch {
    // Unreadable records are replaced at the next change.
  }
  return known;
}

/** Stores changes, and fires "recordschange" on the window. @param {Partial<Records>} changes */
export function record(changes) {
  known = { ...records(), ...changes };
  try {
    if (isStored) localStorage.setItem(KEY, (knownText = JSON.stringify(known)));
  } catch {
    isStored = false;
  }
  dispatchEvent(new Event("recordschange"));
}

// Another tab may change the records too.
addEventListener("storage", () => dispatchEvent(new Event("recordschange")));
