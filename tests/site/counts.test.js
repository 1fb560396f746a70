import assert from "node:assert/strict";
import { PHONE, api, eventually, flow, open, settled, useSite } from "./harness.js";
import {
  button,
  downloaded,
  drawnBoards,
  field,
  figures,
  hash,
  holdBack,
  link,
  text,
} from "./reading.js";

useSite();

const cell = (page, count) => page.getByRole("link", { name: `Count ${count}:` });
const column = async (page, name) => page.locator(`.list td.${name}`).allInnerTexts();

flow("the map shades, hatches and joins the 256 counts as the API ranks them", async (page) => {
  await open(page, "#/counts");
  const { routes } = await api("routes");
  const cells = await page.locator(".map a").evaluateAll((all) =>
    all.map((it) => {
      const { left, right } = it.getBoundingClientRect();
      const { backgroundColor, backgroundImage } = getComputedStyle(it);
      const light = backgroundColor
        .match(/\d+/g)
        .slice(0, 3)
        .reduce((sum, part) => sum + Number(part), 0);
      return {
        count: Number(it.textContent),
        left,
        right,
        light,
        hatched: backgroundImage !== "none",
        wide: it.matches(".wide"),
      };
    }),
  );
  assert.deepEqual(
    cells.map((it) => it.count),
    [...Array(256).keys()],
  );
  for (const { menu_count: count, complete, plan_window: window } of routes) {
    assert.equal(cells[count].hatched, !complete, `count ${count}`);
    if (!complete) continue;
    assert.equal(cells[count].wide, window.length >= 6, `count ${count}`);
    if (count % 16 === 15) continue;
    const touchesNext = cells[count + 1].left - cells[count].right < 1;
    assert.equal(touchesNext, count !== window.last, `count ${count}`);
  }
  const lights = routes.filter((it) => it.complete).map((it) => cells[it.menu_count].light);
  assert.deepEqual(
    lights,
    lights.toSorted((a, b) => a - b),
  );
  assert.ok(lights[0] < lights.at(-1));
});

flow("the arrow keys walk the map, previewing each count, and Enter opens it", async (page) => {
  await open(page, "#/counts");
  const { routes } = await api("routes");
  const route = routes.find((it) => it.complete && it.menu_count > 17);
  await cell(page, route.menu_count - 17).focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowRight");
  const preview = page.locator(".preview");
  assert.match(await text(preview, "h2"), new RegExp(`^Count ${route.menu_count}\\b`));
  assert.deepEqual(await drawnBoards(preview), [route.board]);
  assert.equal((await figures(preview)).Frames, route.frames.toLocaleString("en-US"));
  assert.equal(await page.locator(".map [tabindex='0']").count(), 1);
  await page.keyboard.press("Enter");
  await eventually(() => text(page, "h1"), `Route sheet from count ${route.menu_count}`);
});

flow("the picks lead to the best run by each measure", async (page) => {
  await open(page, "#/counts");
  const complete = (await api("routes")).routes.filter((it) => it.complete);
  for (const [name, cost] of Object.entries({
    Recommended: (route) => route.shifts,
    Quickest: (route) => route.frames,
    "Widest window": (route) => -route.plan_window.length,
    "Most time to think": (route) => -route.max_pace,
  })) {
    const href = await page.locator(".pick", { hasText: name }).getAttribute("href");
    const picked = complete.find((it) => href === `#/route?menu_count=${it.menu_count}`);
    assert.equal(cost(picked), Math.min(...complete.map(cost)), name);
  }
});

