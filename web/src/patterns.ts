// Translation by patterns. An English pattern matches a whole text, and numbers its gaps in order:
//   {0}   any text, kept as it is, such as a position
//   {@0}  the same, with no space in it
//   {#0}  a number
//   {*0}  a phrase, which is translated in its turn
// "heap(s)" matches both "heap" and "heaps". A translation writes every gap as {0}.

const gaps: Record<string, string> = {
  "": "(.+?)",
  "@": "(\\S+?)",
  // The solver shortens a long number to its ends and its length.
  "#": "(\\d+(?:\\.{3}\\d+ \\(\\d+ digits\\))?)",
  "*": "(.+?)",
};
const gap = /\{([@#*]?)\d\}/g;

// Matching a pattern with several gaps takes more than linear time.
const longestTranslated = 1000;

export function substitute(pattern: string, values: string[]): string {
  return pattern.replace(/\{(\d)\}/g, (_, index: string) => values[Number(index)] ?? "");
}

function compile(english: string): { whole: RegExp; kinds: string[] } {
  // Literal text and the kinds of gaps alternate.
  const pieces = english.split(gap);
  const literal = (text: string): string =>
    text.replace(/[.*+?^$(){}[\]|\\]/g, "\\$&").replaceAll("\\(s\\)", "s?");
  const source = pieces.map((piece, i) => (i % 2 === 0 ? literal(piece) : gaps[piece])).join("");
  return { whole: new RegExp(`^${source}$`, "s"), kinds: pieces.filter((_, i) => i % 2 === 1) };
}

/** A text or phrase with no pattern stays in English, and is reported to `missed`. */
export type Translator = (text: string, missed?: (english: string) => void) => string;

/** An entry with no gap is preferred, and then the first pattern that matches. */
export function translator(entries: Record<string, string>): Translator {
  const all = Object.entries(entries).map(([english, to]) => ({ ...compile(english), to }));
  const patterns = all.sort((a, b) => Math.sign(a.kinds.length) - Math.sign(b.kinds.length));
  const translate: Translator = (text, missed) => {
    for (const { whole, kinds, to } of text.length > longestTranslated ? [] : patterns) {
      const values = whole.exec(text)?.slice(1);
      if (!values) continue;
      return substitute(
        to,
        values.map((value, i) => (kinds[i] === "*" ? translate(value, missed) : value)),
      );
    }
    missed?.(text);
    return text;
  };
  return translate;
}
