// The solver's text in Simplified Chinese. Names and tables are kept apart from sentences, so that
// a vertex called "nim" or "loses" keeps its name.
import { translator } from "../patterns";
import { errors } from "./errors";
import { explanations } from "./explanations";
import { gameRules } from "./games";
import { limits } from "./limits";
import { methods } from "./methods";
import { names, tableWords } from "./names";
import { pictures } from "./pictures";

export const sentences = {
  ...errors,
  ...limits,
  ...explanations,
  ...methods,
  ...pictures,
  ...gameRules,
};

export const sentenceInChinese = translator(sentences);
export const nameInChinese = translator(names);
const wordInChinese = translator(tableWords);

// Other columns hold numbers, positions and the names of vertices.
const columnsOfWords = ["opponent", "moves left", "branches"];

export function tableInChinese(rows: string[][]): string[][] {
  const headings = rows[0] ?? [];
  const isSum = headings.includes("binary") || headings[0] === "heap";
  const totalRow = isSum ? rows.length - 1 : undefined;
  const isWord = (row: number, column: number): boolean =>
    row === 0 ||
    (row === totalRow && column === 0) ||
    columnsOfWords.includes(headings[column] ?? "");
  return rows.map((cells, row) =>
    cells.map((cell, column) => (isWord(row, column) ? wordInChinese(cell) : cell)),
  );
}
