// Setting a test, and practice. The expected answers come from the plain search below.

import assert from "node:assert/strict";
import { button, downloaded, example, field, pageTest, settled, sheetsOf, texts, type } from "./browser.js";

/** The answers to the task of 2021, with the first heap and the goal given. */
function plainAnswers(first, goal) {
  const after = ([a, b]) => [
    [a + 1, b],
    [a, b + 1],
    [2 * a, b],
    [a, 2 * b],
  ];
  const isOver = ([a, b]) => a + b >= goal;
  const wins = (at, moves) => moves > 0 && !isOver(at) && after(at).some((to) => isOver(to) || loses(to, moves - 1));
  const loses = (at, moves) => after(at).every((to) => wins(to, moves));
  const all = (holds) => Array.from({ length: goal - first - 1 }, (_, s) => s + 1).filter((s) => holds([first, s]));
  return [
    all((at) => after(at).some((to) => wins(to, 1))).slice(0, 1),
    all((at) => wins(at, 2) && !wins(at, 1)),
    all((at) => loses(at, 2) && !loses(at, 1)).slice(0, 1),
  ];
}

async function unfold(page) {
  await settled(page);
  await page.locator(".variants > summary").click();
}

pageTest("a test of 30 variants has the right key, and a sheet for each", { rules: example("exam") }, async (page) => {
  await unfold(page);
  await button(page, "Make the variants").click();
  await page.getByText("Variants made: 30.").waitFor();
  const rows = page.frameLocator(".test iframe").locator("tr:has(td)");
  await rows.nth(29).waitFor();
  const key = await rows.evaluateAll((all) => all.map((row) => [...row.cells].slice(1).map((it) => it.textContent)));
  for (const [goal, first, ...answers] of key) {
    assert.deepEqual(
      answers,
      plainAnswers(Number(first), Number(goal)).map((numbers) => numbers.join(", ")),
    );
  }
  assert.equal(new Set(key.map((row) => `${row.slice(2)}`)).size, 30);

  const countQuestions = (xml) => new DOMParser().parseFromString(xml, "text/xml").querySelectorAll("answer").length;
  assert.ok((await page.evaluate(countQuestions, (await downloaded(page, "Download Moodle XML")).text)) >= 90);
  const { name, text } = await downloaded(page, "Download HTML");
  assert.match(name, /77_variants\.html$/);
  const paper = await page.context().newPage();
  await paper.setContent(text);
  const sheets = await sheetsOf(paper);
  assert.equal(sheets.length, 31);
  assert.match(sheets[29], /^Variant 30/);
});

pageTest("too narrow a range, a faulty one and rules with no constant are explained", {}, async (page) => {
  await unfold(page);
  await field(page, "Goal to").fill("35");
  await button(page, "Make the variants").click();
  await page.locator(".test .notice").waitFor();
  await field(page, "Goal to").fill("3,5");
  assert.ok(await button(page, "Make the variants").isDisabled());
  await type(page, example("squares"));
  await page.getByText("To vary a number, name it").waitFor();
});

pageTest(
  "a pupil gets a fresh task, has his answers checked and sees the strategy",
  { rules: example("exam") },
  async (page) => {
    await unfold(page);
    for (const [name, number] of [
      ["Goal", "101"],
      ["First heap", "9"],
    ]) {
      for (const end of ["from", "to"]) await field(page, `${name} ${end}`).fill(number);
    }
    await button(page, "Give me a fresh task").click();
    await page.locator(".practice").getByText("101").first().waitFor();
    const [slip, second, third] = plainAnswers(9, 101);
    for (const [label, typed] of [
      ["19", slip[0]],
      ["20", second.toReversed().join(" ")],
      ["21", third[0] + 1],
    ]) {
      await field(page, `Your answer to ${label}`).fill(`${typed}`);
      await page.keyboard.press("Enter");
    }
    await button(page, "Русский").click();
    await settled(page);
    assert.deepEqual(
      (await texts(page, ".verdict")).map((it) => it.split(".")[0]),
      ["Верно", "Верно", "Неверно"],
    );
    assert.equal(await page.locator(".practice svg:visible").count(), 0);
    await page.getByText("Решение", { exact: true }).last().click();
    await page.locator(".practice svg:visible").getByText(`(9, ${third[0]})`, { exact: true }).waitFor();
  },
);

pageTest("the rules' own words stay text in a statement", {}, async (page) => {
  await type(
    page,
    "let N = 9\nstart: 1 <= S < N\nmoves: +1, *2\nwin: heap >= N\nask <u>u</u>: min S where Petya wins in 1",
  );
  await unfold(page);
  await button(page, "Give me a fresh task").click();
  await page.locator(".practice h3").getByText("<u>u</u>").waitFor();
  assert.equal(await page.locator("main u").count(), 0);
});
