import { type Page, expect } from "@playwright/test";
import { open, plies, spot, test } from "./support";

// Clicks whatever can be clicked until that makes a move.
async function makeAnyMove(page: Page, before: number) {
  const moved = page.locator(`.split:not([data-plies="${before}"])`);
  const choices = page.locator(".choices button");
  if (await choices.count()) await choices.first().click();
  else await page.locator(".spot.open").last().click();
  // One query, as the solver's reply could land between two.
  const halfMade = page.locator(`.output:not([aria-busy]) > [data-plies="${before}"] .spot.chosen`);
  while (await halfMade.count()) {
    const confirm = page.getByRole("button", { name: "Make this move" });
    await ((await confirm.count()) ? confirm : page.locator(".spot.next").first()).click();
  }
  await expect(moved).toBeVisible();
}

// Each is lost for the player who starts, so perfect play must win however the clicks fall.
const lost = [
  "nim 1 2 3",
  "misere nim 2 2",
  "staircase 2 1 2",
  "wythoff 3 5",
  "kayles 3 3",
  "grundy 7",
  "moore:2 2 2 2",
  "fibonacci 5",
  "chomp 3 2",
  "cram 2x4",
  "node-kayles grid:2x4",
  "hackenbush cycle:4",
  "turtles THTHTH",
  "graph:edges gate cellar",
  "chomp 2x2 + cram 1x4",
  "king 2 2",
];

for (const position of lost) {
  test(`a whole game of ${position}`, async ({ page }) => {
    const rules = "king(x, y) -> king(x-1, y) | king(x, y-1) | king(x-1, y-1)";
    await open(page, { view: "play", position, rules });
    const status = page.locator("#status .verdict");
    for (let ply = 0; ; ply += 2) {
      await expect(status).toHaveText(/Your move|wins|win!/);
      if (await page.locator("[data-over]").count()) break;
      await makeAnyMove(page, ply);
    }
    await expect(status).toContainText("grundy wins");
    await expect(page.locator(".slip")).toHaveCount(0);
  });
}

test("hints, a thrown win, undo, and winning", async ({ page }) => {
  await open(page, { view: "play", position: "nim 2 1" });
  await spot(page, 4).click();
  await expect(page.locator("#status")).toContainText("grundy wins");
  await expect(page.locator(".slip")).toHaveText("This threw the win away. Better: nim 2 → nim 1");
  await page.getByRole("button", { name: "Undo" }).click();
  await plies(page, 0);
  await page.getByRole("button", { name: "Hint" }).click();
  await expect(page.locator("#hint")).toHaveText("This wins: nim 2 → nim 1");
  await expect(page.locator(".board .ring")).toHaveCount(1);
  await spot(page, 2).click();
  await plies(page, 2);
  await page.locator(".spot.open").click();
  await expect(page.locator("#status")).toContainText("You win!");
});

test("a game in progress outlasts the theme, an explanation and a reload", async ({ page }) => {
  await open(page, { view: "play", position: "nim 5 6 7 + cram 2x3" });
  await spot(page, 2).click();
  await plies(page, 2);
  const record = await page.locator(".record").innerText();
  await page.getByRole("button", { name: "Light or dark" }).click();
  await plies(page, 2);
  await page.getByRole("link", { name: "Explain" }).click();
  await expect(page.locator("#answer")).toBeVisible();
  await page.goBack();
  await page.reload();
  await plies(page, 2);
  expect(await page.locator(".record").innerText()).toBe(record);
  await page.getByRole("button", { name: "Start again" }).click();
  await plies(page, 0);
});

test("two friends play misère by keyboard", async ({ page }) => {
  await open(page, { view: "play", position: "misere nim 3", opponent: "friend" });
  await page.locator(".spot[tabindex='0']").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(page.locator("#status")).toContainText("Player 2 to move");
  await page.keyboard.press("Space");
  await expect(page.locator("#status")).toContainText("Player 1 wins");
});

test("a move in a huge heap is typed, and an illegal one gets its reason", async ({ page }) => {
  await open(page, { view: "play", position: "nim 1e18 5" });
  await page.locator("#typed").fill("1e18 6");
  await page.keyboard.press("Enter");
  await expect(page.locator("#typed-error")).not.toBeEmpty();
  await page.locator("#typed").fill("5 5");
  await page.keyboard.press("Enter");
  await plies(page, 2);
  await expect(page.locator(".board .stone").first()).toBeVisible();
});
