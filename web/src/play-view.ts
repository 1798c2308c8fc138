import { addressWith, remember, state } from "./address";
import { boardsOf } from "./board";
import { type Child, aside, button, fill, h, select } from "./dom";
import { Field } from "./field";
import { t } from "./language";
import { Match } from "./match";
import { hintText, record, standing } from "./match-display";
import { PositionForm } from "./position-form";
import type { Advice, Move, Turn } from "./protocol";
import { Refusal, type Solver } from "./solver";
import { type Services, attempt, definitions, moveText } from "./view";

// Long enough to see one's own move land before the answer comes.
const thinkingTime = 550;

class PlayArea {
  readonly element = h("div", { class: "output" });
  private readonly status = h("div", { role: "status", id: "status", tabindex: "-1" });
  private timer = 0;
  private byKeyboard = false;

  constructor(
    private readonly solver: Solver,
    private readonly fields: () => Field[],
  ) {
    this.element.addEventListener("keydown", () => (this.byKeyboard = true), true);
    this.element.addEventListener("pointerdown", () => (this.byKeyboard = false), true);
  }

  start(): void {
    remember({ played: "" });
    this.resume();
  }

  /** Goes through the moves in the address, as far as they are legal. */
  resume(): void {
    clearTimeout(this.timer);
    const machine = state.opponent === "friend" ? undefined : state.opponent === "first" ? 0 : 1;
    this.run(async () => {
      const match = new Match(await this.turnAt(state.position), machine);
      try {
        for (const typed of state.played.split("\n").filter(Boolean)) {
          const { position, outcome } = match.turn;
          const move = await this.solver.ask("move", { ...definitions(), position, typed });
          match.advance(move, await this.turnAt(move.next, outcome), false);
        }
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
      this.proceed(match);
    });
  }

  private run(work: () => Promise<void>): void {
    attempt(this.element, this.fields(), work);
  }

  private turnAt(position: string, before = ""): Promise<Turn> {
    return this.solver.ask("turn", { ...definitions(), position, before });
  }

  /** The solver's whole effort. If that is cut short, what it had found at first sight. */
  private async advice({ turn }: Match): Promise<Advice> {
    try {
      const advice = await this.solver.ask("advice", { ...definitions(), position: turn.position });
      if (turn.outcome === "unknown") turn.outcome = advice.outcome;
      return advice;
    } catch (error) {
      if (error instanceof Refusal && error.failure.limit) return turn;
      throw error;
    }
  }

  private proceed(match: Match): void {
    clearTimeout(this.timer);
    // The end of a whole sum is no ordinary move's result, so that move goes by its name.
    const played = match.plies.map(({ move }) => (move.to === "win" ? move.to : move.next));
    remember({ played: played.join("\n") });
    this.show(match);
    if (match.over || match.mover !== match.machine) return;
    this.timer = setTimeout(() => {
      if (!this.element.isConnected) return;
      this.run(async () => {
        const { move, proved } = match.turn.proved ? match.turn : await this.advice(match);
        if (move) await this.make(match, move, !proved);
      });
    }, thinkingTime);
  }

  private async make(match: Match, move: Move, unproved = false): Promise<void> {
    match.advance(move, await this.turnAt(move.next, match.turn.outcome), unproved);
    this.proceed(match);
  }

  private listedMoves({ listed, more, position }: Turn, play: (move: Move) => void): Child {
    if (listed.length === 0 && !more) return null;
    const typed: Field = new Field({
      name: "typed",
      label: t("Or type what your move leaves, and press Enter"),
      value: "",
      patient: true,
      change: (text) => {
        this.solver.ask("move", { ...definitions(), position, typed: text }).then(play, (error) => {
          if (error instanceof Refusal) typed.mark(error.failure);
        });
      },
    });
    const choices = listed.map((move) => h("button", { click: () => play(move) }, moveText(move)));
    return h("div", {}, h("div", { class: "choices" }, ...choices), more && typed.element);
  }

  private controls(match: Match, yours: boolean): HTMLElement {
    const undo = (): void => {
      this.solver.drop();
      this.element.removeAttribute("aria-busy");
      match.undo();
      this.proceed(match);
    };
    const hint = (): void => this.run(async () => this.show(match, await this.advice(match)));
    const explanation = addressWith({ view: "solve", position: match.turn.position });
    return h(
      "div",
      { class: "row" },
      button(t("Hint"), hint, { disabled: !yours }),
      button(t("Undo"), undo, { disabled: !match.canUndo }),
      button(t("Start again"), () => this.start()),
      h("a", { class: "button", href: explanation }, t("Explain")),
    );
  }

  private show(match: Match, hint?: Advice): void {
    const { turn } = match;
    const yours = !match.over && match.mover !== match.machine;
    const hadFocus = this.byKeyboard && this.element.contains(document.activeElement);
    const play = (move: Move): void => {
      if (match.turn === turn) this.run(() => this.make(match, move));
    };
    const stage = h(
      "div",
      { class: "card stage" },
      boardsOf((hint ?? turn).terms, yours ? play : undefined).element,
      yours && this.listedMoves(turn, play),
    );
    const goal = turn.misere ? t("Whoever cannot move wins.") : t("Whoever cannot move loses.");
    fill(this.status, standing(match), aside(goal), hint && hintText(hint));
    const side = h(
      "section",
      { class: "card" },
      this.status,
      this.controls(match, yours),
      record(match),
    );
    const marks = { "data-over": match.over, "data-plies": String(match.plies.length) };
    fill(this.element, h("div", { class: "split", ...marks }, stage, side));
    if (hadFocus)
      (stage.querySelector<HTMLElement>("[tabindex='0'], button") ?? this.status).focus();
  }
}

export function playView({ solver, games }: Services): Child[] {
  const area: PlayArea = new PlayArea(solver, () => form.fields);
  const opponents: [string, string][] = [
    ["perfect", t("grundy; you start")],
    ["first", t("grundy; it starts")],
    ["friend", t("A friend")],
  ];
  const menu = select(t("Opponent"), opponents, state.opponent, (opponent) => {
    remember({ opponent });
    area.start();
  });
  const form: PositionForm = new PositionForm(games, () => area.start(), menu);
  area.resume();
  return [form.element, area.element];
}
