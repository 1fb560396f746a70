// Measures how soon the Live view's arrow follows the board, over a run from Round 1 into Round 5.
// Then it films that run, plays the file as a capture card in real time, and checks the record.
//
// YOSHIS_COOKIE_BIN=target/release/yoshis-cookie npm --prefix tests/site run live

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { flow, open, useSite } from "./harness.js";
import { playIntoRound5, savedRecord, shareTelevision, withGap } from "./live-player.js";
import { button } from "./reading.js";
import { cameraFlags, film } from "./television.js";

useSite();

const LINK = "#/live?menu_count=120";
const folder = mkdtempSync(`${tmpdir()}/live-`);
process.on("exit", () => rmSync(folder, { recursive: true }));
let [stages, seconds] = [[], 0];

function row(name, steps) {
  const times = steps.map((it) => it.milliseconds).sort((a, b) => a - b);
  const at = (share) => times[Math.ceil(share * times.length) - 1].toFixed(0);
  const late = times.filter((it) => it > 150).length;
  console.log(`| ${name} | ${times.length} | ${at(0.5)} | ${at(0.95)} | ${at(1)} | ${late} |`);
}

flow(
  "the arrow's delay",
  async (page) => {
    await open(page, LINK);
    await shareTelevision(page);
    stages = await playIntoRound5(page);
    // The first board also has to be found.
    const steps = stages.flatMap((it) => it.steps).filter(({ isNew }, at) => isNew && at > 0);
    const isFirst = (step) => stages.some((it) => it.steps[0] === step);
    const isHint = ({ title }) => title.endsWith("hints");
    console.log("| board | boards | median ms | 95th percentile | slowest | over 150 ms |");
    row("a stage's first", steps.filter(isFirst));
    row(
      "on the sheet",
      steps.filter((it) => !isFirst(it) && !isHint(it)),
    );
    row(
      "by hints",
      steps.filter((it) => !isFirst(it) && isHint(it)),
    );

    // The player is as quick as the simulated runner, but the clears are cut short.
    const shots = stages.flatMap(({ steps: played }) => [
      { scene: null, frames: 15 },
      ...played.flatMap(({ scene, shift, clears }) => [
        { scene, frames: shift ? 10 : 4 },
        ...(shift ? [4, 8, 12] : []).map((slid) => ({ scene: { ...scene, slid }, frames: 1 })),
        ...clears
          .flatMap((it) => [it.board, withGap(it)])
          .map((board) => ({ scene: { board }, frames: 3 })),
      ]),
    ]);
    shots.unshift({ scene: null, frames: 60 });
    seconds = shots.reduce((sum, it) => sum + it.frames, 0) / 30;
    await button(page, "Stop sharing").click();
    writeFileSync(
      `${folder}/run.mjpeg`,
      await film(page, [...shots, { scene: null, frames: 300 }]),
    );
  },
  { refusals: true },
);

flow(
  "the same run, from a video file",
  async (page) => {
    await open(page, LINK);
    await button(page, "Pick a capture card").click();
    await page.getByRole("button", { name: /^Use / }).click();
    await page.waitForTimeout(1000 * (seconds + 5));
    const { stages: saved } = await savedRecord(page);
    const facts = ({ round, stage, board }) => ({ round, stage, board });
    assert.deepEqual(saved.map(facts), stages.map(facts));
    const played = stages.map(({ steps }) => new Set(steps.map(({ scene }) => scene.board)));
    const read = saved.map(({ boards }) => new Set(boards.map((it) => it.split(" ")[0])));
    assert.deepEqual(read, played);
    const boards = played.reduce((sum, it) => sum + it.size, 0);
    console.log(`${seconds.toFixed(0)} s of video: all ${boards} boards of ${saved.length} stages`);
  },
  { refusals: true, flags: () => cameraFlags(`${folder}/run.mjpeg`) },
);
