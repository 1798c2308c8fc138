// The form keeps what was typed, and the answer can be read.
import { expect } from "@playwright/test";
import { builtInGames, open, press, test } from "./support";

test("the menu changes only the last term, and knows every name of a game", async ({ page }) => {
  const [position, menu] = [page.locator("#position"), page.getByRole("combobox").first()];
  const misere = page.getByLabel("Misère: the last move loses");
  await open(page, { position: "misere nim 3 + bash:2 4" });
  await expect(menu).toHaveValue("bash");
  await menu.selectOption("kayles");
  await expect(position).toHaveValue("misere nim 3 + kayles 10");
  await position.fill("威佐夫博弈（３，５）");
  await expect(menu).toHaveValue("wythoff");
  await menu.selectOption("anti-nim");
  await expect(misere).toBeChecked();
  await misere.uncheck();
  await expect(position).toHaveValue("nim 1 1 2");
});

test("the first click and the first Tab after typing count", async ({ page }) => {
  await open(page);
  await page.locator("#position").fill("nim 1 1");
  await page.getByLabel("Misère: the last move loses").click();
  await expect(page.locator("#position")).toHaveValue("misere nim 1 1");
  await page.locator("#position").fill("kayles 3");
  await page.keyboard.press("Tab");
  await expect(page.locator("#nimber")).toHaveText("3");
  await expect(page.getByRole("combobox").first()).toBeFocused();
});

test("a word is not read while an input method composes it", async ({ page }) => {
  await open(page);
  await expect(page.locator("#nimber")).toHaveText("2");
  const compose = (text: string, event: string) =>
    page.locator("#position").evaluate(
      async (input: HTMLTextAreaElement, [value, name]) => {
        input.value = value;
        input.dispatchEvent(new InputEvent(name, { isComposing: name === "input" }));
        await new Promise((done) => setTimeout(done, 500));
      },
      [text, event],
    );
  await compose("ni'mu", "input");
  await expect(page.locator("#position-error")).toBeEmpty();
  await compose("尼姆 7", "compositionend");
  await expect(page.locator("#nimber")).toHaveText("7");
});

test("winning moves are shown one at a time, and there may be more than ten", async ({ page }) => {
  await open(page, { position: "nim 1 1 1 1 1 1 1 1 1 1 1 1 1" });
  await expect(page.locator(".moves li")).toHaveCount(10);
  await press(page, "Show more moves");
  await expect(page.locator(".moves li")).toHaveCount(13);
  await press(page, "Show move 12");
  await expect(page.locator(".spot:has(.ring)")).toHaveAttribute("data-spot", "23");
  await page.setViewportSize({ width: 360, height: 700 });
  await open(page, { position: "nim 48 47" });
  await press(page, "Show move 1");
  await expect(page.locator(".ring")).toBeInViewport();
});

test("every example has a picture and a reason", async ({ page }) => {
  await open(page);
  for (const { name } of builtInGames()) {
    await page.getByRole("combobox").first().selectOption(name);
    await expect(page.locator(".board")).toContainText(name.replace("anti-", ""));
    await expect(page.locator("#answer")).toHaveAttribute("data-outcome", /win|loss/);
    expect.soft(await page.locator(".board svg").count(), name).toBe(1);
    expect.soft(await page.locator(".steps li").count(), name).toBeGreaterThan(0);
  }
});

test("a big map with many losses shows their share, and long bounds fit", async ({ page }) => {
  const rules = "k(x, y) -> k(x-1, y) | k(x, y-1) | k(x-1, y-1)";
  await open(page, { view: "explore", rules, to: "600" });
  await expect(page.locator(".plot")).toContainText("in a hundred");
  const { height } = (await page.locator("#to").boundingBox()) ?? {};
  await page.locator("#from").fill("1000000000000000000");
  expect((await page.locator("#from").boundingBox())?.height).toBe(height);
});

test("the dark theme prints on white", { tag: "@emulation" }, async ({ page }) => {
  await open(page, { theme: "dark" });
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("#answer")).toHaveCSS("background-color", "rgb(255, 255, 255)");
});
