import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import {
  ANSWERS_2021,
  answers,
  button,
  downloaded,
  editorText,
  example,
  PAGE,
  pageTest,
  settled,
  texts,
  type,
} from "./browser.js";

test("the page is under 4 MB", () => assert.ok(statSync(new URL(PAGE)).size < 4_000_000));

pageTest("the editor solves as one types", {}, async (page) => {
  await type(page, "start: 3\nmoves: -1, -2");
  await settled(page);
  assert.match((await texts(page, ".winners"))[0], /^Vanya wins/);
  await page.keyboard.type(", -3");
  await settled(page);
  assert.match((await texts(page, ".winners"))[0], /^Petya wins/);

  await type(page, example("exam"));
  assert.deepEqual(await answers(page), ANSWERS_2021);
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

pageTest("an example follows the page's language", { locale: "ru-RU" }, async (page) => {
  await page.getByLabel("Примеры…").selectOption("nim");
  await page.locator(".cm-line").getByText("Ним: из одной кучи").waitFor();
  await button(page, "English").click();
  assert.equal(await editorText(page), example("nim"));
});

pageTest("Nim's first card has the XOR and the winning moves", { rules: example("nim") }, async (page) => {
  await settled(page);
  assert.match((await texts(page, ".answers"))[0], /3 XOR 5 XOR 7 = 1.*\(2, 5, 7\)/);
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
  await page.getByText("Starts settled so far: 0 of 1.").waitFor();
  await button(page, "Русский").click();
  await button(page, "Стоп").click();
  await settled(page);
  assert.match((await texts(page, ".answers"))[0], /неизвестно.*Остановлено/);
  assert.ok(await page.locator(".answers:focus").isVisible());
  await type(page, example("exam"));
  assert.deepEqual(await answers(page), ANSWERS_2021);
});

pageTest("typing drops the work on the old rules", { rules: ENDLESS }, async (page) => {
  await button(page, "Stop").waitFor();
  await type(page, example("exam"));
  assert.deepEqual(await answers(page), ANSWERS_2021);
});

const HOPELESS = `${example("prohibitions").replace("= 32", "= 201")}ask lost: all S where Vanya wins\n`;

/** The workers' clock runs so fast that no run with a time limit gets far, however quick the machine. */
function hurryWorkers() {
  const Plain = Blob;
  const hurry = "const now = performance.now.bind(performance); performance.now = () => 20 * now();";
  window.Blob = class extends Plain {
    constructor(parts, options) {
      super(options?.type === "text/javascript" ? [hurry, ...parts] : parts, options);
    }
  };
}

pageTest("Stop keeps all that is settled, as a table to open and to save", { rules: HOPELESS }, async (page) => {
  const count = page.locator(".bar .count");
  await count.getByText(/^[1-9]\d* of 201$/).waitFor();
  const seen = Number.parseInt(await count.textContent(), 10);
  await button(page, "Stop").click();
  await settled(page);
  const marks = await texts(page, ".cell .mark");
  const known = marks.filter((mark) => mark !== "?").length;
  assert.ok(marks.length === 201 && known >= seen && known < 201, `${known} of ${marks.length}, after ${seen}`);
  assert.match((await texts(page, ".answers"))[0], new RegExp(`(Petya|Vanya) wins [1-9].*so far: ${known} of 201`));
  assert.equal((await downloaded(page, "Download table.csv")).text.match(/Petya,|Vanya,/g).length, known);
  const { starts } = JSON.parse((await downloaded(page, "Download answers.json")).text);
  assert.equal(starts.filter(({ winner }) => winner !== "unknown").length, known);

  await page.locator(".cell", { hasText: /[WL]/ }).first().click();
  await page.locator(".strategy .conclusion").getByText("wins from").waitFor();
  await button(page, "Go on solving").click();
  await button(page, "Stop").waitFor();
  assert.ok(Number.parseInt(await count.textContent(), 10) >= known);
});

// Each N is a game of its own, and the last is never settled.
const EVER_HARDER =
  "start: 1 for N in 1..3000\nmoves: +1, +2\nwin: heap = N * 40 and N < 3000 or heap = N * 40 + 1 and N < 3000 # intended";

pageTest("Stop keeps what a long run has settled after its first seconds", { rules: "start: 1" }, async (page) => {
  await page.addInitScript(hurryWorkers);
  await page.reload();
  await type(page, EVER_HARDER);
  const count = page.locator(".bar .count");
  const first = await count.textContent();
  await count.filter({ hasNotText: first }).waitFor();
  await button(page, "Stop").click();
  await settled(page);
  const [, kept] = /so far: (\d+) of/.exec((await texts(page, ".answers"))[0]);
  assert.ok(Number(kept) > Number.parseInt(first, 10), `${kept} after ${first}`);
});
