// The page's own words, which po/page/zh.po translates. The solver is told the language with each
// request, so whatever it says arrives ready to be shown.
import { state } from "./address";

const { phrases, titles } = CHINESE;

export function language(): "en" | "zh" {
  return (state.lang || navigator.language).startsWith("zh") ? "zh" : "en";
}

function lookUp(table: Record<string, string>, english: string): string {
  return (language() === "zh" && table[english]) || english;
}

/** `{0}`, `{1}` and so on stand for the values. The phrase is a literal, so that a test finds it. */
export function t(phrase: string, ...values: (string | number)[]): string {
  return lookUp(phrases, phrase).replace(/\{(\d)\}/g, (_, i: string) => String(values[Number(i)]));
}

/** Of a game, an example or a shape. */
export function titleOf(name: string): string {
  return lookUp(titles, name);
}

/** Digits in threes, for counts. A string never goes through a floating-point number. */
export function grouped(count: string | number): string {
  return BigInt(count).toLocaleString("en");
}

/** The ways to read the first line of a graph's edges. */
export const firstLines = (): Record<string, string> => ({
  auto: t("Tell from the text"),
  yes: t("A header"),
  no: t("An edge"),
  counts: t("Counts of vertices and edges"),
});

/** The solver names the program's options. Here each has a control, which goes by its caption. */
export function inPageWords(message: string): string {
  const captions: Record<string, string> = {
    header: t("The first line"),
    to: t("To"),
    length: t("Length"),
    alphabet: t("Letters"),
    where: t("Only where"),
    misere: t("Misère: the last move loses"),
  };
  const options = /--(header|to|length|alphabet) ([\w.]*\w)|--(where|misere)\b/g;
  return message
    .replace("`grundy games`", t("the menu of games"))
    .replace(options, (_, option = "", value = "", flag = "") => {
      const given = option === "header" ? firstLines()[value as string] : (value as string);
      return `“${captions[(option || flag) as string]}${given ? `: ${given}` : ""}”`;
    });
}
