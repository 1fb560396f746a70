// Rewrites the address bar. Safari throws on the 101st rewrite in 30 seconds, which a held key can
// reach, so after a burst the rewrites are spaced out, and only the latest is kept.

const SPAN_MILLISECONDS = 30_000;
const BURST = 30;
const SPACING_MILLISECONDS = 600;

/** The times of the rewrites in the last `SPAN_MILLISECONDS`. @type {number[]} */
let recent = [];
/** @type {string | null} */
let pending = null;
let timer = 0;
/** The open view's address, as it was last written. */
let own = "";

/**
 * Whether the visitor has moved to another address. The browser fires "hashchange" a moment later,
 * and until then the old view must not overwrite that address or lead away from it.
 */
const hasLeft = () => location.hash !== own;

function dropPending() {
  clearTimeout(timer);
  timer = 0;
  pending = null;
}

/** Hands the address to a view that is opening. */
export function claimAddress() {
  dropPending();
  own = location.hash;
}

/** Writes the pending address at once, before it is copied or left. */
export function flushAddress() {
  const hash = pending;
  dropPending();
  if (hash === null || hasLeft()) return;
  recent.push(performance.now());
  try {
    history.replaceState({ visited: true }, "", hash || location.href);
    own = location.hash;
  } catch {
    writeLater(hash);
  }
}

/** @param {string} hash */
function writeLater(hash) {
  pending = hash;
  timer ||= setTimeout(flushAddress, SPACING_MILLISECONDS);
}

/** Sets the address with no new history entry. @param {string} hash */
export function writeAddress(hash) {
  recent = recent.filter((when) => performance.now() - when < SPAN_MILLISECONDS);
  writeLater(hash);
  if (recent.length < BURST) flushAddress();
}

/**
 * Opens a link with a new history entry, or reloads its view if it is open.
 * @param {string} hash
 */
export function go(hash) {
  if (hasLeft()) return;
  flushAddress();
  if (hash !== location.hash) location.assign(hash);
  else dispatchEvent(new HashChangeEvent("hashchange", { oldURL: location.href }));
}
