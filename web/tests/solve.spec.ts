import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { native, open, pageAddress, test } from "./support";

test("it opens on a worked example, with the winning move marked", async ({ page }) => {
  await page.goto(pageAddress.href);
  await expect(page.locator("#answer")).toContainText("The player to move wins");
  await expect(page.locator("#nimber")).toHaveText("2");
  await expect(page.locator(".board .stone")).toHaveCount(12);
  await expect(page.locator(".board .ring")).toHaveCount(2);
  await expect(page.locator(".steps")).toContainText("xor");
  await page.locator(".moves a").click();
  await expect(page.locator("#position")).toHaveValue("nim 1 4 5");
  await expect(page.locator("#answer")).toContainText("The player to move loses");
  expect(gzipSync(readFileSync(pageAddress)).length).toBeLessThan(1_800_000);
});

function positions() {
  let seed = 2026;
  const upto = (most: number) => (seed = (seed * 48271) % 2147483647) % (most + 1);
  const huge = () => `${1 + upto(9999)}e${upto(40)}`;
  const small = [
    () => `nim ${upto(6)} ${upto(6)}`,
    () => `wythoff ${upto(7)} ${upto(7)}`,
    () => `staircase ${upto(3)} ${upto(3)} ${upto(3)}`,
    () => `moore:2 ${upto(4)} ${upto(4)} ${upto(4)}`,
    () => `fibonacci ${upto(15)}`,
    () => `kayles ${upto(12)}`,
    () => `lasker ${upto(7)}`,
    () => `chomp ${1 + upto(2)}x${1 + upto(4)}`,
    () => `cram ${1 + upto(2)}x${1 + upto(4)}`,
    () => `node-kayles grid:2x${1 + upto(4)}`,
    () => `hackenbush cycle:${3 + upto(4)}`,
    () => `mock-turtles ${1 + upto(2)} ${4 + upto(3)}`,
  ];
  const large = [
    () => `nim ${huge()} ${huge()} 2**${upto(70)}`,
    () => `wythoff ${huge()} ${huge()}`,
    () => `bash:${huge()} ${huge()}`,
    () => `subtract:${1 + upto(3)},${5 + upto(9)},${20 + upto(40)} ${huge()}`,
    () => `subtract:squares ${upto(50000)}`,
    () => `dawson ${huge()} + ruler ${huge()}`,
    () => `officers ${upto(40000)}`,
    () => `chomp 3x${upto(40)} + cram 4x${upto(6)}`,
    () => `node-kayles petersen:${5 + upto(9)},2`,
    () => `tartan:turtles,mock-turtles ${1 + upto(1e6)},${1 + upto(1e6)}`,
  ];
  const any = (kinds: (() => string)[]) => kinds[upto(kinds.length - 1)]();
  return Array.from({ length: 100 }, () => [
    `${any(small)} + ${any(small)}`,
    `misere ${any(small)}`,
    any(large),
  ]).flat();
}

test("300 positions are answered exactly as the program answers them", async ({ page }) => {
  await page.addInitScript(() => {
    const Plain = Worker;
    globalThis.Worker = class extends Plain {
      constructor(address: string | URL) {
        super(address);
        this.addEventListener("message", ({ data }) => {
          if (data.reply) dispatchEvent(new CustomEvent("reply", { detail: data.reply }));
        });
      }
    };
  });
  await open(page);
  await expect(page.locator("#answer")).toBeVisible();
  const texts = positions();
  const ours = await page.evaluate(async (all) => {
    const answers = [];
    for (const text of all) {
      const reply = new Promise<Event>((done) => addEventListener("reply", done, { once: true }));
      location.hash = `position=${encodeURIComponent(text)}&n=${answers.length}`;
      answers.push(((await reply) as CustomEvent).detail.answer);
    }
    return answers;
  }, texts);
  const flags = ["--explain", "--threads", "1", "--portable", "--memory", "1G"];
  const theirs = native(["solve", "--batch", ...flags], texts.join("\n"))
    .trim()
    .split("\n");
  expect(theirs).toHaveLength(300);
  theirs.forEach((line, i) => expect(ours[i], texts[i]).toEqual(JSON.parse(line)));
});

