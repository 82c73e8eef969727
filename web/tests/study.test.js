import assert from "node:assert/strict";
import { button, downloaded, example, pageTest, settled, texts } from "./browser.js";

const idle = (page) => page.locator('.game[aria-busy="false"]').waitFor();

async function press(page, target) {
  await target.click();
  await idle(page);
}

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
  await settled(page);
  assert.equal((await texts(page, ".nim .mark")).slice(0, 9).join(""), "012301230");
  await page.waitForFunction(() => document.querySelector(".nim img").naturalWidth > 0);
  assert.match((await downloaded(page, "Download nim-values.csv")).text, /^heap,grundy\n0,0\n1,1\n/);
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
  assert.match((await downloaded(page, "Download table.csv")).text, /\n31,7,31,Petya,2,W2\r?\n/);
  assert.match(
    (await downloaded(page, "Download strategy.csv")).text,
    /\n0,1,"\(7, 31\)",Petya,\*2,"\(14, 31\)",\r?\n/,
  );
  for (const [file, words] of [
    ["table.svg", "W2"],
    ["strategy.svg", "(14, 31)"],
  ]) {
    const { name, text } = await downloaded(page, `Download ${file}`);
    const read = (svg) =>
      new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("svg:not(:has(parsererror))").textContent;
    assert.equal(name, file);
    assert.ok((await page.evaluate(read, text)).includes(words));
  }
});

pageTest("a board is played by clicking its cells, and has its value", { rules: example("domineering") }, async (page) => {
  await page.locator(".strategy .diagram").first().waitFor();
  await page.locator(".values").getByText("outcome").waitFor();
  await press(page, button(page, "As Left, first"));
  await button(page, "b1: .").click();
  assert.equal(await page.locator(".game .diagram button:enabled").count(), 2);
  await press(page, button(page, "b2: ."));
  await button(page, "b2: #").waitFor();
  assert.match((await texts(page, ".history .node"))[1], /^Left b1 b2/);
  assert.equal(await page.locator(".game .changed").count(), 2);
});
