// Takes a screenshot of the game by paste, drop or file, and has the service read it.

import { Problem, upload } from "../api.js";
import { drawable } from "../board/notation.js";
import { html } from "../dom.js";
import { LAST_ROUND } from "../links.js";
import { filePicker } from "./file-picker.js";
import { note } from "./layout.js";
import { Region } from "./region.js";

/** @import { Screen } from "../replies.js" */

const PICKING = {
  label: "Read a screenshot",
  help: "Or paste or drop one. It is sent to this server, which keeps nothing.",
  accept: "image/png,image/jpeg,image/webp",
  // A spreadsheet's copy has both text and a picture of it, and the text is what was meant.
  isWanted: (/** @type {string} */ text) => drawable(text.replaceAll("\t", "")),
};
const UNLIKE =
  "A cookie that is not in the gauge is read as a Yoshi cookie, but from Round 11 on it may be the shell.";

/** @param {Blob} file @param {AbortSignal} signal */
async function read(file, signal) {
  try {
    return await upload("screen", file, {}, signal);
  } catch (error) {
    if (!(error instanceof Problem && error.reason === "unknown_cookies")) throw error;
    // Only an expert round has two kinds that are not in the gauge. They come as blanks, to paint.
    return upload("screen", file, { round: LAST_ROUND + 1 }, signal);
  }
}

/**
 * A button that picks a screenshot. Until `signal` aborts, the whole page takes one too.
 * @param {AbortSignal} signal @param {(screen: Screen, signal: AbortSignal) => unknown} use
 */
export function screenshotPicker(signal, use) {
  const report = new Region(signal, { aside: true });
  /** @param {File} file */
  const take = (file) =>
    report.load(async (latest) => {
      const screen = await read(file, latest).catch((error) => {
        report.element.scrollIntoView({ block: "center" });
        throw error;
      });
      await use(screen, latest);
      return screen.unlike.length > 0 && note(UNLIKE);
    });
  return html("div", { class: "screenshot" }, filePicker(PICKING, signal, take), report.element);
}
