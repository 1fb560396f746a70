// Starts the real server and a headless Chromium, and watches every page for trouble.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { startProxy } from "./proxy.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const PHONE_ON_ITS_SIDE = { width: 640, height: 360 };
const TIMEOUT_MILLISECONDS = 30_000;

export async function startServer(...more) {
  const binary = process.env.YOSHIS_COOKIE_BIN ?? "target/debug/yoshis-cookie";
  const flags = ["serve", "--bind", "127.0.0.1:0", "--log-level", "warn", ...more];
  // As in a release. Loading a page then takes half the time.
  const env = { ...process.env, YOSHIS_COOKIE_PAGE_MAX_AGE: "300" };
  const child = spawn(binary, flags, { env, stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  const origin = await new Promise((resolve, reject) => {
    child.on("error", reject).on("exit", () => reject(new Error(`the server exited: ${log}`)));
    child.stderr.on("data", (text) => {
      const found = (log += text).match(/listening on (\S+)\s/);
      if (found) resolve(found[1]);
    });
  });
  return { origin, stop: () => child.kill() };
}

/** The first of these programs that is on the PATH. */
export function program(...names) {
  const find = names.map((name) => `command -v ${name}`).join(" || ");
  return execFileSync("sh", ["-c", find], { encoding: "utf8" }).trim();
}

/** The headless shell opens a page with a third of the CPU time that the whole browser takes. */
export function startBrowser(...more) {
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const executablePath = program(...names);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...more] });
}

/** Waits until the view has drawn and nothing on it waits for the API. */
export function settled(page) {
  return page.locator("main:has(h1):not(:has([aria-busy=true]))").waitFor();
}

let server, proxy, browser;

/** The address at which the tests' browser finds one of the site's paths. */
export const siteAddress = (path) => `${proxy?.base ?? server.origin}/${path}`;

/** Call once in each file of tests. With `underSubPath`, the browser goes through nginx. */
export function useSite({ underSubPath = false } = {}) {
  before(async () => {
    // With one server for every file, its cost tables and rankings are worked out only once.
    const origin = process.env.YOSHIS_COOKIE_ORIGIN;
    server = origin ? { origin, stop() {} } : await startServer();
    if (underSubPath) proxy = await startProxy(server.origin);
    browser = await startBrowser();
  });
  after(async () => {
    await browser?.close();
    proxy?.stop();
    server?.stop();
  });
}

/** The API's own reply, to compare the page with. */
export async function api(path, query = {}) {
  const response = await fetch(`${server.origin}/v1/${path}?${new URLSearchParams(query)}`);
  return response.headers.get("content-type").includes("json") ? response.json() : response.text();
}

/** Opens a link afresh, as someone who was sent it would. */
export async function open(page, hash) {
  await page.goto("about:blank");
  await page.goto(siteAddress(hash));
  await settled(page);
}

/** Goes to another link on a page that is open, which is far quicker than loading the site again. */
export async function moveTo(page, address) {
  await page.evaluate(
    (it) =>
      new Promise((moved) => {
        addEventListener("hashchange", () => moved(), { once: true });
        if (location.hash === it) dispatchEvent(new HashChangeEvent("hashchange"));
        else location.hash = it;
      }),
    address,
  );
  await settled(page);
}

/** Retries until `read` gives `expected`, since the page answers in its own time. */
export async function eventually(read, expected) {
  const deadline = Date.now() + TIMEOUT_MILLISECONDS;
  for (;;) {
    const actual = await read();
    try {
      return expected instanceof RegExp
        ? assert.match(actual, expected)
        : assert.deepEqual(actual, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await new Promise((resume) => setTimeout(resume, 40));
  }
}

/** Lists a page's console errors, uncaught exceptions, policy violations and outside requests. */
export async function watchForTrouble(page, { refusals = false } = {}) {
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.stack));
  page.on("console", (message) => {
    // Chromium logs every failed request itself, even one that the page deals with.
    const isRefusal = message.location().url.startsWith(siteAddress("v1/"));
    const isBad = ["error", "warning"].includes(message.type());
    if (isBad && !(refusals && isRefusal)) trouble.push(message.text());
  });
  page.on("request", (request) => {
    const isOutside = new URL(request.url()).origin !== new URL(siteAddress("")).origin;
    if (isOutside) trouble.push(`outside: ${request.url()}`);
  });
  await page.addInitScript(() =>
    addEventListener("securitypolicyviolation", (it) =>
      console.error(`policy: ${it.violatedDirective}`),
    ),
  );
  return trouble;
}

/**
 * A test with a page of its own, which fails on any trouble. `refusals` allows API requests to
 * fail, and `flags` starts a browser of its own with those flags. The other options are Playwright's, for the browser context.
 */
export function flow(name, body, { refusals, flags, ...options } = {}) {
  test(name, async () => {
    const own = flags && (await startBrowser(...(await flags())));
    const context = await (own ?? browser).newContext({ reducedMotion: "reduce", ...options });
    try {
      context.setDefaultTimeout(TIMEOUT_MILLISECONDS);
      const page = await context.newPage();
      const trouble = await watchForTrouble(page, { refusals });
      await body(page, trouble);
      assert.deepEqual(trouble, []);
    } finally {
      await context.close();
      await own?.close();
    }
  });
}
