// Lets the player share an emulator's window, or pick a capture card.

import { fill, html } from "../../dom.js";
import { button } from "../../parts/buttons.js";
import { actions, card, cardHead, note } from "../../parts/layout.js";

const PRIVACY =
  "The picture that you share is sent to this server, which reads it and keeps nothing. Once the game is found, only its area is sent, until the window changes size. Share the emulator's window, not your whole screen.";
const INSECURE =
  "Browsers allow capture only on a page that comes over https or from localhost, and this one does not. Open it at an https address, or run the service on this computer and open http://localhost:8080.";
const NO_WINDOWS =
  "This browser cannot share a window. Use one on the computer that runs the emulator.";

/** What each of the browser's refusals means here. @type {Record<string, string>} */
const REFUSALS = {
  NotAllowedError: "Nothing was shared. If you did not cancel, allow it in the browser's settings.",
  NotFoundError: "No capture card or camera was found.",
  NotReadableError: "That source cannot be opened. Another program, such as OBS, may be using it.",
};

const WINDOW = {
  video: { displaySurface: "window", cursor: "never", frameRate: 60 },
  monitorTypeSurfaces: "exclude",
  selfBrowserSurface: "exclude",
};

/** @param {MediaStream} stream */
export function stopSharing(stream) {
  for (const track of stream.getTracks()) track.stop();
}

/** The video devices. The first may be a webcam, so nothing is sent until the player picks one. */
async function devices() {
  // Devices have names only while one is open.
  const stream = await navigator.mediaDevices.getUserMedia({ video: true });
  const all = await navigator.mediaDevices.enumerateDevices().finally(() => stopSharing(stream));
  return all.filter(({ kind }) => kind === "videoinput");
}

/** @param {(stream: MediaStream) => void} share */
export function sourcesCard(share) {
  const head = cardHead("Show it the game");
  if (!isSecureContext) return card("sources", head, html("p", { class: "blockage" }, INSECURE));
  const [choices, refusal] = [actions(), html("div")];
  /** @param {() => Promise<void>} act */
  const reporting = (act) => async () => {
    fill(refusal);
    await act().catch((/** @type {Error} */ { name, message }) => {
      fill(refusal, html("p", { class: "notice bad", role: "alert" }, REFUSALS[name] ?? message));
    });
  };
  const shareWindow = async () => share(await navigator.mediaDevices.getDisplayMedia(WINDOW));
  /** @param {MediaDeviceInfo} device @param {number} index */
  const deviceButton = ({ deviceId, label }, index) => {
    const video = { deviceId: { exact: deviceId }, width: 1280, frameRate: 60 };
    const open = async () => share(await navigator.mediaDevices.getUserMedia({ video }));
    return button(`Use ${label || `device ${index + 1}`}`, reporting(open));
  };
  const listDevices = async () => fill(choices, (await devices()).map(deviceButton));
  const hasWindows = "getDisplayMedia" in navigator.mediaDevices;
  return card(
    "sources",
    head,
    html("p", {}, PRIVACY),
    actions(
      hasWindows && button("Share a window", reporting(shareWindow), { class: "button primary" }),
      button("Pick a capture card", reporting(listDevices)),
    ),
    choices,
    refusal,
    !hasWindows && note(NO_WINDOWS),
    note("Keep this page in sight beside the game. It goes on while the emulator has the focus."),
  );
}
