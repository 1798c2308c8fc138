// The requests that web/bridge answers. Every number of a game is a string, so it stays exact.

export type Outcome = "win" | "loss" | "draw" | "unknown";
export type Fields = Record<string, string>;

export interface Stopped {
  limit?: "time" | "memory" | "size" | "cancelled";
  reason?: string;
}

/** Bad input in a field, or a limit that left no answer. */
export interface Failure extends Stopped {
  failure: string;
  field?: string;
  line?: number;
  column?: number;
}

export interface Move {
  from: string;
  to: string;
  /** The whole position afterwards. */
  next: string;
}

export interface Gesture extends Move {
  clicks: number[];
  touches: number[];
}

export interface Spot {
  shape: string;
  label: string;
  row: number;
  column: number;
}

export interface Picture {
  svg: string;
  hint: string;
  ordered: boolean;
  /** For each move marked, the spots that it touches in this picture. */
  marks: number[][];
  spots: Spot[];
  gestures: Gesture[];
}

export interface Term {
  text: string;
  picture: Picture | null;
}

export interface Terms {
  /** The first few. */
  terms: Term[];
  term_count: number;
}

export interface Answer extends Stopped {
  position: string;
  convention: "normal" | "misere";
  outcome: Outcome;
  nimber: string | null;
  moves: { part: number; from: string; to: string }[];
  drawing_moves?: { part: number; from: string; to: string }[];
  moves_complete: boolean;
  move_count: string | null;
  method: string | null;
  length?: string;
  infinite?: boolean;
  genus?: string;
  misere_nimber?: string;
  tame?: boolean;
  form?: string;
  explanation?: { text: string; rows: string[][] }[];
  plan?: Answer["explanation"];
}

export interface Advice extends Terms {
  outcome: Outcome;
  proved: boolean;
  /** Null at the end of the game, or if it is not `proved`. */
  move: Move | null;
}

export interface Turn extends Advice {
  position: string;
  misere: boolean;
  /** Whether the move that led here gave up the outcome that the request named as `before`. */
  mistake: boolean;
  /** The moves in terms that have nothing to click, and whether there are more of them. */
  listed: Move[];
  more: boolean;
}

export interface Cell {
  numbers: string[];
  position: string;
  outcome: Outcome;
  nimber: string;
}

export interface Table extends Stopped {
  game: string;
  size: string;
  losing: string;
  heaps: boolean;
  misere: boolean;
  /** Whether the cells form no box, and whether that is because they hold lists or strings. */
  listed: boolean;
  lists: boolean;
  length: string;
  alphabet: string;
  outcomes: boolean;
  from: string[];
  to: string[];
  names: string[];
  plot: string | null;
  cells: Cell[];
}

export interface GameInfo {
  name: string;
  aliases: string[];
  rules: string;
  example: string;
}

export interface Period {
  status: "proved" | "observed" | "unknown";
  period: number | string | null;
  start: number | string | null;
  saltus: number | string | null;
  computed: number | string;
}

export interface Quotient {
  status: "proved" | "partial" | "unknown";
  to: number | null;
  order: number | null;
  period: number | null;
  start: number | null;
  relations: string[];
  losing: string[];
  heaps: string[];
}

export interface Guess {
  kind: "losing" | "nimber";
  formula: string;
  status: "proved" | "checked";
  checked: string;
  further: string;
  method: string | null;
}

export interface Check extends Stopped {
  holds: boolean | null;
  checked: string;
  counterexample: string | null;
  claimed?: string;
  actual?: string;
  options?: { position: string; outcome: Outcome; nimber: string | null }[];
}

export interface Proof extends Stopped {
  status: "proved" | "refuted" | "unknown";
  kind: "losing" | "nimber";
  /** Null if no law was found, or if the law is only an automaton. */
  formula: string | null;
  domain: string | null;
  counterexample: string | null;
  claimed?: string;
  actual?: string | null;
  method: string;
  game: string;
  convention: "normal" | "misere";
}

/** Laws as functions to paste into a program. */
export type Code = { cpp: string; python: string } | null;

export interface Replies {
  /** `misere_names` has the names that stand for another game in misère play, with that game. */
  games: { answer: { games: GameInfo[] }; version: string; misere_names: Record<string, string> };
  solve: { answer: Answer; next: string[]; sudden_win: boolean } & Terms;
  genus: { answer: Answer };
  turn: Turn;
  advice: Advice;
  move: Move;
  saved: Move;
  table: Table;
  csv: { csv: string; game: string; size: string } & Stopped;
  period: { answer: Period };
  quotient: { answer: Quotient };
  guess: { answer: { guesses: Guess[]; not_found: Guess["kind"][] } & Stopped; code: Code };
  check: { answer: Check };
  prove: { answer: Proof; code: Code };
}

export type Reply<Kind extends keyof Replies> = Replies[Kind] & { notes: string[] };

export interface Progress {
  /** Such as "{0} heaps", where `done` goes in the gap. */
  words: string;
  done: number;
  total: number;
}

export interface ToWorker {
  module: WebAssembly.Module;
  fields: Fields;
}

export type FromWorker = { progress: Progress } | { reply: object } | { crash: string };
