// The page's own words are looked up whole. The solver speaks English, so its sentences are
// matched against patterns; one that has no pattern stays in English.
import { state } from "./address";
import { substitute } from "./patterns";
import { pageWords } from "./zh/page";
import { nameInChinese, sentenceInChinese, tableInChinese } from "./zh/solver";

export function language(): "en" | "zh" {
  return (state.lang || navigator.language).startsWith("zh") ? "zh" : "en";
}

export type Phrase = keyof typeof pageWords;

/** `{0}`, `{1}` and so on stand for the values. */
export function t(phrase: Phrase, ...values: (string | number)[]): string {
  return substitute(language() === "zh" ? pageWords[phrase] : phrase, values.map(String));
}

/** One of the solver's sentences. */
export function translate(text: string): string {
  return language() === "zh" ? sentenceInChinese(text) : text;
}

/** The name of a game, an example, a shape or a unit of progress. */
export function translateName(name: string): string {
  return language() === "zh" ? nameInChinese(name) : name;
}

/** An explanation's table, whose first row holds the headings. */
export function translateTable(rows: string[][]): string[][] {
  return language() === "zh" ? tableInChinese(rows) : rows;
}

/** Digits in threes, for counts. A string never goes through a floating-point number. */
export function grouped(count: string | number): string {
  return BigInt(count).toLocaleString("en");
}
