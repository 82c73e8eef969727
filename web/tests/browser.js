// Opens the built page from disk in headless Chromium. Any request to a network, or error in the page, fails a test.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

export const ROOT = new URL("../../", import.meta.url);
export const PAGE = new URL("web/dist/lastmove.html", ROOT).href;
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());

export const example = (name) => readFileSync(new URL(`examples/${name}.game`, ROOT), "utf8");
export const link = (rules) => `${PAGE}#rules=${encodeURIComponent(rules)}`;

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
  await page.waitForFunction((text) => document.querySelector(".printed").textContent === text, rules);
}

/** Waits until the results are those of the rules in the editor. */
export const settled = (page) => page.locator('.results[aria-busy="false"]').waitFor();

export async function answers(page) {
  await settled(page);
  return texts(page, ".answer .value");
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}
