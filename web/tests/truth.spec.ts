// Nothing on the page belongs to an earlier question, and whatever is left out is said to be.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { open, press, test } from "./support";

test("a method and a note go with their own answer", async ({ page }) => {
  await open(page, { position: "chomp 3x4", edges: "from,to\na,b" });
  await expect(page.locator("#method")).toContainText("smaller bars");
  await page.locator("#position").fill("chomp 100x100");
  await expect(page.locator("#method")).toContainText("mirroring");
  for (const [position, notes] of [
    ["graph:edges a", 1],
    ["nim 3", 0],
    ["graph:edges b", 1],
  ] as const) {
    await page.locator("#position").fill(position);
    await expect(page.locator(".board figcaption")).toHaveText(position);
    await expect(page.locator("#answer .note")).toHaveCount(notes);
  }
});

test("laws and periods are those of the table that is shown", async ({ page }) => {
  await open(page, { view: "explore", game: "nim", to: "7,7" });
  await expect(page.locator(".guess code").first()).toHaveText(/^\w+ (\^|==) [a-z]\w*/);
  await expect(page.locator("#guesses")).toContainText("Checked on 64 positions");
  await press(page, "Find a law and prove it");
  await expect(page.locator("#proof .verdict")).toContainText("Unknown");
  await open(page, { view: "explore", game: "kayles", to: "40" });
  await expect(page.locator("#period")).toContainText("41 heaps");
});

test("what is not drawn is said", async ({ page }) => {
  await open(page, { view: "explore", game: "kayles", to: "500" });
  await expect(page.locator("#table")).toContainText("The first 200 are shown.");
  await open(page, { position: Array(15).fill("nim 1 + kayles 2").join(" + ") });
  await expect(page.locator(".stage .note")).toHaveText("Only the first 24 of 30 terms are drawn.");
});

test("a long explanation holds the winning move", async ({ page }) => {
  await open(page, { position: "misere wythoff 9 15 + dawson 5" });
  await expect(page.locator(".steps td", { hasText: "loses" })).not.toHaveCount(0);
});

test(
  "a long table outlasts typing and the theme, and Cancel keeps its rows",
  { tag: "@download" },
  async ({ page }) => {
    await open(page, { view: "explore", game: "octal:0.6", to: "1e8" });
    await expect(page.locator("#table .note")).toHaveText("These are the positions so far.");
    await page.evaluate(() => (Worker.prototype.terminate = () => alert("The table was stopped.")));
    await page.locator("#formula").fill("n == 0");
    await page.locator("#to").press("Enter");
    await press(page, "Light or dark");
    await expect(page.locator(".plot")).toHaveCSS("filter", /invert/);

    await open(page, {
      view: "explore",
      rules: "h(n) -> h(n-k) for k in 1..n if k*k % 7 == n % 7",
      to: "1e7",
    });
    await expect(page.locator("#table .note")).toHaveText("These are the positions so far.");
    await press(page, "Cancel");
    await expect(page.locator("#table .note")).toHaveText("Unfinished: cancelled.");
    await expect(page.locator(".cells td")).toHaveCount(200);
    const saved = page.waitForEvent("download");
    await press(page, "Download CSV");
    expect((await saved).suggestedFilename()).toBe("h-unfinished.csv");
    const rows =
      readFileSync(await (await saved).path(), "utf8")
        .trim()
        .split("\n").length - 1;
    await expect(
      page.getByText(`the file has only ${rows.toLocaleString("en")} positions`),
    ).toBeVisible();
  },
);

test("an error is marked in the field at fault, and names no option of the program", async ({
  page,
}) => {
  const cases: [Record<string, string>, string][] = [
    [{ game: "nim", from: "9", to: "3" }, "to"],
    [{ game: "wythoff", to: "1,2,3" }, "to"],
    [{ game: "wythoff", from: "1,2,3" }, "from"],
    [{ game: "nim", alphabet: "ab" }, "alphabet"],
    [{ game: "nim", where: "m > 1" }, "where"],
    [{ game: "qqqqq" }, "game"],
    [{ game: "graph:edges", edges: 'a b\nc "d' }, "edges"],
    [{ rules: "h(n) -> h(n - 1 // (n - 5) - 2)" }, "rules"],
  ];
  for (const [state, field] of cases) {
    await open(page, { view: "explore", ...state });
    await expect(page.locator("[aria-invalid]")).toHaveId(field);
    await expect(page.locator(`#${field}-error`)).not.toContainText(/--|`grundy/);
  }
});
