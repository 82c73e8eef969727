// The page's main path, opened from disk in the two engines that the other tests leave out.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { test } from "node:test";
import { By, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { example, link } from "./files.js";

const PATIENCE = 300_000;
const ENGINES = [
  { name: "Firefox", driver: "geckodriver", capabilities: { "moz:firefoxOptions": { args: ["-headless"] } } },
  { name: "WebKit", driver: "WebKitWebDriver", capabilities: {} },
];

/** Waits until the elements' texts, with `|` between them, match the pattern. */
async function shows(browser, selector, pattern) {
  const script = "return [...document.querySelectorAll(arguments[0])].map((it) => it.textContent).join('|')";
  const text = () => browser.executeScript(script, selector);
  await browser.wait(async () => pattern.test(await text()), PATIENCE).catch(() => {});
  assert.match(await text(), pattern);
}

for (const { name, driver, capabilities } of ENGINES) {
  test(`${name} solves a game from disk, and shows a strategy`, async () => {
    const port = await findFreePort("127.0.0.1");
    const address = `http://127.0.0.1:${port}`;
    const server = spawn(driver, ["--host=127.0.0.1", `--port=${port}`], { stdio: "ignore" });
    let browser;
    try {
      await waitForServer(address, PATIENCE);
      browser = WebDriver.createSession(new Executor(new HttpClient(address)), capabilities);
      await browser.get(link(example("exam")));
      await shows(browser, ".answer .value", /^18\|31, 34\|30$/);
      await shows(browser, ".cell", /^([^|]*\|){68}[^|]*$/);
      await browser.executeScript("arguments[0].click()", (await browser.findElements(By.css(".cell")))[30]);
      await shows(browser, ".conclusion", /\(7, 31\)/);
    } finally {
      await browser?.quit().catch(() => {});
      server.kill();
    }
  });
}
