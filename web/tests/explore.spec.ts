import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { native, open, test } from "./support";

test("a rule is tabulated, its laws found, a formula refuted, and the table saved", async ({
  page,
}) => {
  const rule = "h(n) -> h(n-k) for k in [2, 5]";
  await open(page, { view: "explore" });
  await expect(page.locator("#period")).toContainText("Period 7");
  await page.locator("#rules").fill(rule);
  await expect(page.locator(".cells td").nth(5)).toHaveText("2");
  await expect(page.locator(".plot circle")).toHaveCount(100);
  await expect(page.locator("#period")).toContainText("Proved for every heap");

  await page.locator("#formula").fill("n % 7 < 2");
  await expect(page.locator("#counterexample")).toHaveText("h 4");
  await page.getByRole("button", { name: "Try it" }).first().click();
  await expect(page.locator("#checked")).toContainText("It holds for all 100 positions");

  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download CSV" }).click();
  expect(readFileSync(await (await saved).path(), "utf8")).toBe(
    native(["table", "--rule", rule, "--to", "99", "--format", "csv"]),
  );

  await page.reload();
  await expect(page.locator("#rules")).toHaveValue(rule);
  await page.locator(".cells a").nth(5).click();
  await expect(page.locator("#nimber")).toHaveText("2");
});

test("a law says where it starts, and an error is whole in Chinese", async ({ page }) => {
  await open(page, { view: "explore", game: "kayles", from: "200" });
  await expect(page.locator("#guesses")).toContainText("For n ≥ 200: never lost");
  await open(page, { rules: "h(n) -> h(n-", lang: "zh" });
  await expect(page.locator("#rules-error")).toHaveText(/^[^a-z]+$/);
});

test("errors are marked in the text", async ({ page }) => {
  await open(page, { rules: "# 规则\nh(n) -> h(n - step)" });
  await expect(page.locator(".rules mark")).toHaveText("step");
  await expect(page.locator("#rules-error")).toContainText("step");
  await page.locator("#rules").fill("h(n) -> h(n - 1)");
  await page.locator("#formula").fill("n % m == 0");
  await expect(page.locator(".formula mark")).toHaveText("m");
  await expect(page.locator("#period")).toContainText("Period 2");
});

test("every example has a table, and two numbers make a heat map", async ({ page }) => {
  await open(page, { view: "explore" });
  const menu = page.getByRole("combobox").first();
  await expect(page.locator("#table h2")).toBeVisible();
  const count = await menu.locator("option").count();
  expect(count).toBeGreaterThan(20);
  for (let index = 1; index < count; ++index) {
    await menu.selectOption({ index });
    await expect(
      page.locator("#table:not([aria-busy]) :is(.cells, .plot)").first(),
      `example ${index}`,
    ).toBeVisible();
  }
  await open(page, { view: "explore", game: "wythoff" });
  await expect(page.locator(".cells td")).toHaveCount(21 * 21);
  await page.locator("#to").fill("100");
  await expect(page.locator(".plot > svg")).toBeVisible();
});

test("a graph's table obeys the menu for the first line", async ({ page }) => {
  await open(page, { view: "explore", game: "graph:edges", edges: "3 2\n1 2\n2 3" });
  await expect(page.locator("#edges-error")).toContainText("The first line: Counts of vertices");
  await page.getByLabel("The first line").selectOption("counts");
  await expect(page.locator(".cells td")).toHaveText(["0", "1", "0"]);
  await page.getByLabel("The first line").selectOption("no");
  await expect(page.locator(".cells td.draw")).toHaveCount(3);
  await page.locator("#game").fill("kayles");
  await expect(page.locator("#edges")).toBeHidden();
});

test("a formula's warning goes with the formula", async ({ page }) => {
  await open(page, { view: "explore", game: "nim", formula: "!n == 2" });
  await expect(page.locator("#checked .note")).toContainText("!");
  await page.locator("#formula").fill("n == 0");
  await expect(page.locator("#checked")).toContainText("It holds");
  await expect(page.locator(".note")).toHaveCount(0);
});
