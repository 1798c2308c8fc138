// Ordinary actions neither change a game in progress nor lose it.
import { expect } from "@playwright/test";
import { open, plies, press, spot, test } from "./support";

const friends = { view: "play", opponent: "friend" };

test("Undo keeps the focus", async ({ page }) => {
  await open(page, {
    ...friends,
    position: "nim 3 4 5",
    played: "nim 2 4 5\nnim 2 3 5\nnim 2 3 4",
  });
  await plies(page, 3);
  await page.getByRole("button", { name: "Undo" }).focus();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await plies(page, 1);
});

test("a double click is one move, and the board stays as large", async ({ page }) => {
  await open(page, { ...friends, position: "wythoff 3 4" });
  const square = page.getByRole("button", { name: "cell, row 0, column 1" });
  await square.hover();
  const before = await page.locator(".board svg").boundingBox();
  await square.dblclick({ delay: 100 });
  await expect(page.locator(".record li")).toHaveText([
    "Player 1 wythoff 3 4 → wythoff 0 1" +
      "This threw the win away. Better: wythoff 3 4 → wythoff 1 2",
  ]);
  expect(await page.locator(".board svg").boundingBox()).toEqual(before);
  await expect(page.locator(".queen.last")).toHaveCount(1);
  await page.getByLabel("Point out mistakes").uncheck();
  await expect(page.locator(".slip")).toHaveCount(0);
});

test("a saved game is read exactly, and a move that is refused is reported", async ({ page }) => {
  const state = { ...friends, rules: "take(n) -> take(n-k) for k in 3..7", position: "take 13" };
  await open(page, { ...state, played: "take 6" });
  await expect(page.locator("figcaption")).toHaveText("take 6");
  await open(page, { ...state, played: "take 6\ntake 5" });
  await expect(page.getByText("Move 2 of the saved game is refused")).toBeVisible();
  await plies(page, 1);
});

test("the moves outlast an explanation, Enter, and a cancelled reload", async ({ page }) => {
  await open(page, { ...friends, position: "nim 3 4 5", played: "nim 3 4 4\nnim 2 4 4" });
  await page.getByRole("link", { name: "Explain" }).click();
  await expect(page.locator("#position")).toHaveValue("nim 2 4 4");
  await page.locator(".moves a").first().click();
  await expect(page.locator("#answer")).toHaveAttribute("data-outcome", "loss");
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await plies(page, 2);
  await page.locator("#position").press("Enter");
  await spot(page, 1).click();
  await plies(page, 3);

  const row = (covered: number) => "x".repeat(covered).padEnd(9, ".");
  const played = [2, 4, 6, 8].map((covered) => `cram ${row(covered)}${`/${row(0)}`.repeat(8)}`);
  await open(page, { ...friends, position: "cram 9x9", played: played.join("\n") });
  await page.locator(".work:not([hidden]) button").dispatchEvent("click");
  await press(page, "Try again");
  await plies(page, 4);
  await expect(page.locator(".domino")).toHaveCount(4);
});

test("a draw is announced, and stones show what was and what may be taken", async ({ page }) => {
  await open(page, { ...friends, position: "graph:edges a", edges: "a b\nb a" });
  await expect(page.locator("#status")).toContainText("A draw");
  await open(page, { ...friends, position: "subtract:1,3 9", played: "subtract:1,3 6" });
  await expect(page.locator(".ghost")).toHaveCount(3);
  await expect(spot(page, 5).locator(".body")).toHaveCSS("opacity", "0.35");
  await expect(spot(page, 4).locator(".body")).toHaveCSS("opacity", "1");
});

test("grundy moves when its time is up, or when it is told to", async ({ page }) => {
  await open(page, { view: "play", opponent: "first", position: "cram 7x9", seconds: "1" });
  await plies(page, 1);
  await open(page, { view: "play", opponent: "first", position: "cram 7x9", seconds: "60" });
  await press(page, "Move now");
  await plies(page, 1);
  await expect(page.locator(".record")).toContainText("Not proved best");
});

test("on a phone the turn, Undo and a hint stay in view", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await open(page, { ...friends, position: "nim 48 47 1 1 1 1 1 1 1 1 1 1 1 1", played: "" });
  await press(page, "Hint");
  await expect(page.locator(".ring")).toBeInViewport();
  await page.locator(".spot.open").last().click();
  await plies(page, 1);
  await expect(page.locator("#status .verdict")).toBeInViewport();
  await expect(page.getByRole("button", { name: "Undo" })).toBeInViewport();
});
