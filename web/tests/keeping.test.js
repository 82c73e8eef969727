// Links, the draft and files.

import assert from "node:assert/strict";
import {
  ANSWERS_2021,
  ANSWERS_2022,
  answers,
  button,
  downloaded,
  editorText,
  example,
  field,
  link,
  PAGE,
  pageTest,
  settled,
  texts,
  type,
} from "./browser.js";

const AWKWARD = "# 100% «ёж» & a+b=c? 🙂\nстарт: S для S из 1..9\nходы: -1, -2\nвопрос (а): все S где Ваня выигрывает.";

async function bringBack(page, words) {
  const entry = page.locator(".earlier option", { hasText: words });
  await page.locator(".earlier").selectOption(await entry.getAttribute("value"));
  return editorText(page);
}

/** As in a new tab of a browser that has stored this draft. */
async function reopenWith(page, draft, address = PAGE) {
  await settled(page);
  await page.evaluate((text) => {
    sessionStorage.clear();
    localStorage.setItem("lastmove.draft", text);
  }, JSON.stringify(draft));
  await page.goto("about:blank");
  await page.goto(address);
}

pageTest("a link's round trip", { permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
  await type(page, AWKWARD);
  const expected = await answers(page);
  await button(page, "Copy link").click();
  await page.getByText("The link is copied.").waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(decodeURIComponent(copied), `${PAGE}#v=2&length=${AWKWARD.length}&rules=${AWKWARD}`);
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
  assert.equal(await bringBack(page, "-1, -2"), AWKWARD);
});

pageTest("typed rules outlast a key in one example, and then another", {}, async (page) => {
  await type(page, AWKWARD);
  await page.getByLabel("Examples…").selectOption("nim");
  await page.locator(".cm-content").press("End");
  await page.keyboard.type(" ");
  await page.getByLabel("Examples…").selectOption("kayles");
  assert.equal(await bringBack(page, "-1, -2"), AWKWARD);
});

pageTest("a task in the form outlasts a reset", {}, async (page) => {
  await field(page, "Goal").fill("65");
  await button(page, "Reset the form").click();
  await bringBack(page, "65");
  assert.equal(await field(page, "Goal").inputValue(), "65");
});

pageTest("two tabs keep their own drafts, and neither is lost with its tab", {}, async (page) => {
  const [own, others] = ["start: 111\nmoves: -1", "start: 112\nmoves: -1"];
  await type(page, own);
  const other = await page.context().newPage();
  await other.goto(PAGE);
  await type(other, others);
  await page.reload();
  assert.equal(await editorText(page), own);
  await other.close();
  assert.equal(await bringBack(page, "112"), others);
  assert.equal(await bringBack(page, "111"), own);
});

pageTest("a draft of version 1 opens, with the rules that it had put by", {}, async (page) => {
  const questions = {
    19: { pick: "min", claim: "slip" },
    20: { pick: "all", claim: "first2" },
    21: { pick: "min", claim: "second2" },
  };
  const exam = {
    hasTwoHeaps: true,
    firstHeap: "7",
    from: "",
    to: "",
    moves: "+1, *2",
    comparison: ">=",
    goal: "77",
    questions,
  };
  const rules = example("exam").replace(/^#.*\n/, "");
  await reopenWith(page, { version: 1, rules, isTyped: false, replaced: AWKWARD, exam, language: "en" });
  assert.deepEqual(await answers(page), ANSWERS_2021);
  assert.equal(await field(page, "Goal").inputValue(), "77");
  assert.equal(await bringBack(page, "-1, -2"), AWKWARD);
});

pageTest("a link that is cut anywhere opens no game", { rules: example("exam") }, async (page) => {
  await page.getByText("does not show if it was cut short").waitFor();
  await button(page, "Copy link").click();
  const whole = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.getByLabel("Examples…").selectOption("nim");
  const ends = [
    PAGE.length + 3,
    whole.indexOf("rules="),
    whole.indexOf("77") + 1,
    whole.lastIndexOf("ask"),
    whole.length - 3,
  ];
  for (const end of ends) {
    await page.goto("about:blank");
    await page.goto(whole.slice(0, end));
    await page.getByText("The link is damaged").waitFor();
    assert.equal(await editorText(page), example("nim"));
  }
});

pageTest("a damaged link or draft is survived", {}, async (page) => {
  await reopenWith(page, { version: 1, rules: 5, exam: { questions: null } }, `${PAGE}#rules=start%3A%D1`);
  assert.match((await texts(page, "[role=alert]"))[0], /link is damaged/);
  assert.deepEqual(await answers(page), ANSWERS_2022);
});

pageTest("a Windows-1251 file opens, and saves under its name", {}, async (page) => {
  const buffer = Buffer.from("\xf1\xf2\xe0\xf0\xf2: 4\r\n\xf5\xee\xe4\xfb: -1\r\n", "latin1");
  await page.locator('input[type="file"]').setInputFiles({ name: "task.txt", mimeType: "text/plain", buffer });
  await page.locator(".winners").getByText("Vanya wins from 4").waitFor();
  assert.deepEqual(await downloaded(page, "Save"), { name: "task.txt", text: "старт: 4\nходы: -1\n" });
  await page.goto(link("start: 5\nmoves: -2"));
  await page.locator(".winners").getByText("from 5").waitFor();
  assert.equal((await downloaded(page, "Save")).name, "game_5_-2.game");
});

pageTest("a file that is dropped on the editor is opened", {}, async (page) => {
  await type(page, AWKWARD);
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "dropped.game"));
    return transfer;
  }, example("nim"));
  await page.locator(".cm-content").dispatchEvent("drop", { dataTransfer });
  await page.locator(".winners").getByText("(3, 5, 7)").first().waitFor();
  assert.deepEqual(await downloaded(page, "Save"), { name: "dropped.game", text: example("nim") });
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
