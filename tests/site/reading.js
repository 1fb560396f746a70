// Reads a page as a visitor sees it.

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const link = (page, name) => page.getByRole("link", { name, exact: true });
export const field = (page, name) => page.getByLabel(name, { exact: true });
export const text = (scope, selector) => scope.locator(selector).first().innerText();
export const hash = (page) => page.evaluate(() => location.hash);

/** The first row of figures in `scope`, as `{Shifts: "2", ...}`. */
export function figures(scope) {
  const pairs = (list) =>
    [...list.children].map((it) => [...it.children].map((part) => part.textContent));
  return scope.locator(".figures").first().evaluate(pairs).then(Object.fromEntries);
}

/** The boards in `scope`, spelt from the cookies that are drawn and where they stand. */
export function drawnBoards(scope) {
  return scope.locator("svg.board").evaluateAll((images) =>
    images.map((image) => {
      const cookies = [...image.querySelectorAll("use:not(.approaching *)")];
      const rows = Map.groupBy(cookies, (cookie) => cookie.y.baseVal.value);
      const spell = (row) =>
        row
          .sort((a, b) => a.x.baseVal.value - b.x.baseVal.value)
          .map((cookie) => cookie.href.baseVal.at(-1))
          .join("");
      return [...rows]
        .sort(([a], [b]) => a - b)
        .map(([, row]) => spell(row))
        .join("/");
    }),
  );
}

export const wellBoard = async (page) => (await drawnBoards(page.locator(".well")))[0];

/** The shifts in `scope` in their numbered order, read from where each arrow stands on screen. */
export async function drawnArrows(scope) {
  // A board outlives its arrows and cookies, which a late reply may draw again at any moment.
  // `:root` leaves out one that has just left the page.
  const arrows = await scope.locator("svg.board").evaluateAll((boards) =>
    boards.flatMap((board) =>
      [...board.querySelectorAll(":root .arrow")].map((arrow) => {
        const centre = (node) => {
          const { x, y, width, height } = node.getBoundingClientRect();
          return { x: x + width / 2, y: y + height / 2 };
        };
        const cell = 32 * board.getScreenCTM().a;
        const cookies = [...board.querySelectorAll("use:not(.approaching *)")].map(centre);
        const place = ({ x, y }) =>
          [x - cookies[0].x, y - cookies[0].y].map((offset) => Math.round(offset / cell));
        const [[column, row], [lastColumn]] = [centre(arrow), cookies.at(-1)].map(place);
        const side = column > lastColumn ? "R" : column < 0 ? "L" : row < 0 ? "U" : "D";
        return [Number(arrow.textContent), side + ("RL".includes(side) ? row : column)];
      }),
    ),
  );
  return arrows
    .sort(([a], [b]) => a - b)
    .map(([, action]) => action)
    .join(" ");
}

/** Clicks a button, and gives the name and text of the file that it saves. */
export async function downloaded(page, label) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
  const chunks = await (await file.createReadStream()).toArray();
  return { name: file.suggestedFilename(), text: Buffer.concat(chunks).toString() };
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** The centre of one of the well's cookies, found and measured with no redraw in between. */
export function cookieCentre(page, index) {
  return page.evaluate((it) => {
    const cookie = document.querySelectorAll(".well use")[it];
    const { x, y, width, height } = cookie.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }, index);
}

/** Draws a finger across the screen, in enough steps for the browser to scroll. */
export async function swipe(page, from, to) {
  const touch = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) =>
    touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", from);
  for (const part of [0.2, 0.4, 0.6, 0.8, 1]) {
    await send("touchMove", {
      x: from.x + (to.x - from.x) * part,
      y: from.y + (to.y - from.y) * part,
    });
  }
  await send("touchEnd");
}

/** Whether all of an element is on the screen. */
export const isOnScreen = (locator) =>
  locator.evaluate((it) => {
    const { top, bottom, height } = it.getBoundingClientRect();
    return height > 0 && top >= -0.5 && bottom <= innerHeight + 0.5;
  });

/** Holds back the API's replies to matching URLs until `release` is called. */
export async function holdBack(page, pattern) {
  let release, arrived;
  const gate = new Promise((resolve) => (release = resolve));
  const waiting = new Promise((resolve) => (arrived = resolve));
  const held = [];
  await page.route(pattern, (route) => {
    arrived();
    held.push(
      gate.then(async () => route.fulfill({ response: await route.fetch() })).catch(() => {}),
    );
  });
  return {
    waiting,
    async release() {
      release();
      await Promise.all(held);
      // A later round trip gives a stale reply every chance to be drawn.
      await page.evaluate(() => fetch("healthz").then((reply) => reply.text()));
    },
  };
}

/**
 * Gives the first requests that match to `faults`, one each, and lets the rest through.
 * Interception stays on, since a request that is in flight when it goes off can slip past.
 */
export function failFirst(page, pattern, ...faults) {
  return page.route(pattern, (route) => (faults.length ? faults.shift()(route) : route.continue()));
}

export async function twoFrames() {
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
}

/** Plugs in a gamepad, and gives a way to hold its buttons, by their standard numbers, while time `passes`. */
export async function gamepad(page, passes = () => page.evaluate(twoFrames)) {
  await page.addInitScript(() => {
    window.heldButtons = [];
    const buttons = () =>
      Array.from({ length: 17 }, (_, it) => ({ pressed: window.heldButtons.includes(it) }));
    navigator.getGamepads = () => [
      null,
      { id: "pad", index: 1, mapping: "standard", axes: [0, 0], buttons: buttons() },
    ];
  });
  return async (...held) => {
    await page.evaluate((it) => (window.heldButtons = it), held);
    await passes();
  };
}

/** Selects a cookie of the action's line with the mouse, and shifts that line with a key. */
export async function shiftByMouse(page, [direction, line]) {
  const [top] = (await wellBoard(page)).split("/");
  const index = "RL".includes(direction) ? line * top.length : Number(line);
  await page.locator(".well").scrollIntoViewIfNeeded();
  const { x, y } = await cookieCentre(page, index);
  await page.mouse.click(x, y);
  await press(page, { U: "w", L: "a", D: "s", R: "d" }[direction]);
}

/** Clicks the tile of this board. */
export async function pickBoard(page, board) {
  const index = (await drawnBoards(page.locator(".gallery"))).indexOf(board);
  if (index >= 0) await page.locator(".gallery button").nth(index).click();
  return index >= 0;
}

export const storedRecords = (page) =>
  page.evaluate(() => JSON.parse(localStorage.getItem("records")));

/** The API's phrase as the site writes it. */
export const asSentence = (phrase) => `${phrase[0].toUpperCase()}${phrase.slice(1)}.`;

export const nameOf = ({ round, stage }) => `${round}-${stage}`;

/** Seeded numbers from 0 to 1. */
export const seeded = (state) => () => (state = (state * 48271) % 2147483647) / 2147483647;
