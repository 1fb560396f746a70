// The masthead's buttons: copy the link, and switch between light and dark.

import { announce, html } from "../dom.js";
import { switchTheme } from "../theme.js";
import { iconButton } from "./buttons.js";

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
  return [
    iconButton("link", "Copy a link to this view", copyLink),
    iconButton("theme", "Switch light and dark", switchTheme),
  ];
}
