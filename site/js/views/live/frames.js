// Takes frames from a video: the whole picture at first, and only the game's area once it is found.

import { html } from "../../dom.js";

/** @import { Area } from "../../replies.js" */

/** The part of the console's 256x240 picture that is sent. It leaves out the scores. */
const SENT = { x: 8, y: 56, width: 244, height: 176 };
/** The well, in the same pixels. Only a change inside it matters, and the cook never keeps still. */
const WELL = { x: 32, y: 80, width: 128, height: 128 };
/** The pixels that are sent for each of the console's. JPEG keeps only half as many for colour. */
const ZOOM = 1.5;
/** Where the console's whole picture is in a cropped frame, as the API's `area`. */
const CROPPED_AREA = [-SENT.x, -SENT.y, 256, 240].map((it) => it * ZOOM).join(",");
/** A whole frame is shrunk to at most this many pixels. */
const MAX_PIXELS = 1920 * 1080;
const JPEG_QUALITY = 0.9;
/** The side of the small copy by which frames are compared. */
const THUMBNAIL = 64;

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  const options = { alpha: false, willReadFrequently: true };
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", options));
  context.imageSmoothingQuality = "medium";
  return context;
}

/**
 * The greatest difference between two thumbnails at any pixel, from 0 to 255.
 * @param {Uint8ClampedArray} a @param {Uint8ClampedArray} b
 */
export function difference(a, b) {
  let most = 0;
  for (let at = 0; at < a.length; at += 4) {
    const apart = (/** @type {number} */ channel) => Math.abs(a[at + channel] - b[at + channel]);
    most = Math.max(most, (apart(0) + apart(1) + apart(2)) / 3);
  }
  return most;
}

export class Frames {
  /** The last frame that was taken, exactly as it would be sent. */
  canvas = html("canvas", { role: "img", "aria-label": "The picture that is sent" });
  /** Where the game is in the video. @type {Area | null} */
  area = null;
  #thumbnail = contextOf(html("canvas", { width: THUMBNAIL, height: THUMBNAIL }));
  #video;

  /** @param {HTMLVideoElement} video */
  constructor(video) {
    this.#video = video;
  }

  /** @param {Area} from In the video's pixels. @param {number} width @param {number} height */
  #draw(from, width, height) {
    Object.assign(this.canvas, { width: Math.round(width), height: Math.round(height) });
    const to = /** @type {const} */ ([0, 0, this.canvas.width, this.canvas.height]);
    contextOf(this.canvas).drawImage(this.#video, from.x, from.y, from.width, from.height, ...to);
  }

  /** Takes the video's current frame, and returns a thumbnail of the part that matters. */
  take() {
    const { videoWidth: width, videoHeight: height } = this.#video;
    let part;
    if (this.area) {
      const [across, down] = [this.area.width / 256, this.area.height / 240];
      const corner = { x: this.area.x + SENT.x * across, y: this.area.y + SENT.y * down };
      const size = { width: SENT.width * across, height: SENT.height * down };
      this.#draw({ ...corner, ...size }, SENT.width * ZOOM, SENT.height * ZOOM);
      part = [WELL.x - SENT.x, WELL.y - SENT.y, WELL.width, WELL.height].map((it) => it * ZOOM);
    } else {
      const scale = Math.min(1, Math.sqrt(MAX_PIXELS / (width * height)));
      this.#draw({ x: 0, y: 0, width, height }, width * scale, height * scale);
      part = [0, 0, this.canvas.width, this.canvas.height];
    }
    const [x, y, across, down] = part;
    this.#thumbnail.drawImage(this.canvas, x, y, across, down, 0, 0, THUMBNAIL, THUMBNAIL);
    return this.#thumbnail.getImageData(0, 0, THUMBNAIL, THUMBNAIL).data;
  }

  /** The frame that was taken, as a file, and the `area` to send with it. */
  encoded() {
    // `toBlob` waits until the page is idle, which can take a second in the background.
    const [, text] = this.canvas.toDataURL("image/jpeg", JPEG_QUALITY).split(",");
    const file = new Blob([Uint8Array.from(atob(text), (it) => it.charCodeAt(0))]);
    return { file, area: this.area && CROPPED_AREA };
  }

  /** Crops later frames to the game. @param {Area} found In the whole frame that was taken. */
  cropTo({ x, y, width, height }) {
    const scale = this.#video.videoWidth / this.canvas.width;
    this.area = { x: x * scale, y: y * scale, width: width * scale, height: height * scale };
  }
}
