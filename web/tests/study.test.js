import assert from "node:assert/strict";
import { button, downloaded, example, pageTest, press, settled, texts, type } from "./browser.js";

pageTest("a cell opens its strategy, and following the hints wins", { rules: example("exam") }, async (page) => {
  await button(page, "31 W2").click();
  await page.getByText("Petya wins from (7, 31) in 2 moves.").waitFor();
  // The one winning move, its four replies, and a win after each.
  assert.deepEqual(await texts(page, ".tree > li > ul > li > .node"), ["Petya *2 → (14, 31)"]);
  assert.equal(await page.locator(".tree .end").count(), 4);

  await press(page, button(page, "As Petya, first"));
  await page.getByLabel("Type a move").fill("+5");
  await press(page, button(page, "Move"));
  assert.match((await texts(page, ".remarks"))[0], /\+1/);
  await press(page, button(page, "+1 → (8, 31)"));
  await press(page, button(page, "Undo"));
  assert.deepEqual(await texts(page, ".position"), ["(7, 31)"]);
  for (let turn = 0; turn < 2; turn++) {
    await press(page, button(page, "Hint"));
    await press(page, button(page, (await texts(page, ".remarks"))[0].match(/[+*]\d → \(.*\)/)[0]));
  }
  assert.match((await texts(page, ".game .conclusion"))[0], /Petya wins/);
});

pageTest("prohibitions: the table, and the board to the end of a game", {}, async (page) => {
  await page.getByLabel("Examples…").selectOption("prohibitions");
  await settled(page);
  // One pairing of 1..32 wins every start for Petya.
  assert.equal((await texts(page, ".cell .mark")).map((mark) => mark[0]).join(""), "W".repeat(32));

  await page.locator(".cell").nth(9).click();
  await page.locator(".tree").first().waitFor();
  assert.ok((await page.locator(".pairs li").count()) >= 15);
  await press(page, button(page, "As Vanya, second"));
  assert.equal(await page.locator(".board .square").count(), 32);
  while ((await page.locator(".game .conclusion").count()) === 0) {
    const stood = await texts(page, ".history b");
    const now = Number(stood.at(-1));
    const reached = [now + 2, now - 2, now * 2, Math.floor(now / 2), Number(`${now}2`), Number(`2${now}`)];
    const legal = reached.filter((it) => it >= 1 && it <= 32 && !stood.includes(String(it))).map(String);
    assert.deepEqual(new Set(await texts(page, ".board .legal")), new Set(legal));
    assert.deepEqual(new Set(await texts(page, ".board .used")), new Set(stood.slice(0, -1)));
    await press(page, page.locator(".board .legal").first());
  }
  assert.match((await texts(page, ".game .conclusion"))[0], /Petya wins/);
});

pageTest("a sum shows its nim values and their plot", { rules: example("three-heaps") }, async (page) => {
  await page.locator(".strategy").getByText("3 XOR 0 XOR 1 = 2").waitFor();
  await page.locator(".nim").waitFor();
  assert.equal((await texts(page, ".nim .mark")).slice(0, 9).join(""), "012301230");
  await page.waitForFunction(() => document.querySelector(".nim img").naturalWidth > 0);
  assert.match(
    (await downloaded(page, "Download nim-values.csv")).text,
    /^heap,grundy,"Rules: .*-1, -2, -3"\n0,0,\n1,1,\n/,
  );
});

pageTest("a cell below a lone start opens that position", { rules: "start: 7\nmoves: -1, -2" }, async (page) => {
  await button(page, "3 L1").click();
  await page.getByText("Vanya wins from 3 in 1 move.").waitFor();
});

pageTest("heaps beyond 2^53 are not rounded", { rules: "start: 9007199254740993\nmoves: -1, -2" }, async (page) => {
  await page.locator(".strategy").getByText("Vanya wins from 9007199254740993").waitFor();
  await press(page, button(page, "As Petya, first"));
  await press(page, button(page, "-1 → 9007199254740992"));
  assert.deepEqual(await texts(page, ".position"), ["9007199254740990"]);
});

