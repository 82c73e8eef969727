// Opens the built page from disk in headless Chromium. Any request to a network, or error in the page, fails a test.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { extractText } from "unpdf";
import { link, PAGE } from "./files.js";

export * from "./files.js";

/** Published for the demonstration papers of 2021, which is the example `exam`, and 2022, which the form begins with. */
export const ANSWERS_2021 = ["18", "31, 34", "30"];
export const ANSWERS_2022 = ["14", "7, 13", "12"];
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());

/** A test in a fresh profile. `rules` come by a link; the other options are the browser context's. */
export function pageTest(name, { rules, ...options }, body) {
  test(name, async () => {
    const context = await browser.newContext({ locale: "en-GB", viewport: { width: 1280, height: 900 }, ...options });
    context.setDefaultTimeout(60_000);
    const faults = [];
    context.on("request", (request) => {
      if (!/^(blob|data):/.test(request.url()) && !request.url().startsWith(PAGE)) faults.push(request.url());
    });
    context.on("weberror", (error) => faults.push(String(error.error())));
    // A request that the page's own policy blocks shows only here.
    context.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    try {
      const page = await context.newPage();
      await page.goto(rules === undefined ? PAGE : link(rules));
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const texts = (page, selector) => page.locator(selector).allTextContents();
export const editorText = async (page) => (await texts(page, ".cm-line")).join("\n");

export async function type(page, rules) {
  await page.locator(".cm-content").fill(rules);
  await page.waitForFunction((text) => JSON.parse(sessionStorage["lastmove.draft"]).rules === text, rules);
}

/** Waits until the results are those of the rules in the editor. */
export const settled = (page) => page.locator('.results[aria-busy="false"]').waitFor();

export async function answers(page) {
  await settled(page);
  return texts(page, ".answer .value");
}

export const field = (page, name) => page.getByRole("textbox", { name, exact: true });

export const idle = (page) => page.locator('.game[aria-busy="false"]').waitFor();

/** Clicks a button of the game, and waits for the solver's answer. */
export async function press(page, target) {
  await target.click();
  await idle(page);
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

/** The text of each sheet, when the page is printed on A4. */
export async function sheetsOf(page) {
  const { text } = await extractText(new Uint8Array(await page.pdf({ format: "A4" })));
  return text;
}
