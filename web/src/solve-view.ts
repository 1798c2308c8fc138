import { addressWith, state } from "./address";
import { boardsOf } from "./board";
import { type Child, card, facts, fill, h } from "./dom";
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

function result({ answer, terms, next, sudden_win, notes: remarks }: Reply<"solve">): Child[] {
  const { element, boards } = boardsOf(terms);
  const light = (move: number): void =>
    boards.forEach((board, i) => board?.highlight(terms[i]?.picture?.marks[move] ?? []));
  const moves = (answer.drawing_moves ?? answer.moves).map((move, i) =>
    h(
      "li",
      { pointerenter: () => light(i), focusin: () => light(i), pointerleave: () => light(-1) },
      positionLink(next[i] ?? "", moveText(move)),
    ),
  );
  const summary = h(
    "section",
    { class: "card", id: "answer", "data-outcome": answer.outcome },
    h("div", { role: "status" }, verdict(answer.outcome, headline(answer))),
    evidence(answer, sudden_win),
    unfinished(answer),
    ...notes(remarks),
    moves.length > 0 && h("h2", {}, movesTitle(answer)),
    moves.length > 0 && h("ol", { class: "moves" }, ...moves),
    h(
      "a",
      { class: "button", href: addressWith({ view: "play", played: "" }) },
      t("Play from here"),
    ),
  );
  return [
    h("div", { class: "split" }, h("div", { class: "card stage" }, element), summary),
    explanation(answer),
  ];
}

export function solveView({ solver, games }: Services): Child[] {
  const output = h("div", { class: "output" });
  const solve = (): void =>
    attempt(output, form.fields, async () => {
      const request = { ...definitions(), position: state.position };
      const reply = await solver.ask("solve", request);
      fill(output, ...result(reply));
      if (reply.answer.convention !== "misere" || reply.answer.outcome === "unknown") return;
      output.removeAttribute("aria-busy");
      // The answer stands, even if the game has no such theory or the reader cancels.
      const theory = await solver.ask("genus", request).catch(unlessRefused);
      if (theory) output.append(genusCard(theory.answer) || "");
    });
  const form = new PositionForm(games, solve);
  solve();
  return [form.element, output];
}
