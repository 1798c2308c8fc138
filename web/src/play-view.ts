import { addressWith, remember, state } from "./address";
import { type Board, boardsOf } from "./board";
import { type Child, button, checkbox, fill, h, note, select, setEnabled } from "./dom";
import { Field } from "./field";
import { t } from "./language";
import { Match } from "./match";
import { hintText, record, situation, standing } from "./match-display";
import { PositionForm } from "./position-form";
import type { Advice, Move, Turn } from "./protocol";
import { Refusal, type Solver } from "./solver";
import { addTraces } from "./traces";
import { type Services, attempt, definitions, moveText } from "./view";

// Long enough to see one's own move land before the answer comes.
const pauseBeforeAnswer = 550;

const isYours = (match: Match): boolean => !match.over && match.mover !== match.machine;

// Only the stage, the status and the record are drawn anew. The controls stay where they are, and
// so does the focus if one of them has it.
class PlayArea {
  readonly element = h("div", { class: "output" });
  private readonly status = h("div", { role: "status", id: "status", tabindex: "-1" });
  private readonly stage = h("div", { class: "card stage" });
  private readonly moves = h("div");
  private readonly buttons = {
    hint: this.control(t("Hint"), (match) => this.run(() => this.hint(match))),
    undo: this.control(t("Undo"), (match) => this.undo(match)),
    hurry: this.control(t("Move now"), (match) => this.answer(match, false)),
  };
  private readonly explain = h("a", { class: "button" }, t("Explain"));
  private readonly layout: HTMLElement;
  private match: Match | undefined;
  private boards: (Board | null)[] = [];
  private timer = 0;
  private byKeyboard = false;

  constructor(
    private readonly solver: Solver,
    private readonly fields: () => Field[],
  ) {
    this.element.addEventListener("keydown", () => (this.byKeyboard = true), true);
    this.element.addEventListener("pointerdown", () => (this.byKeyboard = false), true);
    // The second half of a double click may finish a move, but never begins the next one.
    const guard = (event: MouseEvent): void => {
      if (event.detail > 1 && !this.stage.querySelector(".chosen")) event.stopPropagation();
    };
    this.stage.addEventListener("click", guard, true);
    const controls = h("div", { class: "row" }, ...Object.values(this.buttons), this.explain);
    this.layout = h(
      "div",
      { class: "split match" },
      h("section", { class: "card turn" }, controls, this.status),
      this.stage,
      h("section", { class: "card" }, this.settings(), this.moves),
    );
  }

  start(): void {
    remember({ played: "" });
    this.resume();
  }

  /** Goes through the moves in the address. Those stay there until another move is made. */
  resume(): void {
    clearTimeout(this.timer);
    this.match = undefined;
    const machine = state.opponent === "friend" ? undefined : state.opponent === "first" ? 0 : 1;
    this.run(async () => {
      const match = new Match(await this.turnAt(state.position), machine);
      for (const left of state.played.split("\n").filter(Boolean)) {
        const { position, outcome } = match.turn;
        try {
          const move = await this.solver.ask("saved", { ...definitions(), position, left });
          match.advance(move, await this.turnAt(move.next, outcome), false);
        } catch (error) {
          if (!(error instanceof Refusal) || error.failure.limit) throw error;
          const count = match.plies.length + 1;
          this.proceed(match);
          return this.moves.prepend(
            note(t("Move {0} of the saved game is refused: {1}", count, error.message)),
          );
        }
      }
      this.proceed(match);
    });
  }

  private control(text: string, act: (match: Match) => void): HTMLElement {
    return button(text, () => this.match && act(this.match));
  }

  private settings(): HTMLElement {
    const times = ["1", "4", "15", "60"].map((time): [string, string] => [time, t("{0} s", time)]);
    return h(
      "div",
      { class: "row" },
      select(t("Thinking time"), times, state.seconds, (seconds) => remember({ seconds })),
      checkbox(t("Point out mistakes"), state.remarks === "on", (on) => {
        remember({ remarks: on ? "on" : "off" });
        if (this.match) fill(this.moves, record(this.match, on));
      }),
      button(t("Start again"), () => this.start()),
    );
  }

  private run(work: () => Promise<void>): void {
    attempt(this.element, this.fields(), work, () => this.resume());
  }

