// Requests to the public API. The site holds none of the game's rules.

import { DEFAULTS, queryText } from "./links.js";

/** @import { Query } from "./links.js" */
/** @import { Health, PatternDetail, Replies, Screen } from "./replies.js" */

/**
 * By path, the parameter whose usual default changes the question there, so it is always sent.
 * @type {Record<string, string>}
 */
const ALWAYS_SENT = { solve: "pace", hint: "round", patterns: "round" };

/** @param {string} path @param {Query} query */
function urlOf(path, query) {
  return `v1/${path}${queryText(query, { ...DEFAULTS, [ALWAYS_SENT[path.split("/")[0]] ?? ""]: "" })}`;
}

/** A failed request. The message is the API's own, if the API replied. */
export class Problem extends Error {
  /**
   * @param {string} detail @param {boolean} canRetry Whether to offer a retry.
   * @param {{code?: string, parameter?: string | null, reason?: string | null}} fault From the API's error reply.
   */
  constructor(detail, canRetry, { code = "", parameter = null, reason = null } = {}) {
    super(detail);
    this.canRetry = canRetry;
    this.code = code;
    this.parameter = parameter;
    this.reason = reason;
  }
}

/**
 * Fetches a reply. Rejects once the signal has aborted, so that no caller sees a stale reply.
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
 * @param {Path} path @param {Query} query @param {AbortSignal} signal
 * @returns {Promise<Replies[Path]>}
 */
export function post(path, query, signal) {
  const body = new URLSearchParams(queryText(query));
  return send(`v1/${path}`, { method: "POST", body, signal }, "json");
}

/**
 * Has the service read a picture of the game.
 * @param {Blob} body @param {Query} query @param {AbortSignal} signal @returns {Promise<Screen>}
 */
export function readScreen(body, query, signal) {
  return send(urlOf("screen", query), { method: "POST", body, signal }, "json");
}

/** @returns {Promise<Health>} */
export function health() {
  return send("healthz", {}, "json");
}
