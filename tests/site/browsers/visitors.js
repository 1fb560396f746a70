// A visitor in each browser, with the few gestures that both drivers have. A target is an XPath.

import puppeteer from "puppeteer-core";
import { By, Capabilities, Key, WebDriver, until } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { program } from "../harness.js";

const TIMEOUT_MILLISECONDS = 60_000;
const WINDOW = { width: 1280, height: 900 };

/** Puppeteer drives a stock Firefox over WebDriver BiDi, since Debian has no geckodriver. */
async function inFirefox() {
  const executablePath = program("firefox-esr", "firefox");
  const options = { executablePath, defaultViewport: WINDOW, timeout: TIMEOUT_MILLISECONDS };
  const browser = await puppeteer.launch({ browser: "firefox", ...options });
  const [page] = await browser.pages();
  page.setDefaultTimeout(TIMEOUT_MILLISECONDS);
  return {
    goto: (url) => page.goto(url),
    evaluate: (script, argument) => page.evaluate(script, argument),
    click: (target) => page.locator(`xpath/${target}`).click(),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    async drag([from, to]) {
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move(to.x, to.y);
      await page.mouse.up();
    },
    close: () => browser.close(),
  };
}

/** WebKitGTK's own driver opens its MiniBrowser, which needs a display. */
async function inWebKit() {
  const port = await findFreePort("127.0.0.1");
  const service = new DriverService.Builder(program("WebKitWebDriver"))
    .setHostname("127.0.0.1")
    .setPort(port)
    .addArguments(`--port=${port}`)
    .build();
  const executor = new Executor(service.start().then((url) => new HttpClient(url)));
  const driver = WebDriver.createSession(executor, new Capabilities(), () => service.kill());
  await driver.manage().window().setRect(WINDOW);
  const named = {
    ArrowLeft: Key.LEFT,
    ArrowRight: Key.RIGHT,
    ArrowDown: Key.DOWN,
    Enter: Key.RETURN,
  };
  return {
    goto: (url) => driver.get(url),
    evaluate: (script, argument) => driver.executeScript(script, argument),
    click: (target) =>
      driver.wait(until.elementLocated(By.xpath(target)), TIMEOUT_MILLISECONDS).click(),
    press: (...keys) =>
      driver
        .actions()
        .sendKeys(...keys.map((key) => named[key] ?? key))
        .perform(),
    drag: ([from, to]) => driver.actions().move(from).press().move(to).release().perform(),
    close: () => driver.quit(),
  };
}

export const VISITORS = { Firefox: inFirefox, WebKit: inWebKit };
