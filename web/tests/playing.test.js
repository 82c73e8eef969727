// A game against the solver is not lost or misplayed.

import assert from "node:assert/strict";
import { button, example, idle, pageTest, press, settled, texts } from "./browser.js";

const positions = (page) => texts(page, ".history b");

pageTest("a game outlasts the language switch, a reload and a space in the rules", {}, async (page) => {
  await page.locator(".cell").first().click();
  await press(page, button(page, "As Petya, first"));
  await press(page, page.locator(".moves button").first());
  const played = await positions(page);
  assert.equal(played.length, 3);
  const typeSpace = async () => {
    await page.locator(".cm-line").nth(1).click();
    await page.keyboard.type(" ");
  };
  for (const disturb of [() => button(page, "Русский").click(), () => page.reload(), typeSpace]) {
    await disturb();
    await settled(page);
    await idle(page);
    assert.deepEqual(await positions(page), played);
  }
  await press(page, page.locator(".moves button").first());
  assert.deepEqual((await positions(page)).slice(0, -2), played);
});

pageTest("a double click makes one move", { rules: "start: 30\nmoves: -1, -2" }, async (page) => {
  await press(page, button(page, "As Petya, first"));
  await button(page, "-1 → 29").hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await idle(page);
  }
  assert.deepEqual(await positions(page), ["30", "29", "27"]);
});

/** Workers are not given requests of this kind until `window.held` is changed, as if they were slow to answer. */
function holdRequests(kind) {
  const post = Worker.prototype.postMessage;
  window.held = kind;
  Worker.prototype.postMessage = function (message) {
    if (message.request?.kind !== window.held) post.call(this, message);
  };
}

pageTest("a game begins while the tree is being made", { rules: example("exam") }, async (page) => {
  await page.evaluate(holdRequests, "explain");
  await button(page, "31 W2").click();
  await press(page, button(page, "As Petya, first"));
  assert.deepEqual([await positions(page), await page.locator(".tree").count()], [["(7, 31)"], 0]);
});

pageTest("Stop while the solver thinks keeps the game", { rules: "start: 30\nmoves: -1, -2" }, async (page) => {
  await press(page, button(page, "As Petya, first"));
  await press(page, button(page, "-1 → 29"));
  await page.evaluate(holdRequests, "move");
  await button(page, "-1 → 26").click();
  await press(page, button(page, "Stop"));
  assert.deepEqual(await positions(page), ["30", "29", "27"]);
  await page.evaluate(() => Object.assign(window, { held: "nothing" }).held);
  await press(page, button(page, "-2 → 25"));
  assert.deepEqual(await positions(page), ["30", "29", "27", "25", "24"]);
});
