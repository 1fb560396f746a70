// Solve and Run take a screenshot by file, paste or drop.

import assert from "node:assert/strict";
import { api, eventually, flow, open, settled, useSite } from "./harness.js";
import { field, hash, text } from "./reading.js";
import { addTelevision, photo } from "./television.js";

useSite();

const scene = (board) => ({ board, cursor: { row: 1, column: 0 } });

/** Pastes or drops a picture on the page. */
async function give(page, way, board) {
  const bytes = [...(await photo(page, board && scene(board)))];
  await page.evaluate(
    ([type, file]) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(file)], "shot.png", { type: "image/png" }));
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      document.body.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, init));
    },
    [way, bytes],
  );
}

flow(
  "Solve takes the board and its cursor, and keeps the last board if it cannot",
  async (page) => {
    await open(page, "#/solve");
    await addTelevision(page);
    const buffer = await photo(page, scene("DCD/CDC/DCD"), "image/webp");
    await page
      .locator("input[type=file]")
      .setInputFiles({ name: "a.webp", mimeType: "image/webp", buffer });
    await eventually(() => hash(page), "#/solve?board=DCD/CDC/DCD&cursor=1,0");
    await give(page, "paste", "HFD/FDH/DHF");
    const { plan } = await api("solve", { board: "HFD/FDH/DHF", cursor: "1,0" });
    await eventually(() => text(page, "#announcer"), new RegExp(`^${plan}\\.`));

    await give(page, "drop", null);
    await eventually(() => text(page, ".screenshot [role=alert]"), /pause/);
    assert.equal(await field(page, "As text").inputValue(), "HFD/FDH/DHF");
    await give(page, "drop", "HFS/FYD/DCO");
    await eventually(() => field(page, "As text").inputValue(), "HF./F.D/DCO");
  },
  { refusals: true },
);

flow("Run takes this stage's board, the next stage's, or what a wrong shift left", async (page) => {
  await open(page, "#/follow?menu_count=120");
  await addTelevision(page);
  const [, other] = (await api("follow", { menu_count: 120, spread: 25 })).boards;
  await give(page, "paste", other.board);
  await eventually(async () => (await hash(page)).endsWith(`board=${other.board}`), true);
  await settled(page);

  const [next] = (await api("follow", { trail: other.trail })).boards;
  await give(page, "drop", next.board);
  await eventually(() => text(page, ".followed h2"), "1-2");
  await settled(page);

  await give(page, "paste", "HF/FH");
  await eventually(() => text(page, ".play .blockage"), /^This is a hint/);
  assert.match(await hash(page), /now=HF\/FH/);
});
