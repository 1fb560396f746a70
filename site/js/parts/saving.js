// Hands text to the visitor, as a file or on the clipboard.

import { announce, html } from "../dom.js";
import { button, icon } from "./buttons.js";

/** @import { Content } from "../dom.js" */
/** @import { Region } from "./region.js" */

/** @param {string} message */
export function toast(message) {
  announce(message);
  const element = html("div", { class: "toast", "aria-hidden": "true" }, message);
  document.body.append(element);
  setTimeout(() => element.remove(), 2000);
}

/**
 * Copies text, and returns whether the browser allowed it. Safari allows it only during the click,
 * so the text is a promise.
 * @param {Promise<string>} text
 */
export async function copy(text) {
  const blob = text.then((it) => new Blob([it], { type: "text/plain" }));
  // If the text never comes, the caller reports that.
  blob.catch(() => {});
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}

/**
 * The page fetches the file itself, so that it can report a failure and offer a retry.
 * @param {string} label @param {Region} report
 * @param {(signal: AbortSignal) => Promise<{name: string, text: string, advice?: Content}>} make
 *   Any `advice` is shown in `report` once the file is saved.
 */
export function downloadButton(label, report, make) {
  const save = () =>
    report.load(async (signal) => {
      const { name, text, advice } = await make(signal);
      const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
      html("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      return advice;
    });
  return button([icon("download"), label], save);
}

/**
 * A safe file name made of `parts`, without an extension.
 * @param {(string | number | false)[]} parts
 */
export function fileStem(...parts) {
  const words = parts.filter((part) => part || part === 0).join("_");
  return words.replace(/[^\w-]+/g, "-").slice(0, 100);
}
