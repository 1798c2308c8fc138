// The Chinese page, tried as a reader would try it. A word in Latin letters may appear only if it
// was typed, is quoted, or belongs to the notation.
import { readFileSync } from "node:fs";
import { type Page, expect } from "@playwright/test";
import { builtInGames, hashOf, native, open, plies, spot, test } from "./support";

type State = Record<string, string>;

// Words of positions, rules and options, and names that Chinese also writes in Latin letters.
const notation = `grundy SG Nim mex xor inf lowbit tame fickle CSV MiB GiB misere edges file without
  end header yes no auto counts for in if else squares cubes primes powers factorials
  HTTH queens petersen path cycle complete DQc floor phi abs min len range named triangular genus
  Python not and or Bouton Fraenkel Gale Guy Schwenk Smith Sprague`;

function english(text: string, state: State): string[] {
  const wordsOf = (source: string) => source.toLowerCase().match(/[a-z]{2,}/g) ?? [];
  const names = games.map(({ name, example }) => `${name} ${example}`);
  const known = new Set(wordsOf([notation, ...names, ...Object.values(state)].join(" ")));
  const unquoted = (line: string) =>
    line.replace(/'[^']*'|“[^”]*”|`[^`]*`|powers-of-2|[x.]*\.[x./]*/g, "");
  // A class of a quotient is a product of its generators, in order.
  const isEnglish = (word: string) => !known.has(word) && !/^a?b?c?d?e?f?$/.test(word);
  return text.split("\n").filter((line) => wordsOf(unquoted(line)).some(isEnglish));
}

const games = builtInGames();

/** As `open`, but quicker, since a page that is already open keeps its solver. */
async function visit(page: Page, state: State) {
  if (page.url() === "about:blank") return open(page, state);
  await page.evaluate((hash) => {
    document.querySelector("main")?.remove();
    location.hash = hash;
  }, hashOf(state));
}

/** Opens the page, and reads everything that it says once `awaited` is filled. */
async function expectChinese(page: Page, state: State, awaited: string) {
  await visit(page, { ...state, lang: "zh" });
  await expect(page.locator(awaited).filter({ hasText: /\S/ }).first()).toBeVisible();
  await expect(page.locator("[aria-busy]")).toHaveCount(0);
  // The form is left out, since a game's rules there spell out its notation.
  const parts = await page.locator(".output, .split, .error").allInnerTexts();
  const text = [...new Set(parts.join("\n").split("\n"))].join("\n");
  expect.soft(text, JSON.stringify(state)).toMatch(/\p{Script=Han}/u);
  expect.soft(english(text, { edges: maze, ...state }), JSON.stringify(state)).toEqual([]);
}

const maze = readFileSync(new URL("../../examples/maze.txt", import.meta.url), "utf8").replace(
  /^#.*/gm,
  "",
);
const list = (text: string) => text.split(/;\s+/);
const onPage = (example: string) => example.replace(/^graph:\S+/, "graph:edges");

test("every game is explained alone, in misere play and in a sum", async ({ page }) => {
  test.slow();
  for (const { name, example } of games) {
    const position = onPage(example);
    await expectChinese(page, { position }, "#answer");
    await expect.soft(page.locator(".form .about")).not.toContainText(/\b(the|of|is) /);
    if (name === "anti-nim") continue;
    // Misere play is mostly by search, which needs small numbers.
    const small = position.replace(/ (100|1e18)$/, " 8");
    await expectChinese(page, { position: `misere ${small}` }, "#answer");
    await expectChinese(page, { position: `${position} + nim 2` }, "#answer");
  }
});

test("each theorem's cases are explained", async ({ page }) => {
  const positions = `nim 0; nim 2 2; nim 1e100 3; misere nim 1 1; misere nim 2 2; subtract:2..5 20;
    subtract:1,3,4 1e18; subtract:1,3,4,1e15 1e12; subtract:squares 30; subtract:powers-of-2 100;
    kayles 1e18; wythoff 1e30 2e30; moore:2 3 3 3; fibonacci 21; fibonacci:3 20; fibonacci 1e30;
    cram 4x4; cram 1x9; cram 100x101; chomp 4 1 1; chomp 50x50; chomp 2x5000; node-kayles path:9;
    staircase 1 2 1; hackenbush edges:0-1-2-3 without:1-2`;
  for (const position of list(positions)) await expectChinese(page, { position }, "#answer");
  for (const rules of ["h(n) -> h(n-k) for k in [1, 3, 4]", "h(n) -> h(n-k) for k in 1..n//2"])
    await expectChinese(page, { rules, position: "h 10" }, "#answer");
});

test("graphs with cycles are explained", async ({ page }) => {
  const edges = "a b\nb a\nb c\nc d\ne e\nf f\nf d";
  for (const tokens of list("a; c; e; a c; e e; f d; f c; f + nim 2")) {
    await expectChinese(page, { edges, position: `graph:edges ${tokens}` }, "#answer");
    await expectChinese(page, { edges, position: `misere graph:edges ${tokens}` }, "#answer");
  }
});

test("errors in positions", async ({ page }) => {
  const positions = `nim -1; nim x; nmi 3; foo 3; bash 3; bash:0 3; wythoff 1; nim 3 +; cram 3;
    nim 1,000; nim 1.5; nim 2**; nim (3; subtract:0 5; subtract:5..2 9; subtract:sqares 9;
    octal:0.9z 5; moore:0 1 2; fibonacci 1 2 3; chomp 1 2; cram ../.; turtles -1; turtles 2 2;
    tartan:ruler 1,1; node-kayles grid:3; node-kayles star; node-kayles path:3 without:7;
    hackenbush path:3 ground:9; graph:edges nowhere; graph:absent a; nim 1 + misere nim 2`;
  for (const position of list(positions)) await expectChinese(page, { position }, ".error");
});

