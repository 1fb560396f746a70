// The masthead's buttons: copy the link, and switch between light and dark.

import { announce, html } from "../dom.js";
import { iconButton } from "./buttons.js";

const THEME_KEY = "theme";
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
function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const chosen = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  const theme = chosen === system ? "" : chosen;
  root.dataset.theme = theme;
  withStorage((storage) => storage.setItem(THEME_KEY, theme));
}

async function copyLink() {
  let message = "Link copied";
  try {
    await navigator.clipboard.writeText(location.href);
  } catch {
    message = "Copy the link from the address bar";
  }
  announce(message);
  const toast = html("div", { class: "toast", "aria-hidden": "true" }, message);
  document.body.append(toast);
  setTimeout(() => toast.remove(), 2000);
}

export function pageTools() {
  withStorage((storage) => (root.dataset.theme = storage.getItem(THEME_KEY) ?? ""));
  return [
    iconButton("link", "Copy a link to this view", copyLink),
    iconButton("theme", "Switch light and dark", switchTheme),
  ];
}
