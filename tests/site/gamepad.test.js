// Gamepads without the standard mapping.

import assert from "node:assert/strict";
import { api, eventually, flow, moveTo, open, useSite } from "./harness.js";
import { button, text, twoFrames, wellBoard } from "./reading.js";

useSite();

/** Each pad's axes at rest, and each button as its number or as `[axis, value]`. */
const PADS = {
  "a hat": {
    rest: [0.004, 0.004, 0, 0, 0, 0, 0, 0, 0, 1.286],
    inputs: {
      Up: [9, -1],
      Down: [9, 0.143],
      Left: [9, 0.714],
      Right: [9, -0.429],
      A: 0,
      B: 1,
      Select: 2,
      Start: 3,
    },
  },
  "other axes": {
    rest: [-1, 0, -1, 0, 0],
    inputs: {
      Up: [4, -1],
      Down: [4, 1],
      Left: [3, -1],
      Right: [3, 1],
      A: 2,
      B: [2, 1],
      Select: 10,
      Start: 11,
    },
  },
};

for (const [id, { rest, inputs }] of Object.entries(PADS)) {
  flow(`a pad with ${id} is set up once, for Run, Aim and the clock`, async (page) => {
    await page.addInitScript(
      ([name, resting]) => {
        window.held = [];
        navigator.getGamepads = () => {
          const axes = resting.map(
            (value, axis) => window.held.find((it) => it[0] === axis)?.[1] ?? value,
          );
          const buttons = Array.from({ length: 12 }, (_, it) => ({
            pressed: window.held.includes(it),
          }));
          return [{ id: name, index: 0, mapping: "", axes, buttons }];
        };
      },
      [id, rest],
    );
    const tap = async (...names) => {
      for (const held of [names.map((it) => inputs[it]), []]) {
        await page.evaluate((it) => (window.held = it), held);
        await page.evaluate(twoFrames);
      }
    };
    const stage = () => text(page, ".followed h2");
    await open(page, "#/follow?menu_count=120&last_round=1");
    await button(page, "Next").click();
    await eventually(stage, "1-2");
    await tap("A");
    await page.getByText("To use this gamepad, press").first().waitFor();
    assert.equal(await stage(), "1-2");

    // The set-up first sees the pad with its D-pad held.
    await page.evaluate((it) => (window.held = [it]), inputs.Up);
    await button(page, "Set up a gamepad").click();
    await tap("Up");
    for (const name of Object.keys(inputs)) {
      if (name === "B") {
        await tap("A");
        assert.match(await text(page, "dialog .verdict"), /^That one is A. Press B/);
      }
      assert.match(await text(page, "dialog .verdict"), new RegExp(`Press ${name},`));
      await tap(name);
    }
    await button(page, "It has no more buttons").click();
    await page.evaluate(twoFrames);
    await tap("A", "Right");
    assert.equal(await stage(), "1-2");
    await tap("B");
    await eventually(stage, "1-1");
    await tap("Select");
    await eventually(stage, "1-2");

    await moveTo(page, "#/aim?menu_count=120");
    await tap("Start");
    assert.match(await text(page, ".trigger"), /^\d\.\d s$/);
    await moveTo(page, "#/clock?menu_count=120");
    for (const names of [["Start"], ["Up"], ["A", "Left"]]) await tap(...names);
    await eventually(
      () => wellBoard(page),
      (await api("simulate", { menu_count: 120, plan: "L0" })).board,
    );
  });
}