test("errors in rules, and in edges", async ({ page }) => {
  const rules = `h(n) -> h(k); h(n) -> g(n-1); h(n) h; h(n) -> h(n-1; h(n) -> h(n-1, 2);
    h(n, n) -> h(n); h(n) -> h(n // 0); h(n) -> h(n-k) for k; h(n) -> h(n-1) if; nim(n) -> nim(n-1);
    h(n) -> h(n $ 1); h(n) -> h(min()); h(n) -> h(n - 99999999999999999999999)`;
  for (const each of list(rules))
    await expectChinese(page, { rules: each, position: "h 3" }, ".error, #answer");
  for (const edges of ["", "a b c d\nb c", "3 2\n0 1\n1 2", 'a "b', "a b\nb,c\nc, d"])
    await expectChinese(page, { edges, position: "node-kayles file:edges" }, ".error, #answer");
});

test("limits, warnings and notes", async ({ page }) => {
  for (const position of list("grundy 1e18; cram 101x101; chomp 100x200; nim 2**2**99"))
    await expectChinese(page, { position }, ".verdict, .error");
  const rules = "h(n) -> h(n-k) for k in 1..3 if !k == 2";
  await expectChinese(page, { rules, position: "h 5" }, ".note");
  await expectChinese(page, { edges: "from,to\na,b", position: "graph:edges a" }, ".note");
});

test("tables, plots, laws and their errors", async ({ page }) => {
  const cases: State[] = [
    { game: "kayles", formula: "n % 12 == 0" },
    { game: "kayles", to: "5000", law: "nimber", formula: "n" },
    { game: "bash:3", misere: "1", to: "12", formula: "n == 1" },
    { game: "wythoff", to: "200" },
    { game: "graph:edges", edges: "a b\nb a\nb c\nd d" },
    { game: "nim", formula: "m == 0" },
    { game: "nim", formula: "n ==" },
    { game: "nim", from: "9", to: "3" },
    { game: "nim", to: "1,2,3" },
    { game: "nim", to: "x" },
    { game: "nim 3" },
    { rules: 'g(s: str) -> g(s[1:]) if s\ng(s: str) -> win if s == "01"', formula: "len(s) == 0" },
    { game: "nim", length: "1..3", where: "len(a) != 2" },
  ];
  for (const state of cases)
    await expectChinese(page, { view: "explore", ...state }, "#table h2, .error");
});

test("an illegal move gets its reason", async ({ page }) => {
  const state = { view: "play", position: "nim 1e18 5 + bash:3 1e18" };
  await expectChinese(page, state, "#status");
  for (const typed of list("5 -> 6; 7 -> 1; take 1; part 9: 1; 5 -> 1 2; kayles 1; 1 1 1; ?")) {
    await page.locator("#typed").fill(typed);
    await page.keyboard.press("Enter");
    await expect(page.locator("#typed-error")).not.toBeEmpty();
    const reason = await page.locator("#typed-error").innerText();
    expect.soft(english(reason, { ...state, typed }), typed).toEqual([]);
  }
});

test("progress and cancelling", async ({ page }) => {
  await open(page, { position: "cram 7x7", lang: "zh" });
  await expect(page.locator(".work")).toContainText(/\d 个局面/);
  await page.getByRole("button", { name: "取消" }).click();
  await expect(page.locator(".verdict")).toContainText("未知：已取消。");
});

test("the other language shows the same answer, notes and game", async ({ page }) => {
  await open(page, { edges: "from,to\nwin,loss", position: "graph:edges win + nim 2" });
  await expect(page.locator("#answer .note")).toContainText("skipped the header");
  const inEnglish = await page.locator("main").innerText();
  await page.getByRole("link", { name: "中文" }).click();
  await expect(page.locator("#answer")).toContainText("先手必胜");
  await expect(page.locator("#answer .note")).toContainText("表头");
  await expect(page.locator("#nimber")).toHaveText("3");
  // A user's names stay as they are.
  await expect(page.locator(".board svg").first()).toContainText("loss");
  await page.getByRole("link", { name: "English" }).click();
  await expect(page.locator("#answer")).toContainText("The player to move wins");
  expect(await page.locator("main").innerText()).toBe(inEnglish);

  // Here the first note comes after the change of language.
  await open(page, { view: "explore", game: "nim" });
  await page.getByRole("link", { name: "中文" }).click();
  await expect(page.locator("#table h2")).toContainText("SG 值");
  await page.locator("#formula").fill("!n == 2");
  await expect(page.locator("#checked .note")).toContainText(/\p{Script=Han}/u);

  await open(page, { view: "play", position: "nim 5 6 7" });
  await spot(page, 2).click();
  await plies(page, 2);
  await page.getByRole("link", { name: "中文" }).click();
  await expect(page.locator("#status")).toContainText("轮到你了");
  await plies(page, 2);
});

test("a saved table stays in English", async ({ page }) => {
  await open(page, { view: "explore", game: "kayles", misere: "1", to: "9", lang: "zh" });
  await expect(page.locator(".cells")).toBeVisible();
  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name: "下载 CSV" }).click();
  expect(readFileSync(await (await saved).path(), "utf8")).toBe(
    native(["table", "kayles", "--misere", "--to", "9", "--format", "csv"]),
  );
});
