// The masthead's buttons: copy the link, and switch between light and dark.

import { flushAddress } from "../address.js";
import { iconButton } from "./buttons.js";
import { copy, toast } from "./saving.js";

/** @param {string} hash */
export async function copyLink(hash) {
  // A chat never sees what follows a #, so the link that is shared has none.
  const shared = new URL(hash.replace(/^#\/?/, "./"), location.href);
  const isCopied = await copy(Promise.resolve(shared.href));
  toast(isCopied ? "Link copied" : "Copy the link from the address bar");
}

/** Switching back to the system's theme clears the stored choice, which theme.js reads. */
function switchTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const chosen = (dataset.theme || system) === "dark" ? "light" : "dark";
  dataset.theme = chosen === system ? "" : chosen;
  try {
    localStorage.setItem("theme", dataset.theme);
  } catch {
    // A browser may refuse storage; the choice then lasts as long as the page.
  }
}

export function pageTools() {
  return [
    iconButton(
      "link",
      "Share: copy a link to this view",
      () => (flushAddress(), copyLink(location.hash)),
    ),
    iconButton("theme", "Switch light and dark", switchTheme),
  ];
}
