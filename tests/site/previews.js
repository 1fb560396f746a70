// Compares a link's preview with the page that the link opens.

import assert from "node:assert/strict";
import { siteAddress } from "./harness.js";
import { drawnArrows, drawnBoards } from "./reading.js";

/** A link's `og:` tags, as a chat's crawler gets them. */
export async function tagsOf(address) {
  const html = await (await fetch(address)).text();
  const tags = html.matchAll(/property="og:(\S+)" content="([^"]*)"/g);
  return Object.fromEntries([...tags].map(([, name, it]) => [name, it.replaceAll("&amp;", "&")]));
}

/** The shifts of a plan, and its number of cues. */
const outlineOf = (plan) => ({
  shifts: plan.match(/\b[LRUD]\d\b/g)?.join(" ") ?? "",
  cues: plan.match(/\(/g)?.length ?? 0,
});

/** The board that the page is about, and the plan that it shows for it. */
async function shownOn(page) {
  const first = (selector) => page.locator(selector).first();
  // The guide's example is not what its link is about.
  if (await first(".notation-guide").count()) return { board: null, ...outlineOf("") };
  if (await first(".steps").count()) {
    await page.keyboard.press("Home");
    const steps = await page.locator(".step").allInnerTexts();
    const [board] = await drawnBoards(first(".well"));
    const cues = steps.filter((it) => /wait for the new/.test(it)).length;
    return { board, ...outlineOf((await page.locator(".step b").allInnerTexts()).join(" ")), cues };
  }
  // The drill sorts its boards, and its preview is of the route's first.
  const lesson = page.locator(".lessons .stage", { hasText: /: \d+-1\b/ });
  const strip = ((await lesson.count()) ? lesson : page).locator(".strip:visible").first();
  const main = first(".well, .first-board, .specimen");
  const [board = null] = await drawnBoards((await main.count()) ? main : strip);
  return { board, shifts: await drawnArrows(strip), cues: await strip.locator(".cue").count() };
}

/** Checks the preview of `link`, which is open on `page`. Gives the preview's tags. */
export async function assertPreviewed(page, link) {
  const address = siteAddress(link.replace("#/", ""));
  const [tags, shown] = [await tagsOf(address), await shownOn(page)];
  const [, board = null, plan = ""] =
    tags["image:alt"].match(/^The board ([A-Z/]+)(?:, with the plan (.*))?/) ?? [];
  const previewed = { board, ...outlineOf(plan) };
  if (plan.endsWith("…")) shown.shifts = shown.shifts.slice(0, previewed.shifts.length);
  assert.deepEqual({ link, ...previewed }, { link, ...shown });
  assert.ok(tags.description.includes(plan.replace(/\.$/, "")), tags.description);
  assert.equal(tags.url, address);
  return tags;
}
