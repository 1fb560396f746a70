import assert from "node:assert/strict";
import { api, eventually, flow, open, useSite } from "./harness.js";
import {
  asSentence,
  button,
  downloaded,
  drawnArrows,
  field,
  hash,
  link,
  press,
  text,
  wellBoard,
} from "./reading.js";

useSite();

/** Notes each animated cookie's letter, and where it goes or that it vanishes. */
function recordAnimations() {
  const animate = Element.prototype.animate;
  window.animated = [];
  Element.prototype.animate = function (keyframes, timing) {
    const letter = this.querySelector("use")?.href.baseVal.at(-1);
    if (letter) window.animated.push(`${letter} ${keyframes.at(-1).transform} ${timing.direction}`);
    return animate.call(this, keyframes, timing);
  };
}

const takeAnimations = (page) =>
  page.evaluate(() => [...new Set(window.animated.splice(0))].sort());

flow("the keys step through the best plan, forward and back", async (page) => {
  await page.addInitScript(recordAnimations);
  await open(page, "#/watch?menu_count=3&round=2");
  const { start, steps } = await api("solve", { menu_count: 3, round: 2 });
  for (const { action, board } of steps) {
    assert.equal(await drawnArrows(page.locator(".well")), action);
    await page.keyboard.press("ArrowRight");
    assert.equal(await wellBoard(page), board);
  }
  assert.match(await text(page, ".status"), /^Cleared/);
  for (const { board } of [start, ...steps].slice(0, -1).reverse()) {
    await page.keyboard.press("ArrowLeft");
    assert.equal(await wellBoard(page), board);
  }
  assert.deepEqual(await takeAnimations(page), [], "reduced motion animates nothing");

  await page.keyboard.press("ArrowRight");
  assert.equal(await hash(page), "#/watch?menu_count=3&round=2&step=1");
  await open(page, await hash(page));
  assert.equal(await wellBoard(page), steps[0].board);
});