  private turnAt(position: string, before = ""): Promise<Turn> {
    return this.solver.ask("turn", { ...definitions(), position, before });
  }

  /** What the solver finds in its thinking time. If that is cut short, what it saw at first sight. */
  private async advice({ turn }: Match): Promise<Advice> {
    const milliseconds = String(1000 * (parseInt(state.seconds) || 1));
    try {
      const advice = await this.solver.ask("advice", {
        ...definitions(),
        position: turn.position,
        milliseconds,
      });
      if (turn.outcome === "unknown") turn.outcome = advice.outcome;
      return advice.move ? advice : turn;
    } catch (error) {
      if (error instanceof Refusal && error.failure.limit) return turn;
      throw error;
    }
  }

  private async hint(match: Match): Promise<void> {
    const advice = await this.advice(match);
    fill(this.status, standing(match), hintText(advice));
    this.boards.forEach((board, i) => {
      board?.mark(advice.terms[i]?.picture?.marks[0] ?? []);
      board?.reveal(true);
    });
  }

  private undo(match: Match): void {
    this.solver.drop();
    this.element.removeAttribute("aria-busy");
    match.undo();
    this.save(match);
  }

  /** The solver's move. */
  private answer(match: Match, thinks: boolean): void {
    clearTimeout(this.timer);
    if (!this.element.isConnected) return;
    this.run(async () => {
      const { move, proved } = thinks && !match.turn.proved ? await this.advice(match) : match.turn;
      if (move) await this.make(match, move, !proved);
    });
  }

  private async make(match: Match, move: Move, unproved = false): Promise<void> {
    match.advance(move, await this.turnAt(move.next, match.turn.outcome), unproved);
    this.save(match);
  }

  private save(match: Match): void {
    // The end of a whole sum is no ordinary move's result, so that move goes by its name.
    const played = match.plies.map(({ move }) => (move.to === "win" ? move.to : move.next));
    remember({ played: played.join("\n") });
    this.proceed(match);
  }

  private proceed(match: Match): void {
    clearTimeout(this.timer);
    this.match = match;
    this.show(match);
    if (!match.over && !isYours(match))
      this.timer = setTimeout(() => this.answer(match, true), pauseBeforeAnswer);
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

  private show(match: Match): void {
    const { turn } = match;
    const yours = isYours(match);
    const focused = document.activeElement;
    const hadFocus = this.byKeyboard && (this.stage.contains(focused) || focused === this.status);
    const play = (move: Move): void => {
      if (match.turn === turn) this.run(() => this.make(match, move));
    };
    const frames = (): Element[] => [...this.stage.querySelectorAll(".scroll")];
    const scrolled = frames().map(({ scrollLeft }) => scrollLeft);
    const { element, boards } = boardsOf(turn, yours ? play : undefined);
    addTraces((this.boards = boards), match);
    fill(this.stage, element, yours && this.listedMoves(turn, play));
    fill(this.status, standing(match), ...situation(match));
    fill(this.moves, record(match, state.remarks === "on"));
    setEnabled(this.buttons.hint, yours);
    setEnabled(this.buttons.undo, match.canUndo);
    setEnabled(this.buttons.hurry, !match.over && !yours && turn.move !== null);
    this.buttons.hurry.hidden = match.machine === undefined;
    this.explain.href = addressWith({ view: "solve", step: turn.position });
    this.layout.toggleAttribute("data-over", match.over);
    this.layout.dataset.plies = String(match.plies.length);
    if (this.layout.parentElement !== this.element) fill(this.element, this.layout);
    frames().forEach((frame, i) => (frame.scrollLeft = scrolled[i] ?? 0));
    if (hadFocus)
      (this.stage.querySelector<HTMLElement>("[tabindex='0'], button") ?? this.status).focus();
  }
}

export function playView(services: Services): Child[] {
  const area: PlayArea = new PlayArea(services.solver, () => form.fields);
  const opponents: [string, string][] = [
    ["perfect", t("grundy; you start")],
    ["first", t("grundy; it starts")],
    ["friend", t("A friend")],
  ];
  const menu = select(t("Opponent"), opponents, state.opponent, (opponent) => {
    remember({ opponent });
    area.resume();
  });
  // The address drops the moves when the game is another.
  const form: PositionForm = new PositionForm(services, () => area.resume(), menu);
  area.resume();
  return [form.element, area.element];
}
