// The page's own words are looked up whole. The solver speaks English, so its sentences are
// matched against patterns; one that has no pattern stays in English.
import { state } from "./address";
import { pageWords } from "./zh/page";
import { solverWords } from "./zh/solver";

export function language(): "en" | "zh" {
  return (state.lang || navigator.language).startsWith("zh") ? "zh" : "en";
}

function substitute(pattern: string, values: string[]): string {
  return pattern.replace(/\{(\d)\}/g, (_, index: string) => values[Number(index)] ?? "");
}

export type Phrase = keyof typeof pageWords;

/** `{0}`, `{1}` and so on stand for the values. */
export function t(phrase: Phrase, ...values: (string | number)[]): string {
  return substitute(language() === "zh" ? pageWords[phrase] : phrase, values.map(String));
}

const patterns = Object.entries(solverWords).map(([english, chinese]) => {
  const escaped = english.replace(/[.*+?^$()[\]|\\]/g, "\\$&").replace(/\{\d\}/g, "(.*?)");
  return { english: new RegExp(`^${escaped}$`, "s"), chinese };
});

// Matching a pattern with several gaps takes more than linear time.
const longestTranslated = 600;

export function translate(text: string): string {
  if (language() === "en" || text.length > longestTranslated) return text;
  if (Object.hasOwn(solverWords, text)) return solverWords[text] ?? text;
  for (const { english, chinese } of patterns) {
    const found = english.exec(text);
    if (found) return substitute(chinese, found.slice(1).map(translate));
  }
  return text;
}

/** Digits in threes, for counts. A string never goes through a floating-point number. */
export function grouped(count: string | number): string {
  return BigInt(count).toLocaleString("en");
}
