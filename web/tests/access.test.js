// Languages, phones, the keyboard and print.

import assert from "node:assert/strict";
import axe from "axe-core";
import { button, example, field, PHONE, pageTest, settled, sheetsOf, texts } from "./browser.js";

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

pageTest("the phone's bar shows every answer whole", { ...PHONE, locale: "ru-RU" }, async (page) => {
  await field(page, "Цель").fill("129000");
  await settled(page);
  const items = page.locator(".brief .items > span");
  await items.nth(2).waitFor();
  const isWhole = (it) => it.scrollWidth <= it.clientWidth && it.parentNode.scrollHeight <= it.parentNode.clientHeight;
  for (const item of await items.all()) assert.ok(await item.evaluate(isWhole));
});

/** Presses a button that prints, and gives the text of each A4 sheet. */
async function printed(page, name) {
  await page.evaluate(() => Object.assign(window, { print: () => {} }).name);
  await button(page, name).click();
  return sheetsOf(page);
}

for (const [locale, names, pattern] of [
  ["en-GB", ["Print", "Print without answers"], /77.*21.*Answers.*31, 34.*Petya wins in k moves.*W1/s],
  ["ru-RU", ["Печать", "Печать без ответов"], /77.*21.*Ответы.*31, 34.*Петя выигрывает за k ходов.*В1/s],
]) {
  pageTest(`the task of 2021 prints on one sheet in ${locale}`, { locale, rules: example("exam") }, async (page) => {
    await settled(page);
    await page.locator(".statement").waitFor({ state: "attached" });
    const [whole, task] = [await printed(page, names[0]), await printed(page, names[1])];
    assert.deepEqual([whole.length, task.length], [1, 1]);
    assert.match(whole[0], pattern);
    assert.doesNotMatch(whole[0], /start:|min S|Time|Время|JSON/);
    assert.ok(task[0].includes("77") && !task[0].includes("34"));
  });
}
