// Takes a screenshot of the game by paste, drop or file, and has the service read it.

import { Problem, readScreen } from "../api.js";
import { drawable } from "../board/notation.js";
import { html } from "../dom.js";
import { LAST_ROUND } from "../links.js";
import { button } from "./buttons.js";
import { note } from "./layout.js";
import { Region } from "./region.js";

/** @import { Screen } from "../replies.js" */

const HELP = "Or paste or drop one. It is sent to this server, which keeps nothing.";
const UNLIKE =
  "A cookie that is not in the gauge is read as a Yoshi cookie, but from Round 11 on it may be the shell.";

/** @param {Blob} file @param {AbortSignal} signal */
async function read(file, signal) {
  try {
    return await readScreen(file, {}, signal);
  } catch (error) {
    if (!(error instanceof Problem && error.reason === "unknown_cookies")) throw error;
    // Only an expert round has two kinds that are not in the gauge. They come as blanks, to paint.
    return readScreen(file, { round: LAST_ROUND + 1 }, signal);
  }
}

/**
 * A button that picks a screenshot. Until `signal` aborts, the whole page takes one too.
 * @param {AbortSignal} signal @param {(screen: Screen, signal: AbortSignal) => unknown} use
 */
export function screenshotPicker(signal, use) {
  const report = new Region(signal, { aside: true });
  /** @param {File | undefined} file */
  const take = (file) =>
    file &&
    report.load(async (latest) => {
      const screen = await read(file, latest).catch((error) => {
        report.element.scrollIntoView({ block: "center" });
        throw error;
      });
      await use(screen, latest);
      return screen.unlike.length > 0 && note(UNLIKE);
    });
  const input = html("input", {
    type: "file",
    accept: "image/png,image/jpeg,image/webp",
    hidden: true,
  });
  input.addEventListener("change", () => {
    take(input.files?.[0]);
    // An input that still holds a file does not report choosing that file again.
    input.value = "";
  });
  /** @param {Event} event @param {DataTransfer | null} data */
  const receive = (event, data) => {
    const [file] = data?.files ?? [];
    // A spreadsheet's copy has both text and a picture of it, and the text is what was meant.
    const isText =
      event.type === "paste" && drawable(data?.getData("text").replaceAll("\t", "") ?? "");
    if (!file || isText) return;
    event.preventDefault();
    event.stopPropagation();
    take(file);
  };
  const first = { signal, capture: true };
  addEventListener("paste", (event) => receive(event, event.clipboardData), first);
  addEventListener("drop", (event) => receive(event, event.dataTransfer), first);
  /** @param {DragEvent} event */
  const allowDrop = (event) =>
    event.dataTransfer?.types.includes("Files") && event.preventDefault();
  addEventListener("dragover", allowDrop, { signal });
  const row = html(
    "div",
    { class: "actions" },
    button("Read a screenshot", () => input.click()),
    html("small", {}, HELP),
  );
  return html("div", { class: "screenshot" }, row, input, report.element);
}
