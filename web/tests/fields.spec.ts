// Rules over lists and strings, and the move that wins at once.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { native, open, plies, test } from "./support";

const row = `row(s: str) -> row(s[:i] + "x" + s[i+1:]) for i in 0..len(s)-1 if s[i] == "."
row(s: str) -> win if "xx." in s or "x.x" in s or ".xx" in s`;
const front = "front(a: list) -> front([a[0]-k] + a[1:]) if a for k in 1..a[0]";

test("each example of rules is solved and drawn", async ({ page }) => {
  await open(page);
  await page.getByText("Rules of your own").click();
  for (const [index, shape] of ["stone", "letter", "letter"].entries()) {
    await page.getByLabel("Examples").selectOption(String(index));
    const position = await page.locator("#position").inputValue();
    await expect(page.locator(".board figcaption").first()).toHaveText(position.split(" + ")[0]);
    await expect(page.locator(`.spot.${shape}`).first()).toBeVisible();
    await expect(page.locator("#nimber")).toHaveText(/^\d+$/);
  }
});

test("a part with win has no nimber, in either language", async ({ page }) => {
  await open(page, { rules: row, position: "row <b>xx. + nim 2" });
  await expect(page.locator("#nimber")).toHaveText("none; a move wins at once");
  await expect(page.locator(".spot.letter")).toHaveText([..."<b>xx."]);
  await page.locator(".moves a", { hasText: "win" }).click();
  await expect(page.locator("#answer")).toHaveAttribute("data-outcome", "loss");
  await open(page, { rules: row, position: "row xx.", lang: "zh" });
  await expect(page.locator("#nimber")).toHaveText("无；有一步可直接获胜");
});

test("win ends a match, which a reload keeps", async ({ page }) => {
  await open(page, { view: "play", rules: row, position: "row x.... + nim 3" });
  await page.locator(".choices button", { hasText: "→ row x.x.." }).click();
  await expect(page.locator("#status")).toContainText("grundy wins");
  await page.reload();
  await plies(page, 2);
  await expect(page.locator(".record li").first()).toContainText("→ win");
});

test("a list is played from its listed moves", async ({ page }) => {
  await open(page, { view: "play", rules: front, position: "front 2 5" });
  await expect(page.locator(".spot.stone")).toHaveCount(7);
  await page.getByRole("button", { name: "Hint" }).click();
  await expect(page.locator("#hint")).toContainText("front 2 5 → front 0 5");
  await page.locator(".choices button", { hasText: "→ front 0 5" }).click();
  await expect(page.locator("#status")).toContainText("You win!");
});

test("a table over strings lists its positions", async ({ page }) => {
  await open(page, { view: "explore", rules: row });
  await expect(page.locator("#alphabet")).toHaveAttribute("placeholder", ".x");
  await expect(page.locator(".cells th").first()).toHaveText("empty");
  await page.locator("#length").fill("3");
  await page.locator("#where").fill('s[0] == "x"');
  await expect(page.locator(".cells th")).toHaveText(["x..", "x.x", "xx.", "xxx"]);
  await expect(page.locator(".cells td")).toHaveText(["0", "!", "!", "0"]);
  await page.locator("#formula").fill('s.count("x") != 2');
  await expect(page.locator("#checked")).toContainText("It holds for all 4 positions");
  await page.reload();
  await page.locator(".cells a").nth(1).click();
  await expect(page.locator("#position")).toHaveValue("row x.x");
});

test("a table over lists is saved whole, and a bad filter is marked", async ({ page }) => {
  await open(page, { view: "explore", rules: front, length: "1..4", from: "1", to: "4" });
  await expect(page.locator(".cells td")).toHaveCount(200);
  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download CSV" }).click();
  expect(readFileSync(await (await saved).path(), "utf8")).toBe(
    native(["table", "--rule", front, ..."--length 1..4 --from 1 --to 4 --format csv".split(" ")]),
  );
  await page.locator("#where").fill("sum(b) > 2");
  await expect(page.locator(".where mark")).toHaveText("b");
  await page.locator("#where").fill("");
  await page.locator("#length").fill("1..");
  await expect(page.locator("#length-error")).toContainText("both of its ends");
});