flow("the list sorts both ways with blocked counts last, and its link keeps that", async (page) => {
  await open(page, "#/counts");
  const { routes } = await api("routes");
  const frames = routes
    .filter((it) => it.complete)
    .map((it) => it.frames)
    .sort((a, b) => a - b);
  const written = frames.map((it) => it.toLocaleString("en-US"));
  const blocked = Array(256 - frames.length).fill("–");
  await button(page, "Show all 256 counts").click();
  await button(page, "Frames").click();
  assert.deepEqual(await column(page, "frames"), [...written, ...blocked]);
  await button(page, "Frames").click();
  assert.equal(await hash(page), "#/counts?rows=all&sort=frames&order=down");
  await open(page, await hash(page));
  assert.deepEqual(await column(page, "frames"), [...written.toReversed(), ...blocked]);
  assert.equal(await text(page, "th[aria-sort=descending]"), "Frames");
  const rows = (await downloaded(page, "CSV")).text.trim().split("\n").slice(1);
  assert.deepEqual(
    rows.map((row) => row.split(",")[0]),
    await column(page, "menu_count"),
  );
});

flow("the settings choose the ranking, and the CSV is that ranking's", async (page) => {
  await open(page, "#/counts?min_window=3");
  await field(page, "From round").selectOption("2");
  assert.equal(await field(page, "To round").inputValue(), "2");
  await field(page, "Fewest frames").check();
  await settled(page);
  assert.equal(await hash(page), "#/counts?min_window=3&round=2&objective=frames");
  const query = { round: 2, min_window: 3, objective: "frames" };
  const { routes } = await api("routes", query);
  assert.equal(await page.locator(".map a").count(), routes.length);
  assert.equal((await column(page, "frames"))[0], routes[0].frames.toLocaleString("en-US"));
  const lines = (table) => table.split("\n").sort();
  const { name, text: table } = await downloaded(page, "CSV");
  assert.deepEqual(lines(table), lines(await api("routes", { ...query, format: "csv" })));
  assert.equal(name, "counts_2_frames_3.csv");
});

flow("when every count is blocked, the page says so and offers steering", async (page) => {
  await open(page, "#/counts?last_round=10");
  const [{ round, stage }] = (await api("routes", { last_round: 10 })).routes
    .map((it) => it.blocked_at)
    .sort((a, b) => b.round - a.round || b.stage - a.stage);
  const furthest = `${round}-${stage}`;
  assert.match(
    await text(page, ".notice p"),
    new RegExp(`^Every count is blocked; the furthest get to ${furthest}: `),
  );
  assert.equal(await text(page, ".preview .blockage"), `Blocked at ${furthest}`);
  for (const [label, steer] of [
    ["Take the safe sheet", "safe"],
    ["Steer as a TAS", "hurry"],
  ]) {
    const href = await link(page, label).getAttribute("href");
    assert.equal(href, `#/counts?last_round=10&objective=frames&steer=${steer}`);
  }
});

flow("a slow ranking never replaces a later one", async (page) => {
  await open(page, "#/counts");
  const slow = await holdBack(page, /routes\?round=2/);
  await field(page, "From round").selectOption("2");
  await slow.waiting;
  await field(page, "From round").selectOption("3");
  await settled(page);
  await slow.release();
  assert.equal(await cell(page, 0).getAttribute("href"), "#/route?menu_count=0&round=3");
  await cell(page, 0).focus();
  const deal = await api("boards/0", { round: 3 });
  assert.deepEqual(await drawnBoards(page.locator(".preview")), [deal.board]);
});

flow("routes by hand have the plans' windows on the map", async (page) => {
  await open(page, "#/counts?objective=frames&steer=cues&min_plan_window=2");
  assert.equal(await field(page, "Fixed pace").isChecked(), true);
  await field(page, "Longest pause").selectOption({ label: "0.50 s a shift" });
  await settled(page);
  const query = { objective: "frames", steer: "cues", min_plan_window: 2, pace: 30 };
  assert.equal(await hash(page), `#/counts?${new URLSearchParams(query)}`);
  const { routes } = await api("routes", query);
  const labels = await page.locator(".map a").evaluateAll((all) => all.map((it) => it.ariaLabel));
  assert.deepEqual(
    labels.map((label) => Number(label.match(/window of (\d+)/)[1])),
    routes.toSorted((a, b) => a.menu_count - b.menu_count).map((it) => it.plan_window.length),
  );
  assert.equal((await figures(page.locator(".preview"))).Cues, String(routes[0].cue_count));
});

