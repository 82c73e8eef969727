import assert from "node:assert/strict";
import { button, example, field, pageTest, settled } from "./browser.js";

pageTest("the formula card proves a rule and judges a guess", { rules: example("empty-and-divide") }, async (page) => {
  await settled(page);
  const card = page.locator(".formula");
  const says = (text) => card.getByRole("status").getByText(text).waitFor();
  await card.getByText("Formula", { exact: true }).click();
  await says(/a % 2 = 1 and b % 2 = 1\s+Proved for all sizes/);
  assert.match(await card.locator("details pre").first().textContent(), /def loses\(a, b\)/);
  for (const [claim, verdict] of [
    ["total % 2 = 0", "(2, 2)"],
    ["c = 0", "unknown name"],
  ]) {
    await field(page, "Your guess at when the player to move loses").fill(claim);
    await button(page, "Check it").click();
    await says(verdict);
  }
});
