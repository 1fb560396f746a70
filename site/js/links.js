// A link is `#/view?parameters`, with the API's own parameter names. People keep these, so what
// docs/site.md lists must go on opening.

/** @typedef {Record<string, string | number | string[] | null | undefined>} Query */

/** What a parameter means when it is left out. @type {Record<string, string>} */
const DEFAULTS = {
  round: "1",
  speed: "medium",
  objective: "shifts",
  steer: "none",
  effort: "normal",
  min_window: "1",
  sort: "rank",
  order: "up",
  step: "0",
};

/** The parameters that say which runs are meant. */
export const RUN = ["round", "last_round", "speed", "objective", "steer"];

/** @param {Query} query */
export function queryText(query) {
  const parameters = new URLSearchParams();
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values ?? []].flat().map(String)) {
      if (value !== DEFAULTS[name]) parameters.append(name, value);
    }
  }
  // Boards stay readable, and a last dot is not mistaken for the end of a sentence.
  const text = String(parameters).replaceAll("%2F", "/").replace(/\.$/, "%2E");
  return text && `?${text}`;
}

/** @param {string} view @param {Query} query */
export function linkTo(view, query = {}) {
  return `#/${view}${queryText(query)}`;
}

/** The link that is open. Its `signal` aborts when the visitor leaves it. */
export class Link {
  /** @type {Query} */
  #query;

  /** @param {string} hash @param {AbortSignal} signal */
  constructor(hash, signal) {
    const [path, ...search] = hash.split("?");
    const parameters = new URLSearchParams(search.join("?"));
    const names = [...parameters.keys()];
    this.#query = Object.fromEntries(names.map((name) => [name, parameters.getAll(name)]));
    this.view = path.replace(/^#?\/?|\/$/g, "") || "counts";
    this.signal = signal;
  }

  /** @param {string} name */
  all(name) {
    return [this.#query[name] ?? []].flat().map(String);
  }

  /** @param {string} name */
  has(name) {
    return this.all(name).length > 0;
  }

  /** @param {string} name */
  get(name) {
    return this.all(name)[0] ?? DEFAULTS[name] ?? "";
  }

  /** These parameters as they were written, for the API to judge. @param {string[]} names */
  pick(...names) {
    return Object.fromEntries(names.map((name) => [name, this.all(name)]));
  }

  /** Keeps the address true to the page, without a new entry in the history. @param {Query} changes */
  update(changes) {
    if (this.signal.aborted) return;
    this.#query = { ...this.#query, ...changes };
    history.replaceState(history.state, "", linkTo(this.view, this.#query));
  }
}
