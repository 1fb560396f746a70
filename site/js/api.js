// Asks the public API. Every rule of the game is on that side.

import { DEFAULTS, queryText } from "./links.js";

/** @import { Query } from "./links.js" */
/** @import { Health, Replies } from "./replies.js" */

/** A `pace` changes what `solve` is asked, so there it is never left unsaid. @param {string} path @param {Query} query */
function urlOf(path, query) {
  return `v1/${path}${queryText(query, path === "solve" ? { ...DEFAULTS, pace: "" } : DEFAULTS)}`;
}

/** A question without an answer. Its message is the API's own, if the API replied. */
export class Problem extends Error {
  /**
   * @param {string} detail @param {boolean} mayPass Whether asking again could help.
   * @param {{code?: string, parameter?: string | null}} fault As the API names it.
   */
  constructor(detail, mayPass, { code = "", parameter = null } = {}) {
    super(detail);
    this.mayPass = mayPass;
    this.code = code;
    this.parameter = parameter;
  }
}

/**
 * Rejects once the signal has aborted, so no code after it runs on a stale reply.
 * @param {string} url @param {RequestInit} request @param {"json" | "text"} form
 */
async function send(url, request, form) {
  const response = await fetch(url, request).catch(() => null);
  const body = await response?.[response.ok ? form : "json"]().catch(() => null);
  request.signal?.throwIfAborted();
  if (!response) throw new Problem("The service cannot be reached.", true);
  if (response.ok && body !== null) return body;
  const detail = body?.detail ?? `The reply could not be read (HTTP ${response.status}).`;
  throw new Problem(detail, !body?.detail || response.status >= 500, body ?? {});
}

/**
 * @template {keyof Replies} Path
 * @param {Path} path @param {Query} query @param {AbortSignal} signal
 * @returns {Promise<Replies[Path]>}
 */
export function ask(path, query, signal) {
  return send(urlOf(path, query), { signal }, "json");
}

/**
 * For a `format` other than JSON.
 * @param {keyof Replies} path @param {Query} query @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export function askText(path, query, signal) {
  return send(urlOf(path, query), { signal }, "text");
}

/**
 * For a question too long for an address.
 * @template {keyof Replies} Path
 * @param {Path} path @param {Query} query @param {AbortSignal} signal
 * @returns {Promise<Replies[Path]>}
 */
export function post(path, query, signal) {
  const body = new URLSearchParams(queryText(query));
  return send(`v1/${path}`, { method: "POST", body, signal }, "json");
}

/** @returns {Promise<Health>} */
export function health() {
  return send("healthz", {}, "json");
}
