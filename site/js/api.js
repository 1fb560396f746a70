// Asks the public API. Every rule of the game is on that side.

import { queryText } from "./links.js";

/** @import { Query } from "./links.js" */
/** @import { Replies } from "./replies.js" */

/** A question without an answer. Its message is the API's own, if the API replied. */
export class Problem extends Error {
  /** @param {string} detail @param {boolean} mayPass Whether asking again could help. */
  constructor(detail, mayPass) {
    super(detail);
    this.mayPass = mayPass;
  }
}

/** @param {keyof Replies} path @param {Query} query */
export function apiUrl(path, query) {
  return `v1/${path}${queryText(query)}`;
}

/**
 * Rejects once `signal` has aborted, so no code after it runs on a stale reply.
 * @template {keyof Replies} Path
 * @param {Path} path @param {Query} query @param {AbortSignal} signal
 * @returns {Promise<Replies[Path]>}
 */
export async function ask(path, query, signal) {
  const response = await fetch(apiUrl(path, query), { signal }).catch(() => null);
  const body = await response?.json().catch(() => null);
  signal.throwIfAborted();
  if (!response) throw new Problem("The service cannot be reached.", true);
  if (response.ok && body) return body;
  const detail = body?.detail ?? `The reply could not be read (HTTP ${response.status}).`;
  throw new Problem(detail, !body?.detail || response.status >= 500);
}
