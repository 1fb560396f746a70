// Rewrites the address. Safari throws on the 101st rewrite in 30 seconds, which a held key reaches,
// so after a burst the rest are spaced out, and only the latest is kept.

const SPAN_MILLISECONDS = 30_000;
const BURST = 30;
const SPACING_MILLISECONDS = 600;

/** When the address was rewritten, within the span. @type {number[]} */
let recent = [];
/** @type {string | null} */
let pending = null;
let timer = 0;

/** Forgets what was not written yet, once its view is left. */
export function dropAddress() {
  clearTimeout(timer);
  timer = 0;
  pending = null;
}

/** Brings the address up to date, before it is copied or left. */
export function flushAddress() {
  const hash = pending;
  dropAddress();
  if (hash === null) return;
  recent.push(performance.now());
  try {
    history.replaceState({ visited: true }, "", hash || location.href);
  } catch {
    writeLater(hash);
  }
}

/** @param {string} hash */
function writeLater(hash) {
  pending = hash;
  timer ||= setTimeout(flushAddress, SPACING_MILLISECONDS);
}

/** Makes no new entry in the history. @param {string} hash */
export function writeAddress(hash) {
  recent = recent.filter((when) => performance.now() - when < SPAN_MILLISECONDS);
  writeLater(hash);
  if (recent.length < BURST) flushAddress();
}

/** Opens a link, afresh if it is the open one. Back returns from it. @param {string} hash */
export function go(hash) {
  flushAddress();
  if (hash !== location.hash) location.assign(hash);
  else dispatchEvent(new HashChangeEvent("hashchange", { oldURL: location.href }));
}
