// Retakes docs/site.png: the map on a light desktop, beside a route sheet on a dark phone.

import { settled, startBrowser, startServer } from "./harness.js";

const HEIGHT = 940;
const SHEET = "#/route?menu_count=1&objective=frames&steer=cues";
const SHOTS = [
  { hash: "", width: 1184, colorScheme: "light" },
  { hash: SHEET, width: 390, colorScheme: "dark", from: ".stage:has(.cue)" },
];

const server = await startServer();
const browser = await startBrowser();
try {
  const images = [];
  for (const { hash, width, colorScheme, from = "body" } of SHOTS) {
    const page = await browser.newPage({ viewport: { width, height: HEIGHT }, colorScheme });
    await page.goto(`${server.origin}/${hash}`);
    await settled(page);
    await page.waitForLoadState("networkidle");
    await page
      .locator(from)
      .first()
      .evaluate((it) => scrollTo(0, it.getBoundingClientRect().top - 12));
    const png = await page.screenshot();
    images.push(`<img src="data:image/png;base64,${png.toString("base64")}">`);
  }
  const width = SHOTS.reduce((sum, shot) => sum + shot.width, 0);
  const both = await browser.newPage({ viewport: { width, height: HEIGHT } });
  await both.setContent(`<body style="display: flex; margin: 0">${images.join("")}</body>`);
  await both.screenshot({ path: "docs/site.png" });
} finally {
  await browser.close();
  server.stop();
}