flow("the widest window is outlined, and its card and its sheet aim at one count", async (page) => {
  await open(page, "#/counts?objective=frames&steer=cues&last_round=2");
  const widest = page.locator(".pick", { hasText: "Widest window" });
  const [first, last, , aim] = (await widest.innerText()).match(/\d+/g).map(Number);
  const outlined = await page.locator(".map .wide.joins-right").allInnerTexts();
  for (let count = first; count < last; count++)
    assert.ok(outlined.includes(`${count}`), `${count}`);
  await widest.click();
  await eventually(
    () => text(page, ".press"),
    new RegExp(`^Aim for ${aim}. .* counts ${first}–${last},`),
  );
  await field(page, "Smallest window").selectOption("8");
  await field(page, "Slowest cursor").selectOption("6");
  await eventually(() => hash(page), /widen=8&tap=6/);
});

flow("a window that only blocked counts have is not taken for all of them", async (page) => {
  await open(page, "#/counts?last_round=2&min_window=8");
  assert.match(await text(page, ".notice p"), /^Every count with so wide a window is blocked, but/);
  await link(page, "Show any window").click();
  await page.locator(".picks").waitFor();
});

flow(
  "the card keeps a clicked count while the mouse crosses others to its button",
  async (page) => {
    await open(page, "#/counts");
    await cell(page, 64).click();
    const { x, y } = await link(page, "Open its route sheet").boundingBox();
    await page.mouse.move(x + 20, y + 20, { steps: 20 });
    await page.locator(".pick").last().hover();
    assert.equal(await text(page, ".preview h2"), "Count 64");
    await cell(page, 64).click();
    await eventually(() => text(page, "h1"), "Route sheet from count 64");
    await page.goBack();
    await eventually(() => text(page, ".preview h2"), "Count 64");
  },
);

flow("Counts and Route keep each other's choices, and pick the same count", async (page) => {
  await open(page, "#/counts?last_round=10&sort=window");
  await field(page, "Speed").selectOption("high");
  await settled(page);
  const [count] = (await text(page, ".preview h2")).split(",");
  await link(page, "Learn").click();
  await eventually(() => text(page, "h1"), `Route sheet from ${count.toLowerCase()}`);
  assert.equal(await hash(page), "#/route?last_round=10&speed=high");
  assert.match(
    await text(page, ".notice p"),
    /^Every count is blocked, and this one gets furthest/,
  );
  await field(page, "To round").selectOption("1");
  await link(page, "Counts").click();
  await eventually(() => hash(page), "#/counts?speed=high");
});

flow(
  "on a phone the map's numbers can be read, and the list shows whole columns",
  async (page) => {
    await open(page, "#/counts?rows=all");
    const size = await cell(page, 200).evaluate((it) => parseFloat(getComputedStyle(it).fontSize));
    assert.ok(size >= 12, `${size} px`);
    const hidden = (it) => it.scrollWidth - it.clientWidth;
    assert.equal(await page.locator(".scroller").evaluate(hidden), 0);
    await cell(page, 200).tap();
    await eventually(() => text(page, "h1"), "Route sheet from count 200");
  },
  PHONE,
);

flow("a count's card and its sheet give one window, and the menus have no other", async (page) => {
  await open(page, "#/counts?menu_count=112");
  const aim = await text(page, ".first-board p");
  assert.match(aim, /^Aim for 112. Its plans work for counts 104–135,/);
  assert.equal(await field(page, "Fixed pace").or(field(page, "Window")).count(), 0);
  await link(page, "Open its route sheet").click();
  assert.ok((await text(page, ".press")).startsWith(aim));
});
