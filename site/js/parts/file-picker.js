// Takes a file from a button, or from a paste or a drop anywhere on the page.

import { html } from "../dom.js";
import { button } from "./buttons.js";

/**
 * @typedef {object} Picking
 * @property {string} label
 * @property {string} help
 * @property {string} [accept] The types of file to offer.
 * @property {(text: string) => unknown} [isWanted] Whether a paste's text is meant, and not its file.
 */

/**
 * A button that picks a file. Until `signal` aborts, the whole page takes one too.
 * @param {Picking} picking @param {AbortSignal} signal @param {(file: File) => unknown} take
 */
export function filePicker({ label, help, accept, isWanted }, signal, take) {
  const input = html("input", { type: "file", accept, hidden: true });
  input.addEventListener("change", () => {
    if (input.files?.[0]) take(input.files[0]);
    // An input that still holds a file does not report choosing that file again.
    input.value = "";
  });
  /** @param {Event} event @param {DataTransfer | null} data */
  const receive = (event, data) => {
    const [file] = data?.files ?? [];
    if (!file || (event.type === "paste" && isWanted?.(data?.getData("text") ?? ""))) return;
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
  const choose = button(label, () => input.click());
  return html("div", { class: "actions picker" }, choose, html("small", {}, help), input);
}
