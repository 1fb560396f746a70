// Light or dark. It loads ahead of the rest, so that the page never shows in the wrong theme.

const KEY = "theme";
const root = document.documentElement;

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // A browser may refuse storage; the choice then lasts as long as the page.
  }
}

/** Switching back to the system's theme follows the system again. */
export function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const chosen = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  const theme = chosen === system ? "" : chosen;
  root.dataset.theme = theme;
  withStorage((storage) => storage.setItem(KEY, theme));
}

withStorage((storage) => (root.dataset.theme = storage.getItem(KEY) ?? ""));