flow(
  "a slide and its clear are animated, in reverse too, and can be cut short",
  async (page) => {
    await page.addInitScript(recordAnimations);
    // U0 brings a heart to the middle row, which clears, and the top row drops.
    await open(page, "#/watch?board=DCO/FHH/HOC&plan=U0");
    const expected = (direction) =>
      [
        ...[..."DFH"].map((letter) => `${letter} translate(0px, -32px)`),
        "H scale(0)",
        ...[..."FCO"].map((letter) => `${letter} translate(0px, 32px)`),
        ...[..."DOC"].map((letter) => `${letter} translate(0px, 0px)`),
      ]
        .map((it) => `${it} ${direction}`)
        .sort();
    await button(page, "Step forward").click();
    await eventually(() => wellBoard(page), "FCO/DOC");
    assert.deepEqual(await takeAnimations(page), expected("normal"));
    await button(page, "Step back").click();
    await page.locator(".well .arrow").waitFor();
    assert.equal(await wellBoard(page), "DCO/FHH/HOC");
    assert.deepEqual(await takeAnimations(page), expected("reverse"));

    for (const key of ["ArrowRight", "ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
    await eventually(() => wellBoard(page), "FCO/DOC");
  },
  { reducedMotion: "no-preference" },
);

flow("a new board's cookies show at once, with nothing to load", async (page) => {
  const stepAndMeasure = () => {
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    const cookies = [...document.querySelectorAll(".well use")];
    return cookies.filter((it) => it.getBoundingClientRect().width > 10).length;
  };
  for (const address of ["#/watch", "watch", "index.html#/watch"]) {
    await open(page, `${address}?board=DCO/FHH/HOC&plan=U0`);
    assert.equal(await page.evaluate(stepAndMeasure), 6, address);
  }
});

flow("Play runs to the end by itself", async (page) => {
  await open(page, "#/watch?menu_count=1&plan=L0+L2");
  await button(page, "Play").click();
  await button(page, "Pause").waitFor();
  await button(page, "Play").waitFor();
  assert.equal(await wellBoard(page), "");
  assert.equal(await hash(page), "#/watch?menu_count=1&plan=L0+L2&step=2");
});

flow("lines that already match are a step of their own", async (page) => {
  await open(page, "#/watch?board=DD/HF/FH&plan=R0");
  assert.equal(await wellBoard(page), "DD/HF/FH");
  await button(page, "Step forward").click();
  assert.equal(await wellBoard(page), "HF/FH");
  assert.equal(await drawnArrows(page.locator(".well")), "R0");
});

flow("incoming lines land on the board, up to a game over", async (page) => {
  await open(page, "#/watch?menu_count=1&plan=W100000");
  const { board } = await api("simulate", { menu_count: 1, plan: "W100000" });
  await button(page, "To the end").click();
  assert.equal(await wellBoard(page), board);
  assert.match(await text(page, ".status"), /^Game over/);
  assert.match(await text(page, ".steps"), /a new row lands/);
});

flow(
  "another plan can be tried, and downloaded as pad input",
  async (page) => {
    await open(page, "#/watch?menu_count=1");
    await field(page, "Plan").fill("R6");
    await page.keyboard.press("Enter");
    const { detail } = await api("simulate", { menu_count: 1, plan: "R6" });
    assert.equal(await text(page, "[role=alert] p"), asSentence(detail));

    await field(page, "Plan").fill("l0, r0, l0l2");
    await page.keyboard.press("Enter");
    await link(page, "The best plan").waitFor();
    const query = { menu_count: 1, plan: "L0 R0 L0 L2" };
    await eventually(() => field(page, "Plan").inputValue(), query.plan);
    assert.equal(await page.locator(".badge.optimal").count(), 0);
    assert.deepEqual(await downloaded(page, "Download"), {
      name: "1-1_1AQEBXgUAAAAAAMwU_L0-R0-L0-L2.2-pads.fm2.txt",
      text: await api("simulate", { ...query, format: "fm2", pads: 2 }),
    });
  },
  { refusals: true },
);

flow(
  "pad input is copied in each emulator's form, with a word on which to use",
  async (page) => {
    await open(page, "#/watch?menu_count=1&plan=L0+L2");
    assert.match(await text(page, ".tools .note"), /play in any FCEUX movie/);
    for (const [label, form] of Object.entries({
      "FCEUX movie, two pads": { format: "fm2", pads: 2 },
      "FCEUX movie, one pad": { format: "fm2", pads: 1 },
      "FCEUX's TAS Editor": { format: "tas" },
      "BizHawk, one pad": { format: "bk2" },
      "BizHawk, two pads": { format: "bk2", pads: 2 },
    })) {
      await field(page, "Pad input for").selectOption({ label });
      await button(page, "Copy").click();
      const lines = await api("simulate", { menu_count: 1, plan: "L0 L2", ...form });
      await eventually(() => page.evaluate(() => navigator.clipboard.readText()), lines);
    }
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

flow("where there is no clipboard, the pad input is shown to copy by hand", async (page) => {
  await page.addInitScript(() => delete Navigator.prototype.clipboard);
  await open(page, "#/watch?menu_count=1&plan=L0");
  await button(page, "Copy").click();
  const lines = await api("simulate", { menu_count: 1, plan: "L0", format: "fm2", pads: 2 });
  assert.equal(await page.getByLabel("copy it from here").inputValue(), lines);
});

flow(
  "pasted inputs are reviewed, and open as steps with the frames that each lost",
  async (page) => {
    const inputs = await api("simulate", { menu_count: 1, plan: "W7 R1 R3", format: "fm2" });
    await open(page, "#/watch?menu_count=1");
    await page.getByText("Review your own inputs").click();
    await field(page, "Pad lines").fill("|0|nonsense");
    await button(page, "Review").click();
    await page.getByRole("alert").waitFor();

    await field(page, "Pad lines").fill(`|0|........|||\n${inputs}`);
    await field(page, "First play frame").fill("1");
    await button(page, "Review").click();
    await eventually(() => text(page, ".about h2"), "Your inputs");
    const { frames } = await api("simulate", { menu_count: 1, plan: "W7 R1 R3" });
    const lost = frames - (await api("solve", { menu_count: 1, objective: "frames" })).frames;
    const words = `Your inputs clear it in ${frames} frames, ${lost} frames behind the best plan.`;
    assert.equal(await text(page, ".review"), words);
    assert.match(
      await page.locator(".step", { hasText: "R1" }).innerText(),
      /movie frame \d+: loses \d+ frames; the same shift sooner/,
    );
    assert.match(
      await text(page, ".about .note"),
      new RegExp(`^The best plan is .*, in ${frames - lost} frames`),
    );
  },
  { refusals: true },
);

flow("the approaching line is drawn at each step", async (page) => {
  const { live } = await api("simulate", { menu_count: 1, plan: "W300" });
  const letters = (all) => all.map((it) => it.href.baseVal.at(-1)).join("");
  const approaching = () => page.locator(".approaching use").evaluateAll(letters);
  await open(page, "#/watch?menu_count=1&plan=W300+R1+R3&step=1");
  await eventually(approaching, live.lines.row.cookies);
  await press(page, "Home");
  await eventually(approaching, "");
});

flow("the list of steps follows the current one", async (page) => {
  await open(page, `#/watch?board=HFD/FDH/DHF&plan=${"R0+L0+".repeat(20)}R0&step=30`);
  const isInView = () =>
    page.locator(".step[aria-current]").evaluate((step) => {
      const [row, list] = [step, step.closest("ol")].map((it) => it.getBoundingClientRect());
      return row.top >= list.top - 1 && row.bottom <= list.bottom + 1;
    });
  await eventually(isInView, true);
  await press(page, "Home");
  await eventually(isInView, true);
  assert.equal(await page.evaluate(() => scrollY), 0);
});

flow("an expert plan's waits are merged, and its link still counts actions", async (page) => {
  const query = { menu_count: 3, round: 11, incoming: "use", effort: "quick" };
  const { steps, shifts, incoming, frames } = await api("solve", query);
  await open(page, `#/watch?${new URLSearchParams(query)}`);
  const rows = await page.locator(".step > small").allInnerTexts();
  assert.ok(
    rows.length <= 2 * shifts + incoming.length + 1 && 3 * rows.length < steps.length,
    `${rows}`,
  );
  assert.equal(
    rows.reduce((sum, it) => sum + parseInt(it.replace(",", "")), 0),
    frames,
  );
  await page.keyboard.press("End");
  await eventually(() => hash(page), new RegExp(`step=${steps.length}$`));
  await page.reload();
  await eventually(() => text(page, ".status b"), "Cleared");
});