pageTest("tables and trees download as SVG and CSV", { rules: example("exam") }, async (page) => {
  await button(page, "31 W2").click();
  assert.match((await downloaded(page, "Download table.csv")).text, /\n31,7,31,Petya,2,W2,\n/);
  assert.match((await downloaded(page, "Download strategy.csv")).text, /\n0,1,"\(7, 31\)",Petya,\*2,"\(14, 31\)",,\n/);
  for (const [file, words, expectedName] of [
    ["table.svg", "W2", "game_7_S_+1_x2_total_≥_77_table.svg"],
    ["strategy.svg", "(14, 31)", "game_7_S_+1_x2_total_≥_77_strategy_7_31.svg"],
  ]) {
    const { name, text } = await downloaded(page, `Download ${file}`);
    const read = (svg) =>
      new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("svg:not(:has(parsererror))").textContent;
    assert.equal(name, expectedName);
    const content = await page.evaluate(read, text);
    assert.ok(content.includes(words) && content.includes("win: total >= 77"));
  }
});

pageTest(
  "a board is played by clicking its cells, and has its value",
  { rules: example("domineering") },
  async (page) => {
    await page.locator(".strategy .diagram").first().waitFor();
    await page.locator(".values").getByText("outcome").waitFor();
    await press(page, button(page, "As Left, first"));
    await button(page, "b1: .").click();
    assert.equal(await page.locator(".game .diagram button:enabled").count(), 2);
    await press(page, button(page, "b2: ."));
    await button(page, "b2: #").waitFor();
    assert.match((await texts(page, ".history .node"))[1], /^Left b1 b2/);
    assert.equal(await page.locator(".game .changed").count(), 2);
  },
);

pageTest("a Russian download has Russian headings, and names its game", { locale: "ru-RU" }, async (page) => {
  await page.getByLabel("Примеры…").selectOption("exam");
  await button(page, "31 В2").waitFor();
  assert.equal(await button(page, "30 П2").getAttribute("title"), "(7, 30): Ваня выигрывает за 2 хода");
  const [legend, cell] = await Promise.all([".legend", ".cell"].map((it) => page.locator(it).first().boundingBox()));
  assert.ok(legend.y < cell.y);
  const { name, text } = await downloaded(page, "Скачать table.csv");
  assert.equal(name, "exam_таблица.csv");
  assert.match(text, /^\ufeffS;куча1;куча2;победитель;ходов до победы;клетка;"Правила: .*всего >= 77"\n1;7;1;/);
});

pageTest("the answer about a slip opens on the slip", { rules: example("exam") }, async (page) => {
  await button(page, "18").click();
  await page.getByText("At (7, 18), Petya can make a first move after which Vanya wins in 1 move.").waitFor();
  assert.deepEqual((await texts(page, ".tree .node")).slice(0, 2), ["(7, 18)", "Petya *2 → (7, 36)"]);
  assert.match((await texts(page, ".tree .end")).join("|"), /^Vanya \*2 → \(7, 72\) Vanya wins$/);
  await button(page, "Show best play").click();
  await page.locator(".conclusion").getByText("wins from (7, 18)").waitFor();
  await button(page, "Close").click();
  assert.match((await texts(page, ".cell:focus"))[0], /^18 /);
});

pageTest("a tree of four moves fits, and a reference leads to its branch", { rules: example("exam") }, async (page) => {
  for (const cell of ["30 L2", "29 W3"]) {
    await button(page, cell).click();
    await page
      .locator(".tree")
      .getByText(`(7, ${cell.slice(0, 2)})`)
      .first()
      .waitFor();
    assert.ok(await page.locator(".strategy figure").evaluate((it) => it.scrollWidth <= it.clientWidth), cell);
  }
  await type(page, "start: 12\nmoves: -1, -2");
  const reference = page.getByRole("button", { name: /^see \[/ }).first();
  await reference.click();
  assert.ok((await texts(page, ".node:focus"))[0].startsWith((await reference.textContent()).slice(4)));
});

pageTest("Kayles shows its period, and the user sets the range", { rules: example("kayles") }, async (page) => {
  // From Guy and Smith, "The G-values of various games".
  await page.getByText("Period 12 from heap 71").waitFor();
  await page.getByLabel("Heaps up to").fill("1 000");
  await page.getByText("The list ends at heap 299").waitFor();
  assert.match((await downloaded(page, "Download nim-values.csv")).text, /\n1000,1,\n$/);
  await type(page, "numbers: 2..5\nstart: 5\nmoves: -1");
  await page.getByText("A dash is a heap that the rules do not allow").waitFor();
  assert.equal((await texts(page, ".nim .mark")).slice(0, 8).join(""), "––0101––");
});
