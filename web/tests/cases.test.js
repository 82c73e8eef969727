// The page gives what the command line gives, and what the cases expect.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { downloaded, pageTest, ROOT, settled } from "./browser.js";

const CASES = new URL("tests/cases/", ROOT);
const COMMAND = fileURLToPath(new URL("target/debug/lastmove", ROOT));

const winnersOf = (result) => result.starts.map((start) => start.winner);

pageTest("the exam cases and the core ones agree with the command line", {}, async (page) => {
  const names = readdirSync(CASES).filter((name) => /^(exam|core|typed)-.*\.game$/.test(name));
  assert.ok(names.length > 60);
  for (const name of names) {
    const path = fileURLToPath(new URL(name, CASES));
    await page
      .locator('input[type="file"]')
      .setInputFiles({ name: "empty.game", mimeType: "text/plain", buffer: Buffer.from("\n") });
    await page.getByText("Write the rules, fill in").waitFor();
    await page.locator('input[type="file"]').setInputFiles(path);
    await page.locator(".answer, .winners p").first().waitFor();
    await settled(page);
    const found = JSON.parse((await downloaded(page, "Download answers.json")).text);
    const printed = JSON.parse(execFileSync(COMMAND, ["solve", path, "--json"], { maxBuffer: 1 << 30, stdio: "pipe" }));
    const expected = JSON.parse(readFileSync(path.replace(/game$/, "json"), "utf8"));

    assert.deepEqual(found.answers, printed.answers, name);
    assert.equal(await page.locator(".answer").count(), Object.keys(printed.answers).length, name);
    for (const [label, values] of Object.entries(expected.answers ?? {}))
      assert.deepEqual(found.answers[label], values, name);
    if (expected.winners) {
      assert.deepEqual(winnersOf(found), winnersOf(printed), name);
      assert.deepEqual(winnersOf(found), expected.winners, name);
    }
  }
});
