// Retakes docs/site.png: the first page on a light desktop, beside a followed run on a dark phone.

import { settled, startBrowser, startServer } from "./harness.js";

const HEIGHT = 800;
const RUN = "#/follow?round=4&stage=3&board=FDCHD/DFHDH";
const SHOTS = [
  { hash: "", width: 1184, colorScheme: "light" },
  { hash: RUN, width: 390, colorScheme: "dark" },
];

const server = await startServer();
const browser = await startBrowser();
try {
  const images = [];
  for (const { hash, width, colorScheme } of SHOTS) {
    const page = await browser.newPage({ viewport: { width, height: HEIGHT }, colorScheme });
    await page.goto(`${server.origin}/${hash}`);
    await settled(page);
    await page.waitForLoadState("networkidle");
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
