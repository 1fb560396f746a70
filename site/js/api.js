// Requests to the public API. The site holds none of the game's rules.

import { errorInWords } from "./errors.js";
import { DEFAULTS, queryText } from "./links.js";
import { waitWhileBusy } from "./parts/busy.js";
import { sentence } from "./words.js";

/** @import { Query } from "./links.js" */
/** @import { Health, PatternDetail, Replies } from "./replies.js" */

/**
 * By path, the parameters whose usual defaults change the question there, so they are always sent.
 * @type {Record<string, string[] | undefined>}
 */
const ALWAYS_SENT = {
  solve: ["pace"],
  hint: ["round"],
  patterns: ["round"],
  review: ["round", "speed"],
};

/** @param {string} path @param {Query} query */
function urlOf(path, query) {
  const kept = (ALWAYS_SENT[path.split("/")[0]] ?? []).map((name) => [name, ""]);
  return `v1/${path}${queryText(query, { ...DEFAULTS, ...Object.fromEntries(kept) })}`;
}

/** A busy service is asked this many times before the visitor must choose to try again. */
const TRIES_WHILE_BUSY = 4;

/** A failed request, with a message for the visitor. */
export class Problem extends Error {
  /**
   * @param {string} message @param {boolean} canRetry Whether to offer a retry.
   * @param {{code?: string, parameter?: string | null, reason?: string | null, retryAfter?: number | null}} fault
   *   From the API's error reply. `retryAfter` is the seconds that a busy service asks for.
   */
  constructor(
    message,
    canRetry,
    { code = "", parameter = null, reason = null, retryAfter = null } = {},
  ) {
    super(message);
    this.canRetry = canRetry;
    this.code = code;
    this.parameter = parameter;
    this.reason = reason;
    this.retryAfter = retryAfter;
  }
}

/**
 * Fetches a reply. Rejects once the signal has aborted, so that no caller sees a stale reply.
 * @param {string} url @param {RequestInit} request @param {"json" | "text"} form
 */
async function sendOnce(url, request, form) {
  const response = await fetch(url, request).catch(() => null);
  const body = await response?.[response.ok ? form : "json"]().catch(() => null);
  request.signal?.throwIfAborted();
  if (!response) throw new Problem("The service cannot be reached.", true);
  if (response.ok && body !== null) return body;
  const message = body?.detail
    ? sentence(errorInWords(body))
    : `The reply could not be read (HTTP ${response.status}).`;
  const retryAfter =
    response.status === 503 ? Number(response.headers.get("Retry-After")) || 1 : null;
  throw new Problem(message, !body?.detail || response.status >= 500, { ...body, retryAfter });
}

/** Fetches a reply, and waits out a busy service. @type {typeof sendOnce} */
async function send(url, request, form) {
  for (let tries = 1; ; tries++) {
    try {
      return await sendOnce(url, request, form);
    } catch (error) {
      if (!(error instanceof Problem && error.retryAfter) || tries === TRIES_WHILE_BUSY)
        throw error;
      await waitWhileBusy(error.retryAfter, request.signal);
    }
  }
}

/** @typedef {{isUrgent?: boolean}} Urgency An urgent request is stale after a wait, so it is sent only once. */

/**
 * @template {keyof Replies} Path
 * @param {Path} path @param {Query} query @param {AbortSignal} signal
 * @returns {Promise<Replies[Path]>}
 */
export function ask(path, query, signal) {
  return send(urlOf(path, query), { signal }, "json");
}

/**
 * One board of the catalogue.
 * @param {string} id @param {Query} query @param {AbortSignal} signal
 * @returns {Promise<PatternDetail>}
 */
export function askPattern(id, query, signal) {
  return send(urlOf(`patterns/${encodeURIComponent(id)}`, query), { signal }, "json");
}

/**
 * Requests a `format` other than JSON.
 * @param {keyof Replies} path @param {Query} query @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export function askText(path, query, signal) {
  return send(urlOf(path, query), { signal }, "text");
}

/**
 * Sends the parameters in a POST body, for a request too long for an address.
 * @template {keyof Replies} Path
 * @param {Path} path @param {Query} query @param {AbortSignal} signal @param {Urgency} urgency
 * @returns {Promise<Replies[Path]>}
 */
export function post(path, query, signal, { isUrgent = false } = {}) {
  const body = new URLSearchParams(queryText(query));
  return (isUrgent ? sendOnce : send)(`v1/${path}`, { method: "POST", body, signal }, "json");
}

/**
 * Sends a file as the body: a picture of the game, or a movie.
 * @template {keyof Replies} Path
 * @param {Path} path @param {Blob} body @param {Query} query @param {AbortSignal} signal
 * @param {Urgency} urgency
 * @returns {Promise<Replies[Path]>}
 */
export function upload(path, body, query, signal, { isUrgent = false } = {}) {
  return (isUrgent ? sendOnce : send)(urlOf(path, query), { method: "POST", body, signal }, "json");
}

/** @returns {Promise<Health>} */
export function health() {
  return send("healthz", {}, "json");
}
