// Draws the play screen's layout with our own cookies, as an emulator's window would show it.

import { readFileSync } from "node:fs";

const LAYOUT = readFileSync("tests/support/screen.svg", "utf8");

/** Runs in a page of the site, whose cookies it draws. It makes `window.television`. */
async function install(layout) {
  const image = async (text) => {
    const element = new Image();
    element.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
    await element.decode();
    return element;
  };
  const blank = (width, height) =>
    Object.assign(document.createElement("canvas"), { width, height });
  const [frame, tiles] = [await image(layout), {}];
  for (const letter of "HFDCOYS") {
    const drawing = new XMLSerializer().serializeToString(document.getElementById(letter));
    const box = `width="16" height="16" viewBox="2.2 2.2 27.6 27.6"`;
    const cookie = await image(`<svg xmlns="http://www.w3.org/2000/svg" ${box}>${drawing}</svg>`);
    (tiles[letter] = blank(16, 16)).getContext("2d").drawImage(cookie, 0, 0);
  }
  const [screen, canvas] = [blank(256, 240), blank(640, 520)];
  const [pen, output] = [screen.getContext("2d"), canvas.getContext("2d")];

  function drawWell({ board, cursor, lines, slid = 0 }) {
    // A space stands for a cookie that a clear has taken.
    const rows = board.split("/");
    const top = 208 - 16 * rows.length;
    rows.forEach((letters, row) =>
      [...letters].forEach((letter, column) => {
        const x = (16 * column + (row === cursor?.row ? slid : 0)) % (16 * letters.length);
        for (const left of letter === " " ? [] : [x, x - 16 * letters.length]) {
          const width = Math.min(16, 16 * letters.length - left);
          pen.drawImage(tiles[letter], 0, 0, width, 16, 32 + left, top + 16 * row, width, 16);
        }
      }),
    );
    [...(lines?.row?.position ? lines.row.cookies : "")].forEach((letter, index) =>
      pen.drawImage(tiles[letter], 32 + 16 * index, 64 + 8 * lines.row.position),
    );
    [...(lines?.column?.position ? lines.column.cookies : "")].forEach((letter, index) =>
      pen.drawImage(tiles[letter], 160 - 8 * lines.column.position, top + 16 * index),
    );
    if (!cursor) return;
    const [x, y] = [40 + 16 * cursor.column, top + 8 + 16 * cursor.row];
    for (const [colour, long, thick] of [
      ["#000", 8, 4],
      ["#fff", 6, 2],
    ]) {
      pen.fillStyle = colour;
      [...rows[0]].forEach((_, at) =>
        pen.fillRect(40 + 16 * at - long / 2, y - thick / 2, long, thick),
      );
      rows.forEach((_, at) =>
        pen.fillRect(x - thick / 2, top + 8 + 16 * at - long / 2, thick, long),
      );
    }
  }

  /** Shows a scene, or an empty well for null, between the menu bar and the edges of a window. */
  function draw(scene) {
    pen.drawImage(frame, 0, 0);
    [..."HFDCO"].forEach((letter, index) => pen.drawImage(tiles[letter], 176, 144 + 16 * index));
    pen.save();
    pen.clip(new Path2D("M32 80h128v128H32z"));
    if (scene) drawWell(scene);
    pen.restore();
    output.fillStyle = "#ddd";
    output.fillRect(0, 0, canvas.width, canvas.height);
    output.drawImage(screen, 0, 8, 256, 224, 20, 50, 597, 448);
    window.television.shownAt = performance.now();
  }
  window.television = { canvas, show: draw };
  draw(null);
}

/** Gives the page a television, which is what it gets when it asks to share a window. */
export async function addTelevision(page) {
  await page.evaluate(install, LAYOUT);
  await page.evaluate(() => {
    navigator.mediaDevices.getDisplayMedia = async (options) => {
      const { television } = window;
      Object.assign(television, { options, stream: television.canvas.captureStream() });
      return television.stream;
    };
  });
}

export function show(page, scene) {
  return page.evaluate((it) => window.television.show(it), scene);
}

/** A scene as a file. The page must have a television. */
export async function photo(page, scene, type = "image/png") {
  await show(page, scene);
  const url = await page.evaluate((it) => window.television.canvas.toDataURL(it, 0.85), type);
  return Buffer.from(url.split(",")[1], "base64");
}

/** Scenes as a Motion JPEG file of 30 frames a second. Each has its number of `frames`. */
export async function film(page, shots) {
  const frames = [];
  for (const { scene, frames: count } of shots) {
    frames.push(...Array(count).fill(await photo(page, scene, "image/jpeg")));
  }
  return Buffer.concat(frames);
}

/** Chromium's flags for a camera that plays a file. */
export function cameraFlags(path) {
  const flags = ["device", "ui"].map((it) => `--use-fake-${it}-for-media-stream`);
  return [...flags, `--use-file-for-fake-video-capture=${path}`];
}
