// Links, the draft and files.

import assert from "node:assert/strict";
import {
  answers,
  button,
  downloaded,
  editorText,
  example,
  link,
  PAGE,
  pageTest,
  settled,
  texts,
  type,
} from "./browser.js";

const AWKWARD = "# 100% «ёж» & a+b=c? 🙂\nстарт: S для S из 1..9\nходы: -1, -2\nвопрос (а): все S где Ваня выигрывает.";

pageTest("a link's round trip", { permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
  await type(page, AWKWARD);
  const expected = await answers(page);
  await button(page, "Copy link").click();
  await page.getByText("The link is copied.").waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(decodeURIComponent(copied), `${PAGE}#rules=${AWKWARD}`);
  await page.evaluate(() => localStorage.clear());

  const other = await page.context().newPage();
  await other.goto(copied);
  assert.deepEqual(await answers(other), expected);
  assert.deepEqual(expected, ["3, 6, 9"]);
  assert.equal(await editorText(other), AWKWARD);
});

pageTest("the draft survives a reload, also after a link", { rules: example("exam") }, async (page) => {
  await type(page, AWKWARD);
  await settled(page);
  await page.reload();
  assert.equal(await editorText(page), AWKWARD);
});

pageTest("typed rules come back after a link has replaced them", {}, async (page) => {
  await type(page, AWKWARD);
  await page.goto(link(example("exam")));
  await page.locator(".cm-line").getByText("FIPI").waitFor();
  await page.reload();
  await button(page, "Bring back the rules I typed").click();
  assert.equal(await editorText(page), AWKWARD);
});

pageTest("a damaged link or draft is survived", {}, async (page) => {
  await settled(page);
  await page.evaluate(() =>
    localStorage.setItem("lastmove.draft", '{"version":1,"rules":5,"exam":{"questions":null}}'),
  );
  await page.goto("about:blank");
  await page.goto(`${PAGE}#rules=start%3A%D1`);
  assert.match((await texts(page, "[role=alert]"))[0], /link is damaged/);
  assert.deepEqual(await answers(page), ["18", "31, 34", "30"]);
});

pageTest("a Windows-1251 file opens, and saves under its name", {}, async (page) => {
  const buffer = Buffer.from("\xf1\xf2\xe0\xf0\xf2: 4\r\n\xf5\xee\xe4\xfb: -1\r\n", "latin1");
  await page.locator('input[type="file"]').setInputFiles({ name: "task.txt", mimeType: "text/plain", buffer });
  await page.locator(".winners").getByText("Vanya wins from 4").waitFor();
  assert.deepEqual(await downloaded(page, "Save"), { name: "task.txt", text: "старт: 4\nходы: -1\n" });
});

const MARKUP = "<img src=x onerror=alert(1)><u>u</u>";

pageTest(
  "text from a link stays text",
  { rules: `${MARKUP}\nstart: 3\nmoves: -1\nask ${MARKUP}: count` },
  async (page) => {
    await settled(page);
    assert.deepEqual(await texts(page, ".title, .answer dt"), [MARKUP, MARKUP]);
    assert.equal(await page.locator("main u, main img[src=x]").count(), 0);
    assert.ok(!(await downloaded(page, "Download table.svg")).text.includes("<img"));
    await type(page, `start: 3\nmoves: -1\n${MARKUP}: 1`);
    await settled(page);
    assert.equal(await page.locator(".rules .error").count(), 1);
    assert.equal(await page.locator("main u, main img[src=x]").count(), 0);
  },
);