test("a long job shows progress and is cancelled, and the page goes on", async ({ page }) => {
  await open(page, { position: "cram 7x7" });
  await expect(page.locator(".work")).toContainText(/\d positions/);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.locator(".verdict")).toContainText("Unknown: cancelled");
  await page.locator("#position").fill("nim 1e30 1");
  await expect(page.locator("#nimber")).toHaveText("1" + "0".repeat(29) + "1");
});

test("a memory limit is an answer", async ({ page }) => {
  await open(page, { rules: "up(n) -> up(n+1)", position: "up 0" });
  await expect(page.locator("#answer")).toContainText("memory", { timeout: 90_000 });
  await page.locator("#position").fill("nim 7");
  await expect(page.locator("#nimber")).toHaveText("7");
});

test("a link reopens a position with its rules", async ({ page }) => {
  await open(page);
  await page.getByText("Rules of your own").click();
  await page.locator("#rules").fill("h(n) -> h(n-k) for k in [1, 3, 4] # 100% & more");
  await page.locator("#position").fill("h 1e18 + nim 2");
  await expect(page.locator("#nimber")).toHaveText("3");
  const link = page.url();
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.locator("#rules")).toHaveValue(/100% & more$/);
  await expect(page.locator("#nimber")).toHaveText("3");
});

test("whatever is typed or linked stays text", async ({ page }) => {
  const markup = "<img/src=x/onerror=alert(1)>";
  await open(page, { position: "graph:edges a", edges: `a,"${markup}"\n"${markup}",</svg>` });
  await expect(page.locator(".board svg")).toContainText(markup);
  await page.locator("#position").fill(`nim 3 ${markup}`);
  await expect(page.locator("#position-error")).toContainText("<img");
  await expect(page.locator("img")).toHaveCount(0);
  await page.goto(`${pageAddress}#position=%E0%A4%A&view=__proto__&constructor=1`);
  await expect(page.locator("#position-error")).toContainText("expected a game");
});

test("it speaks Chinese, turns dark, and fits a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await open(page, { position: "威佐夫（３，５）" });
  await page.getByRole("link", { name: "中文" }).click();
  await expect(page.locator("#answer")).toContainText("先手必败");
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
  await page.getByRole("button", { name: "浅色或深色" }).click();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(20, 23, 28)");
  for (const view of ["求解", "对弈", "探索"]) {
    await page.getByRole("link", { name: view, exact: true }).click();
    await expect(page.locator(".split svg").first()).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      360,
    );
  }
});

test("the first line of the edges is read as the menu says", async ({ page }) => {
  await open(page, { position: "node-kayles file:edges", edges: "3 2\n0 1\n1 2" });
  await expect(page.locator("#edges-error")).toContainText("The first line: Counts of vertices");
  // These are paths of 3, 4 and 3 vertices.
  for (const [header, vertices, nimber] of [
    ["counts", 3, "2"],
    ["no", 4, "0"],
    ["yes", 3, "2"],
  ] as const) {
    await page.getByLabel("The first line").selectOption(header);
    await expect(page.locator(".board .vertex")).toHaveCount(vertices);
    await expect(page.locator("#nimber")).toHaveText(nimber);
  }
  await page.reload();
  await expect(page.getByLabel("The first line")).toHaveValue("yes");
  await expect(page.locator("#nimber")).toHaveText("2");
});

test("a doubtful rule is answered with its warning, until it is mended", async ({ page }) => {
  await open(page, { rules: "h(n) -> h(n-k) for k in 1..3 if !k == 2", position: "h 5" });
  await expect(page.locator("#answer .note")).toContainText("!");
  await page.locator("#rules").fill("h(n) -> h(n-k) for k in 1..3 if k != 2");
  await expect(page.locator("#answer .note")).toHaveCount(0);
  await expect(page.locator("#nimber")).toHaveText("1");
});

test("a size that the page cannot hold is refused at once", async ({ page }) => {
  await open(page, { position: "subtract:squares 1e11" });
  await expect(page.locator(".output")).toContainText(/Unknown/);
  // Long numbers are read and written under the current budget, which no caller hands down.
  await page.locator("#position").fill("nim 2**100000 2**100000 1");
  await expect(page.locator("#nimber")).toHaveText("1");
});
