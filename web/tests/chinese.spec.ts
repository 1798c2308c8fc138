// The Chinese patterns against what the program really says. These tests need no browser.
import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "@playwright/test";
import { nameInChinese, sentenceInChinese, sentences, tableInChinese } from "../src/zh/solver";

const root = fileURLToPath(new URL("../..", import.meta.url));

function grundy(...args: string[]) {
  const result = spawnSync(`${root}build/grundy`, args, { cwd: root, encoding: "utf8" });
  if (result.error) throw result.error;
  return result;
}

function games(): { name: string; rules: string; example: string }[] {
  return JSON.parse(grundy("games", "--json").stdout).games;
}

function untranslated(texts: string[], translate = sentenceInChinese): string[] {
  const missed = new Set<string>();
  for (const text of texts) translate(text, (english) => missed.add(english));
  return [...missed];
}

function expectExplainedInChinese(...args: string[]) {
  const { stdout, stderr } = grundy("solve", "--explain", "--json", "--time", "5", ...args);
  expect(stdout, stderr).toContain('"explanation"');
  const answer: { method: string; explanation: { text: string; rows: string[][] }[] } =
    JSON.parse(stdout);
  const texts = [...answer.method.split("; "), ...answer.explanation.map(({ text }) => text)];
  expect.soft(untranslated(texts), args.join(" ")).toEqual([]);
  for (const { rows } of answer.explanation) {
    const [headings = [], ...body] = tableInChinese(rows);
    const english = [
      ...headings.filter((heading) => !/\p{Script=Han}|^\d+$/u.test(heading)),
      ...body.flat().filter((cell) => /^(xor|sum|wins|loses|draws|endless|none)$/.test(cell)),
    ];
    expect.soft(english, args.join(" ")).toEqual([]);
  }
}

test("games and examples have Chinese names and rules", () => {
  const examples = readdirSync(`${root}examples/rules`).map((file) =>
    file.replace(".rules", "").replaceAll("-", " "),
  );
  const all = games();
  expect(untranslated([...all.map(({ name }) => name), ...examples], nameInChinese)).toEqual([]);
  expect(untranslated(all.map(({ rules }) => rules))).toEqual([]);
});

test("every game is explained alone, in misere play and in a sum", () => {
  for (const { name, example } of games()) {
    expectExplainedInChinese(example);
    if (name === "anti-nim") continue;
    // Misere play is mostly by search, which needs small numbers.
    expectExplainedInChinese("--misere", example.replace(/ (100|1e18)$/, " 8"));
    expectExplainedInChinese(`${example} + nim 2`);
  }
});

test("each theorem's cases are explained", () => {
  const positions = `nim 0; nim 2 2; nim 1e100 3; misere nim 1 1; misere nim 1; misere nim 2 2;
    subtract:2..5 20; subtract:1,3,4 1e18; subtract:1,3,4,1e15 1e12; subtract:squares 30;
    subtract:powers-of-2 100; kayles 0; kayles 1e18; wythoff 3 5; wythoff 1e30 2e30; moore:2 3 3 3;
    fibonacci 21; fibonacci:3 20; fibonacci 1e30; cram 4x4; cram 2x3; cram 1x9; cram 100x101;
    chomp 4 1 1; chomp 50x50; chomp 2x5000; chomp 100x200; node-kayles path:9; staircase 1 2 1;
    hackenbush edges:0-1-2-3 without:1-2; hackenbush edges:0-1-2 without:1-2`;
  for (const position of positions.split(/;\s+/)) expectExplainedInChinese(position);
  expectExplainedInChinese("--rule", "h(n) -> h(n-k) for k in [1, 3, 4]", "h 10");
  expectExplainedInChinese("--rule", "h(n) -> h(n-k) for k in 1..n//2", "h 10");
});

test("graphs with cycles are explained", () => {
  const file = test.info().outputPath("edges.txt");
  writeFileSync(file, "a b\nb a\nb c\nc d\ne e\nf f\nf d\n");
  const graph = `graph:${relative(root, file)}`;
  for (const tokens of ["a", "c", "e", "a c", "c d", "e c", "e e", "f d", "f c", "f + nim 2"]) {
    expectExplainedInChinese(`${graph} ${tokens}`);
    expectExplainedInChinese("--misere", `${graph} ${tokens}`);
  }
});

test("common errors are translated", () => {
  const positions = [
    "nim -1",
    "nim x",
    "nmi 3",
    "foo 3",
    "bash 3",
    "wythoff 1",
    "nim 3 +",
    "cram 3",
    "nim 1,000",
  ];
  const rules = ["h(n) -> h(k)", "h(n) -> g(n-1)", "h(n) h", "h(n) -> h(n)", "h(n) -> h(n-1"];
  const errors = [
    ...positions.map((position) => grundy("solve", position)),
    ...rules.map((rule) => grundy("solve", "--rule", rule, "h 3")),
  ].map(({ stderr }) => stderr.split("\n")[0].replace("error: ", ""));
  expect(untranslated(errors)).toEqual([]);
});

test("each pattern keeps its gaps, and is hidden by no other", () => {
  for (const [english, chinese] of Object.entries(sentences)) {
    const gaps = [...english.matchAll(/\{[@#*]?(\d)\}/g)].map((found) => Number(found[1]));
    expect(gaps, english).toEqual([...gaps.keys()]);
    expect(new Set(chinese.match(/\{\d\}/g)), english).toEqual(new Set(gaps.map((i) => `{${i}}`)));
    const filled = (text: string) => text.replace(/\{[@#*]?(\d)\}/g, "7$1").replaceAll("(s)", "s");
    expect.soft(sentenceInChinese(filled(english))).toBe(filled(chinese));
  }
});

test("users' names stay as they are", () => {
  expect(sentenceInChinese("there is no token on 'win'")).toBe("“win”上没有棋子");
  expect(
    tableInChinese([
      ["vertices", "branches"],
      ["none", "none"],
    ]),
  ).toEqual([
    ["顶点", "分支"],
    ["none", "无"],
  ]);
});
