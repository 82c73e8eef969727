// Languages, phones, the keyboard and print.

import assert from "node:assert/strict";
import axe from "axe-core";
import { button, example, PHONE, pageTest, settled, texts } from "./browser.js";

pageTest("the language follows the browser, and the switch is remembered", { locale: "ru-RU" }, async (page) => {
  await settled(page);
  assert.equal(await page.locator("html").getAttribute("lang"), "ru");
  assert.match((await texts(page, ".legend"))[0], /Петя выигрывает/);
  await button(page, "English").click();
  await page.reload();
  await settled(page);
  assert.match((await texts(page, ".legend"))[0], /Petya wins/);
});

pageTest("the table and the game work by keyboard", { rules: example("exam") }, async (page) => {
  await button(page, "Download table.csv").focus();
  for (const key of ["Tab", "End", "ArrowUp", "ArrowDown", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await page.getByText("Petya wins from (7, 68) in 1 move.").waitFor();
  // Out of the table, past the two downloads and Close.
  for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.locator(".moves").waitFor();
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.locator(".history .second").waitFor();
});

const GRID = "start: a, b for a in 0..30 for b in 0..30\nmoves: -1, -4";

for (const [name, rules] of [
  ["the form", undefined],
  ["a board", example("prohibitions")],
  ["a grid", GRID],
]) {
  pageTest(`${name} fits a phone and passes axe's checks`, { ...PHONE, locale: "ru-RU", rules }, async (page) => {
    await page.locator(".cell").nth(12).tap();
    await page.locator(".tree").first().waitFor();
    await button(page, "Я — Петя, хожу первым").tap();
    await page.locator(".game").waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ["violations"] }));
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
  });
}

pageTest("print has the rules and the results, and no controls", { rules: example("exam") }, async (page) => {
  await settled(page);
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator(".printed:visible").textContent(), example("exam"));
  assert.equal(await page.locator(".cell:visible").count(), 69);
  assert.equal(await page.locator(":is(button:not(.cell), select, input):visible").count(), 0);
});
