import { expect } from "@playwright/test";
import { open, test } from "./support";

test("a misère position shows its genus and its form, and a normal one does not", async ({
  page,
}) => {
  await open(page, { position: "misere kayles 5" });
  await expect(page.locator("#genus")).toHaveText("4^146, wild");
  await expect(page.locator("#form")).toHaveText("*(2_2 3 2 1)");
  await page.getByLabel("Misère: the last move loses").uncheck();
  await expect(page.locator("#nimber")).toHaveText("4");
  await expect(page.locator("#genus")).toHaveCount(0);
});

test("huge misère heaps are solved by the quotient", async ({ page }) => {
  await open(page, { position: "misere kayles 30 40 1e18" });
  await expect(page.locator("#method")).toContainText("quotient of order 40");
  await expect(page.locator(".steps")).toContainText("The product is");
});

test("Explore shows a quotient, and says how far it is proved", async ({ page }) => {
  await open(page, { view: "explore", game: "kayles", misere: "1" });
  await expect(page.locator("#quotient")).toContainText("order 40");
  await expect(page.locator("#quotient")).toContainText("period 12 from heap 71");
  await page.locator("#game").fill("dawson-kayles");
  await expect(page.locator("#quotient")).toContainText("Proved for heaps up to 33");
});
