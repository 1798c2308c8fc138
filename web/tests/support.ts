import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { type Page, test as base, expect } from "@playwright/test";

export const pageAddress = new URL("../../build/web/index.html", import.meta.url);

/** Every test fails on a script error, a dialog, or a request for anything but the page. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.type() !== "log" && faults.push(line.text()));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("request", (request) => {
      if (!/^(blob:|data:|file:.*index\.html)/.test(request.url())) faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const hashOf = (state: Record<string, string>) =>
  Object.entries(state)
    .map(([key, value]) => `${key}=${encodeURIComponent(value)}`)
    .join("&");

export async function open(page: Page, state: Record<string, string> = {}) {
  await page.goto("about:blank");
  await page.goto(`${pageAddress}#${hashOf(state)}`);
}

export function native(words: string[], input = "") {
  const program = fileURLToPath(new URL("../../build/grundy", import.meta.url));
  return execFileSync(program, words, { input, encoding: "utf8", maxBuffer: 1 << 26 });
}

export const spot = (page: Page, index: number, board = 0) =>
  page.locator(".board").nth(board).locator(`[data-spot="${index}"]`);

export const plies = (page: Page, count: number) =>
  expect(page.locator(".split")).toHaveAttribute("data-plies", String(count));

export const press = (page: Page, name: string) => page.getByRole("button", { name }).click();

export const builtInGames = (): { name: string; example: string }[] =>
  JSON.parse(native(["games", "--json"])).games;
