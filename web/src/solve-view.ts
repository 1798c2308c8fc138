import { type State, addressWith, shownPosition, state } from "./address";
import { type Board, boardsOf } from "./board";
import { type Child, button, card, facts, fill, h } from "./dom";
import { grouped, t } from "./language";
import { genusCard } from "./misere-display";
import { PositionForm } from "./position-form";
import type { Answer, Reply } from "./protocol";
import {
  type Services,
  attempt,
  definitions,
  moveText,
  notes,
  positionLink,
  unfinished,
  unlessRefused,
  verdict,
} from "./view";

const firstMoves = 10;
const mostMoves = 1000;

function headline({ outcome }: Answer): string {
  return {
    win: t("The player to move wins"),
    loss: t("The player to move loses"),
    draw: t("Best play is a draw"),
    unknown: t("Unknown"),
  }[outcome];
}

function nimberText(answer: Answer, suddenWin: boolean): string {
  if (answer.nimber !== null) return answer.nimber;
  if (suddenWin) return t("none; a move wins at once");
  if (answer.convention === "misere") return t("none in misère play");
  return answer.infinite ? t("infinite, through a cycle") : t("not 0; the value was not computed");
}

function evidence(answer: Answer, suddenWin: boolean): Child {
  if (answer.outcome === "unknown") return null;
  return facts(
    [t("Nimber"), nimberText(answer, suddenWin), "nimber"],
    answer.length !== undefined && [t("Moves in best play"), answer.length, "length"],
    [t("Proved by"), answer.method, "method"],
  );
}

function movesTitle({ outcome, moves, move_count, moves_complete }: Answer): string {
  if (outcome === "draw") return t("Moves that keep the draw");
  if (moves_complete) return t("Winning moves: {0}", moves.length);
  return move_count
    ? t("Winning moves: {0}, of which {1} are shown", grouped(move_count), moves.length)
    : t("Some winning moves");
}

function explanation(answer: Answer): Child {
  const steps = [...(answer.plan ?? []), ...(answer.explanation ?? [])].map(({ text, rows }) => {
    const row = (cells: string[], i: number): HTMLElement =>
      h("tr", {}, ...cells.map((cell) => h(i === 0 ? "th" : "td", {}, cell)));
    const table =
      rows.length > 0 && h("div", { class: "scroll" }, h("table", {}, ...rows.map(row)));
    return h("li", {}, h("p", {}, text), table);
  });
  return steps.length > 0 && card(t("Why"), h("ol", { class: "steps" }, ...steps));
}

/** The picture shows one move at a time, since the spots of several would run together. */
function moveList({ answer, next }: Reply<"solve">, boards: (Board | null)[]): Child {
  const pick = (move: number, inPage = false): void => {
    items.forEach((item, i) =>
      item.firstElementChild?.setAttribute("aria-pressed", String(i === move)),
    );
    for (const board of boards) {
      board?.mark(board.picture.marks[move] ?? []);
      board?.reveal(inPage);
    }
  };
  const items = (answer.drawing_moves ?? answer.moves).map((move, i) =>
    h(
      "li",
      { pointermove: () => pick(i), focusin: () => pick(i) },
      button(String(i + 1), () => pick(i, true), { "aria-label": t("Show move {0}", i + 1) }),
      positionLink(next[i] ?? "", moveText(move)),
    ),
  );
  // The picture has no place to scroll to until it is in the page.
  queueMicrotask(() => pick(0));
  return (
    items.length > 0 &&
    h("div", {}, h("h2", {}, movesTitle(answer)), h("ol", { class: "moves" }, ...items))
  );
}

function playLinks(): Child {
  const link = (text: string, changes: Partial<State>): Child =>
    h("a", { class: "button", href: addressWith({ view: "play", ...changes }) }, text);
  return h(
    "div",
    { class: "row" },
    state.played && link(t("Back to the game"), {}),
    link(t("Play from here"), { position: shownPosition(), played: "" }),
  );
}

function result(reply: Reply<"solve">, more: false | (() => void)): Child[] {
  const { answer, sudden_win, notes: remarks } = reply;
  const { element, boards } = boardsOf(reply);
  const summary = h(
    "section",
    { class: "card", id: "answer", "data-outcome": answer.outcome },
    h("div", { role: "status" }, verdict(answer.outcome, headline(answer))),
    evidence(answer, sudden_win),
    unfinished(answer),
    ...notes(remarks),
    moveList(reply, boards),
    more && h("p", {}, button(t("Show more moves"), more, { class: "link" })),
    playLinks(),
  );
  return [
    h("div", { class: "split" }, h("div", { class: "card stage" }, element), summary),
    explanation(answer),
  ];
}

export function solveView(services: Services): Child[] {
  const { solver } = services;
  const output = h("div", { class: "output" });
  const solve = (moves = firstMoves): void =>
    attempt(output, form.fields, async () => {
      const request = { ...definitions(), position: shownPosition(), moves: String(moves) };
      const reply = await solver.ask("solve", request);
      const mayBeMore =
        !reply.answer.moves_complete && reply.next.length === moves && moves < mostMoves;
      fill(output, ...result(reply, mayBeMore && (() => solve(10 * moves))));
      if (reply.answer.convention !== "misere" || reply.answer.outcome === "unknown") return;
      output.removeAttribute("aria-busy");
      // The answer stands, even if the game has no such theory or the reader cancels.
      const theory = await solver.ask("genus", request).catch(unlessRefused);
      if (theory) output.append(genusCard(theory.answer) || "");
    });
  const form = new PositionForm(services, () => solve());
  solve();
  return [form.element, output];
}
