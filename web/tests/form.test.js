import assert from "node:assert/strict";
import {
  ANSWERS_2021,
  ANSWERS_2022,
  answers,
  button,
  editorText,
  example,
  field,
  link,
  pageTest,
  settled,
  texts,
} from "./browser.js";

async function fillTaskOf2021(page) {
  await page.getByLabel("Heaps", { exact: true }).selectOption("two");
  await field(page, "Goal").fill("77");
  await page.getByLabel("Question 19: condition").selectOption("slip");
}

pageTest("the form answers exam tasks, offline", { offline: true }, async (page) => {
  assert.deepEqual(await answers(page), ANSWERS_2022);
  await fillTaskOf2021(page);
  await field(page, "Moves").fill("+1 x2");
  assert.deepEqual(await answers(page), ANSWERS_2021);
  assert.match(await editorText(page), /^start: 7, S for S in 1\.\.69\n/);
  assert.match(
    (await texts(page, ".answer"))[0],
    /the least S where Vanya wins with his first move after a bad first move/,
  );
});

pageTest("the form's Russian rules mean what its English ones do", { locale: "ru-RU" }, async (page) => {
  await field(page, "Ходы").fill("-1, -2");
  await page.getByLabel("Победа, когда в куче").selectOption("<=");
  await field(page, "Цель").fill("10");
  await page.getByLabel("Вопрос 19: условие").selectOption("slip");
  await page.getByLabel("Вопрос 19: что найти").selectOption("max");
  await page.getByLabel("Вопрос 20: что найти").selectOption("twoMin");
  await page.getByLabel("Вопрос 21: что найти").selectOption("count");
  // 11 and 12 win at once, 13 loses, 14 and 15 win in two, and 16 loses in two.
  assert.deepEqual(await answers(page), ["14", "14, 15", "1"]);
  assert.match((await texts(page, ".restated"))[0], /Вопрос 20: два наименьших значения S/);
  await button(page, "English").click();
  assert.deepEqual(await answers(page), ["14", "14, 15", "1"]);
  assert.match(await editorText(page), /^start: S for S in 11\.\.\n/);
});

pageTest("a range that cuts an answer off draws a warning, and the form can be reset", {}, async (page) => {
  await field(page, "S up to").fill("28");
  await fillTaskOf2021(page);
  assert.deepEqual(await answers(page), ["18", "none", "none"]);
  await page.getByText("With S from 1 to 69 they are 20: 31, 34; 21: 30.").waitFor();
  await button(page, "Use that range").click();
  assert.deepEqual(await answers(page), ANSWERS_2021);
  await field(page, "S from").fill("20");
  await button(page, "Reset the form").click();
  assert.deepEqual(await answers(page), ANSWERS_2022);
  assert.equal(await field(page, "S from").inputValue(), "");
  assert.equal(await page.locator(".exam:focus").count(), 1);
});

pageTest("a mistake is marked in its field, and nothing is solved", {}, async (page) => {
  await fillTaskOf2021(page);
  for (const [name, wrong, advice] of [
    ["Moves", "+1*2", "comma"],
    ["Moves", "+1, *2+3", "comma"],
    ["Moves", "+1, /4", "//4"],
    ["Moves", "", "list the moves"],
    ["First heap", "7,5", "whole number"],
    ["Goal", "7 7", "whole number"],
    ["Goal", "5", "before the first move"],
    ["S from", "70", "empty"],
    ["S up to", "S", "whole number"],
  ]) {
    const right = await field(page, name).inputValue();
    await field(page, name).fill(wrong);
    assert.deepEqual(await answers(page), [], wrong);
    assert.deepEqual(await page.locator('[aria-invalid="true"]').evaluateAll((all) => all.map((it) => it.ariaLabel)), [
      name,
    ]);
    assert.ok((await texts(page, ".exam .error"))[0].includes(advice), wrong);
    assert.doesNotMatch((await texts(page, "main"))[0], /in line/);
    await field(page, name).fill(right);
  }
});

pageTest("numbers are read as people write them", {}, async (page) => {
  await field(page, "S up to").fill("∞");
  await field(page, "Goal").fill("29.");
  assert.deepEqual(await answers(page), ANSWERS_2022);
  await field(page, "S up to").fill("");
  for (const goal of ["1 000", "1e3", "10^3"]) {
    await field(page, "Goal").fill(goal);
    // From 500 on, doubling wins. Both moves from 499 lead there.
    assert.equal((await answers(page))[0], "499");
    assert.match(await editorText(page), /1\.\.999\n.*\nwin: heap >= 1000\n/);
  }
});

pageTest("a link fills the form", { rules: example("ege") }, async (page) => {
  assert.equal(await field(page, "Goal").inputValue(), "77");
  assert.equal(await page.getByLabel("Question 19: condition").inputValue(), "slip");
  await field(page, "First heap").fill("8");
  assert.match(await editorText(page), /^start: 8, S for S in 1\.\.68\n/);
  await page.goto(link(`${example("exam")}forbid: own last move`));
  await page.locator(".exam:not([open])").waitFor();
});

pageTest("the table of an open range lies around the answers", {}, async (page) => {
  await field(page, "Moves").fill("-3, -7, //3");
  await page.getByLabel("Win when the heap is").selectOption("<=");
  await field(page, "Goal").fill("117");
  // Dividing wins up to 353, so 354 to 356 are lost, and 357 to 363 reach them by -3 or -7.
  const [first, , last] = await answers(page);
  assert.deepEqual([first, last], ["354", "360"]);
  for (const cell of ["353 W1", "354 L1", "357 W2", "360 L2"]) await button(page, cell).waitFor();
});

for (const [locale, width] of [
  ["en-GB", 1280],
  ["ru-RU", 1280],
  ["ru-RU", 360],
]) {
  pageTest(
    `no question is cut off in ${locale} at ${width} px`,
    { locale, viewport: { width, height: 800 } },
    async (page) => {
      await settled(page);
      await page.locator(".question select").first().selectOption("twoMin");
      const overflows = (all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent);
      assert.deepEqual(await page.locator(".choice, .field span").evaluateAll(overflows), []);
    },
  );
}
