import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { answers, button, editorText, example, PAGE, pageTest, settled, texts, type } from "./browser.js";

const EXAM_ANSWERS = ["18", "31, 34", "30"];

test("the page is at most 3 MB", () => assert.ok(statSync(new URL(PAGE)).size <= 3_000_000));

pageTest("the form answers exam tasks, offline", { offline: true }, async (page) => {
  await page.getByLabel("Heaps").selectOption("one");
  await page.getByLabel("Goal").fill("29");
  await page.getByLabel("Question 19: condition").selectOption("second1");
  // Published for the demonstration paper of 2022.
  assert.deepEqual(await answers(page), ["14", "7, 13", "12"]);

  await page.getByLabel("Heaps").selectOption("two");
  await page.getByLabel("First heap").fill("7");
  await page.getByLabel("Moves", { exact: true }).fill("+1 x2");
  await page.getByLabel("Goal").fill("77");
  await page.getByLabel("Question 19: condition").selectOption("slip");
  assert.deepEqual(await answers(page), EXAM_ANSWERS);
  assert.match(await editorText(page), /^start: 7, S for S in 1\.\.69\n/);
});

pageTest("the form's Russian rules mean what its English ones do", { locale: "ru-RU" }, async (page) => {
  assert.deepEqual(await answers(page), EXAM_ANSWERS);
  await page.getByLabel("Кучи").selectOption("one");
  await page.getByLabel("Ходы", { exact: true }).fill("-1, -2");
  await page.getByLabel("Победа, когда в куче").selectOption("<=");
  await page.getByLabel("Цель").fill("10");
  await page.getByLabel("Вопрос 19: что найти").selectOption("max");
  await page.getByLabel("Вопрос 20: что найти").selectOption("twoMin");
  await page.getByLabel("Вопрос 21: что найти").selectOption("count");
  // 11 and 12 win at once, 13 loses, 14 and 15 win in two, and 16 loses in two.
  assert.deepEqual(await answers(page), ["14", "14, 15", "1"]);
  await button(page, "English").click();
  assert.deepEqual(await answers(page), ["14", "14, 15", "1"]);
  assert.match(await editorText(page), /^start: S for S in 11\.\.\n/);
});

pageTest("the editor solves as one types", {}, async (page) => {
  await type(page, "start: 3\nmoves: -1, -2");
  await settled(page);
  assert.match((await texts(page, ".winners"))[0], /^Vanya wins/);
  await page.keyboard.type(", -3");
  await settled(page);
  assert.match((await texts(page, ".winners"))[0], /^Petya wins/);

  await type(page, example("exam"));
  assert.deepEqual(await answers(page), EXAM_ANSWERS);
  assert.deepEqual(await texts(page, ".token-statement"), ["start", "moves", "win", "ask", "ask", "ask"]);
  assert.match((await texts(page, ".restated"))[0], /77/);
  assert.equal(await page.locator(".cell").count(), 69);
  // The goal ties the heaps together, so nim values would mislead.
  assert.equal(await page.locator(".nim").count(), 0);
});

pageTest("every example in the menu is solved", {}, async (page) => {
  await page.locator('option[value="exam"]').waitFor({ state: "attached" });
  const names = await page.locator(".rules option:enabled").evaluateAll((all) => all.map((it) => it.value));
  assert.ok(names.includes("prohibitions"));
  for (const name of names) {
    await page.getByLabel("Examples…").selectOption(name);
    await settled(page);
    assert.deepEqual(await texts(page, ".notice"), [], name);
    assert.ok((await page.locator(".answer, .winners p").count()) > 0, name);
  }
});

pageTest("an error is marked in place, and no old answer stays", {}, async (page) => {
  await settled(page);
  await type(page, "# 🙂\nstart: 5\nmoves: -1\nask 🙂: count where Petya wins and totl > 2");
  await settled(page);
  assert.equal((await texts(page, ".cm-lintRange-error")).join(""), "totl");
  assert.match((await texts(page, ".rules .error"))[0], /^Error in line 4: .*total/);
  assert.equal(await page.locator(".answer, .cell").count(), 0);

  await type(page, "start: 5\nmoves: -1");
  await settled(page);
  assert.equal(await page.locator(".cm-lintRange-error, .error").count(), 0);
});

pageTest("rules that are nested very deeply get an error", {}, async (page) => {
  await type(page, `start: ${"(".repeat(5000)}1${")".repeat(5000)}\nmoves: -1`);
  await settled(page);
  assert.match((await texts(page, ".rules .error"))[0], /^Error in line 1/);
});

const ENDLESS =
  "start: 1, 1\nmoves: +k for k in 1..3000 if isprime(k * k + heap)\nwin: total < 0 or digitsum(total) = 500";

pageTest("Stop ends an endless game, and the page works on", { rules: ENDLESS }, async (page) => {
  await page.getByRole("progressbar").waitFor();
  await page.getByText("the first seconds settled").waitFor();
  await button(page, "Русский").click();
  await button(page, "Стоп").click();
  await settled(page);
  assert.match((await texts(page, ".answers"))[0], /неизвестно.*Остановлено/);
  await type(page, example("exam"));
  assert.deepEqual(await answers(page), EXAM_ANSWERS);
});

pageTest("typing drops the work on the old rules", { rules: ENDLESS }, async (page) => {
  await button(page, "Stop").waitFor();
  await type(page, example("exam"));
  assert.deepEqual(await answers(page), EXAM_ANSWERS);
});

pageTest("Stop keeps what is settled", { rules: example("prohibitions").replace("= 32", "= 101") }, async (page) => {
  await page.getByText("the first seconds settled").waitFor();
  await button(page, "Stop").click();
  await settled(page);
  const winners = (await texts(page, ".winners"))[0];
  assert.match(winners, /(Petya|Vanya) wins [1-9]/);
  assert.match(winners, /unknown/i);
});
