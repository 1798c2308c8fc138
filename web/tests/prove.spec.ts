import { type Page, expect } from "@playwright/test";
import { native, open, test } from "./support";

const handOver = "g(a,b) -> g(a-2*k,b+k) | g(a+k,b-2*k) for k in 1..max(a,b)";

async function press(page: Page, name: string) {
  await expect(page.locator("#table h2")).toBeVisible();
  await page.getByRole("button", { name }).press("Enter");
}

test("a typed law is proved, and copied as code", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const formula = "abs(a-b) <= 1";
  const proof = page.locator("#proof");
  await open(page, { view: "explore", rules: handOver, formula });
  await press(page, "Prove the formula");
  await expect(proof.locator(".verdict")).toHaveText("✓Proved for every position");
  await expect(proof).toContainText(`In g: lost when ${formula}`);
  await expect(proof).toContainText("induction on the rank a + b");
  for (const [name, format] of Object.entries({ "C++": "cpp", Python: "python" })) {
    const code = native(["prove", "--rule", handOver, "--losing", formula, "--format", format]);
    await proof.getByRole("button", { name: `Copy as ${name}` }).click();
    await expect(proof.locator("pre")).toHaveText(code);
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(code);
  }
});

test("a law that holds in the table is refuted far past it", async ({ page }) => {
  const rules = "h(n) -> h(n-k) for k in 1..3; h(n) -> h(n-4) if n > 10**12";
  await open(page, { view: "explore", rules, formula: "n % 4 == 0" });
  await expect(page.locator("#checked")).toContainText("It holds");
  await press(page, "Prove the formula");
  await expect(page.locator("#refutation")).toHaveText("h 1000000000004");
  await expect(page.locator("#proof")).not.toContainText(/Proved|Copy/);
});

test("a law is found, within a domain, or is unknown", async ({ page }) => {
  const proof = page.locator("#proof");
  await open(page, { view: "explore", game: "subtract:1,3,4", misere: "1" });
  await press(page, "Find a law and prove it");
  await expect(proof).toContainText("In misère subtract:1,3,4: lost when n % 7 in [1, 3]");

  const rules = "g(a,b) -> g(i,n-i) for n in [a,b] for i in 1..n-1";
  await open(page, { view: "explore", rules, from: "1", formula: "a % 2 and b % 2" });
  await press(page, "Prove the formula");
  await expect(proof.locator(".verdict")).toContainText("1 <= a and 1 <= b");

  await open(page, { view: "explore", game: "subtract:primes" });
  await press(page, "Find a law and prove it");
  await expect(proof.locator(".verdict.unknown")).toContainText("primes");
  await expect(proof).not.toContainText(/Proved|Copy/);
});

test("a proof goes as soon as its game or its formula changes", async ({ page }) => {
  const proof = page.locator("#proof");
  // It reads the proof in the same turn as the keystroke, before any pause has passed.
  const afterTyping = (field: string) =>
    page.locator(field).evaluate((input: HTMLTextAreaElement) => {
      input.value += " ";
      input.dispatchEvent(new Event("input"));
      return document.querySelector("#proof")?.textContent;
    });
  const prove = async () => {
    await expect(page.locator("[aria-busy]")).toHaveCount(0);
    await press(page, "Prove the formula");
    await expect(proof).toContainText("Proved for every position");
  };
  const state = { view: "explore", rules: "h(n) -> h(n-1) | h(n-2)", formula: "n % 3 == 0" };
  for (const field of ["#rules", "#formula", "#where"]) {
    await open(page, state);
    await prove();
    expect(await afterTyping(field), field).toBe("");
  }
  await open(page, state);
  await prove();
  await page.getByLabel("Misère").check();
  await expect(proof).toBeEmpty();

  // A proof that is on its way when the rule changes is never shown.
  await open(page, state);
  await expect(page.locator("#checked")).toContainText("It holds");
  await page.getByRole("button", { name: "Prove the formula" }).evaluate((button: HTMLElement) => {
    button.click();
    const rules = document.querySelector("textarea");
    if (rules) rules.value += " | h(n-3)";
    rules?.dispatchEvent(new Event("input"));
  });
  await expect(page.locator("#counterexample")).toHaveText("h 3");
  await expect(page.locator("[aria-busy]")).toHaveCount(0);
  await expect(proof).toBeEmpty();
});

test("a huge position is solved by a law", async ({ page }) => {
  await open(page, { rules: handOver, position: "g 3e30 0" });
  await expect(page.locator("#answer")).toContainText("a proved law");
  await expect(page.locator(".moves")).toContainText(`g ${10n ** 30n} ${10n ** 30n}`);
});

test("a proof is in Chinese", async ({ page }) => {
  await open(page, { view: "explore", game: "bash:3", lang: "zh" });
  await press(page, "寻找规律并证明");
  await expect(page.locator("#proof")).toContainText("已对所有局面证明");
  expect(await page.locator("#proof").innerText()).not.toMatch(/\b(?!bash|Python|SG)[a-z]{2,}/i);
});
