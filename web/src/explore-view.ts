// The table comes first, then a formula's check, the period and the guesses, each as it is ready.
// A proof may take seconds, so it waits to be asked for.
import { type State, remember, state } from "./address";
import {
  type Child,
  aside,
  button,
  card,
  checkbox,
  fill,
  h,
  note,
  select,
  setControl,
} from "./dom";
import { EdgesBox } from "./edges-box";
import { Field } from "./field";
import { grouped, t, titleOf } from "./language";
import { checkText, codeButtons, guessText, periodText, proofText } from "./law-display";
import { quotientText } from "./misere-display";
import type { Fields, Reply } from "./protocol";
import { Refusal, type Solver } from "./solver";
import { tableDisplay } from "./table-display";
import { type Services, attempt, definitions, notes, unfinished, unlessRefused } from "./view";

const firstRule = "h(n) -> h(n-k) for k in [1, 3, 4]";
const builtInGames = ["wythoff", "kayles", "subtract:squares", "grundy", "officers", "chomp"];
const examples = [
  ...RULE_EXAMPLES.map(({ name, rules }) => ({ name: name.replaceAll("-", " "), rules, game: "" })),
  ...builtInGames.map((game) => ({ name: game, rules: "", game })),
];

const usualRange = { from: "", to: "", length: "", alphabet: "", where: "" };

// In milliseconds. A long table is shown as far as it has come, first after this long.
const firstLook = 1000;

const jobs = ["table", "csv", "check", "prove", "period", "quotient", "guess"] as const;
type Job = (typeof jobs)[number];

function request(): Fields {
  const { game, misere, from, to, length, alphabet, where, law, formula } = state;
  return { ...definitions(), game, misere, from, to, length, alphabet, where, law, formula };
}

function save(name: string, ending: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  h("a", {
    href,
    download: `${name.replace(/[^\p{L}\p{N}_.-]+/gu, "-").slice(0, 60)}${ending}.csv`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

class Explorer {
  private readonly outputs: Record<Job, HTMLElement> = {
    table: h("div", { id: "table" }),
    csv: h("div"),
    check: h("div", { id: "checked", role: "status" }),
    prove: h("div", { id: "proof", role: "status" }),
    period: h("div", { id: "period" }),
    quotient: h("div", { id: "quotient" }),
    guess: h("div", { id: "guesses" }),
  };
  private readonly examples = select(
    t("Examples"),
    [
      ["-1", "…"],
      ...examples.map(({ name, game }, i): [string, string] => [
        String(i),
        game ? t("built in: {0}", titleOf(name)) : titleOf(name),
      ]),
    ],
    "-1",
    (index) => {
      const example = examples[Number(index)];
      if (example)
        this.set({ rules: example.rules, game: example.game, ...usualRange, formula: "" });
    },
  );
  private readonly misere = checkbox(t("Misère: the last move loses"), false, (on) =>
    this.set({ misere: on ? "1" : "" }),
  );
  private readonly law = select(
    t("Claim"),
    [
      ["losing", t("lost when")],
      ["nimber", t("the nimber is")],
    ],
    "",
    (law) => this.set({ law }),
  );
  private readonly inputs = {
    rules: this.field("rules", t("Rules"), firstRule),
    game: this.field("game", t("Game"), t("the first rule's")),
    from: this.field("from", t("From"), "0"),
    to: this.field("to", t("To")),
    length: this.field("length", t("Length")),
    alphabet: this.field("alphabet", t("Letters")),
    where: this.field("where", t("Only where")),
    edges: new EdgesBox(() => this.askAll()),
    formula: this.field("formula", t("Formula"), "n % 7 == 0"),
  };
  // A newer request interrupts an older one, which stays here and is asked again. Only a new table
  // interrupts a table.
  private readonly owed = new Set<Job>();
  // The formula to prove, which is empty to find one. Null once anything has been changed since.
  private toProve: { formula: string } | null = null;
  // If the table was cancelled, how long its rows took. The file is given as long.
  private timeOfRows = 0;
  private lowerBounds = "";

  constructor(private readonly solver: Solver) {}

  render(): Child[] {
    const { rules, game, from, to, length, alphabet, where, edges, formula } = this.inputs;
    const { table, csv, check, prove, period, quotient, guess } = this.outputs;
    const switches = h("div", { class: "row" }, this.examples, this.misere);
    // A field reports its text after a pause, and by then a proof must be gone.
    for (const { input } of Object.values(this.inputs))
      input.addEventListener("input", () => this.dropProof());
    this.showControls();
    this.askAll();
    return [
      h(
        "section",
        { class: "card form" },
        rules.element,
        h("div", { class: "row" }, game.element, from.element, to.element, switches),
        h("div", { class: "row" }, length.element, alphabet.element, where.element),
        edges.element,
      ),
      h(
        "div",
        { class: "split" },
        h(
          "section",
          { class: "card" },
          table,
          button(t("Download CSV"), () => this.ask("csv")),
          csv,
        ),
        h(
          "div",
          { class: "output" },
          card(t("Patterns"), period, quotient, guess),
          card(t("Try a formula"), h("div", { class: "row" }, this.law, formula.element), check),
          card(
            t("Proof"),
            h(
              "div",
              { class: "row" },
              button(t("Prove the formula"), () =>
                state.formula.trim() === "" ? formula.input.focus() : this.askProof(state.formula),
              ),
              button(t("Find a law and prove it"), () => this.askProof("")),
            ),
            prove,
          ),
        ),
      ),
    ];
  }

  private field(name: keyof State, label: string, placeholder = ""): Field {
    const change = (value: string): void => {
      // Whoever starts on a rule wants its table, and not that of the built-in game last shown.
      if (name === "rules" && state.rules === "") return this.set({ rules: value, game: "" });
      remember({ [name]: value });
      this.showChoices();
      if (name === "formula") this.ask("check");
      else this.askAll();
    };
    return new Field({
      name,
      label,
      placeholder,
      change,
      value: state[name],
      lines: name === "rules",
    });
  }

  private set(changes: Partial<State>): void {
    remember(changes);
    this.dropProof();
    this.showControls();
    if ("law" in changes) this.ask("check");
    else this.askAll();
  }

  private showControls(): void {
    for (const field of Object.values(this.inputs)) {
      const text = state[field.name as keyof State];
      if (field.input.value !== text) field.set(text);
    }
    this.showChoices();
  }

  private showChoices(): void {
    const current = examples.findIndex(
      ({ rules, game }) => rules === state.rules && game === state.game,
    );
    setControl(this.examples, String(current));
    setControl(this.misere, state.misere !== "");
    setControl(this.law, state.law);
  }

  private askAll(): void {
    this.inputs.edges.showFor(state.game);
    this.owed.clear();
    this.dropProof();
    fill(this.outputs.csv);
    this.ask("table", "check", "period", "quotient", "guess");
  }

  private askProof(formula: string): void {
    this.toProve = { formula };
    this.ask("prove");
  }

  private dropProof(): void {
    this.toProve = null;
    this.owed.delete("prove");
    fill(this.outputs.prove);
    this.outputs.prove.removeAttribute("aria-busy");
  }

  private ask(...wanted: Job[]): void {
    const waits = this.owed.has("table");
    for (const job of wanted) {
      this.owed.add(job);
      if (job !== "table") fill(this.outputs[job]);
    }
    if (!waits) this.resume();
  }

  private resume(): void {
    const job = jobs.find((each) => this.owed.has(each));
    if (!job) return;
    const { formula, ...others } = this.inputs;
    const fields = job === "table" ? Object.values(others) : job === "check" ? [formula] : [];
    attempt(
      this.outputs[job],
      fields,
      async () => {
        let refusal: Refusal | undefined;
        try {
          await this[job]();
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          refusal = error;
          if (job === "table" || error.failure.limit === "cancelled") this.owed.clear();
        }
        this.owed.delete(job);
        this.resume();
        if (refusal) throw refusal;
      },
      () => (job === "table" ? this.askAll() : this.ask(job)),
    );
  }

  // Cancelling ends the solver and all that it knows, so the rows are fetched as they come.
  private async table(): Promise<void> {
    this.timeOfRows = 0;
    let shown: Reply<"table"> | undefined;
    for (let time = firstLook; !shown || shown.limit === "cancelled"; time *= 2) {
      try {
        shown = await this.solver.ask("table", { ...request(), milliseconds: String(time) });
      } catch (error) {
        if (!shown || !(error instanceof Refusal) || !error.failure.limit) throw error;
        this.timeOfRows = time - firstLook;
        this.owed.clear();
        const again = button(t("Try again"), () => this.askAll());
        return this.showTable(shown, unfinished({ reason: error.message }), again);
      }
      const goesOn = shown.limit === "cancelled";
      // Nobody asked for this much, and the patterns are waiting.
      if (goesOn && state.to === "" && time > firstLook) {
        this.timeOfRows = time;
        return this.showTable(
          shown,
          note(t("The table is slow, so it stops here. Fill in To to go further.")),
        );
      }
      this.showTable(
        shown,
        goesOn ? note(t("These are the positions so far.")) : unfinished(shown),
      );
      this.outputs.table.removeAttribute("aria-busy");
    }
  }

  private showTable(table: Reply<"table">, ...remarks: Child[]): void {
    this.lowerBounds = table.from
      .flatMap((least, i) => (least === "0" ? [] : `${table.names[i]} ≥ ${least}`))
      .concat(state.where.trim() || [])
      .join(", ");
    this.inputs.from.input.placeholder = (table.lists && table.from[0]) || "0";
    this.inputs.to.input.placeholder = table.to[0] ?? "";
    this.inputs.length.input.placeholder = table.length;
    this.inputs.alphabet.input.placeholder = table.alphabet;
    if (!table.heaps) this.owed.delete("period");
    if (!table.heaps || !table.misere) this.owed.delete("quotient");
    const title = table.outcomes
      ? t("Outcomes of {0}", table.game)
      : t("Nimbers of {0}", table.game);
    fill(
      this.outputs.table,
      h("h2", {}, title),
      ...notes(table.notes),
      ...remarks,
      ...tableDisplay(table),
    );
  }

  private async csv(): Promise<void> {
    const { csv, game, size, limit } = await this.solver.ask("csv", {
      ...request(),
      milliseconds: String(this.timeOfRows),
    });
    save(state.misere ? `misere-${game}` : game, limit ? "-unfinished" : "", csv);
    if (limit)
      fill(
        this.outputs.csv,
        note(t("The table is unfinished, so the file has only {0} positions.", grouped(size))),
      );
  }

  private async check(): Promise<void> {
    if (state.formula.trim() === "") return;
    const { answer, notes: warnings } = await this.solver.ask("check", request());
    fill(this.outputs.check, ...notes(warnings), ...checkText(answer, state.law));
  }

  private async prove(): Promise<void> {
    const asked = this.toProve;
    fill(this.outputs.prove, aside(t("Looking for a proof…")));
    const reply = await this.solver.ask("prove", { ...request(), ...asked });
    if (asked === null || asked !== this.toProve) return;
    fill(
      this.outputs.prove,
      ...notes(reply.notes),
      ...proofText(reply.answer),
      codeButtons(reply.code),
    );
  }

  private async period(): Promise<void> {
    const { answer } = await this.solver.ask("period", request());
    const whole =
      this.lowerBounds && aside(t("A period is sought from heap 0, wherever the table starts."));
    fill(this.outputs.period, ...periodText(answer), whole);
  }

  private async quotient(): Promise<void> {
    const reply = await this.solver.ask("quotient", request()).catch(unlessRefused);
    if (reply) fill(this.outputs.quotient, ...quotientText(reply.answer));
  }

  private async guess(): Promise<void> {
    fill(this.outputs.guess, aside(t("Looking for a formula…")));
    const { answer, code } = await this.solver.ask("guess", request());
    const { guesses, not_found: missing } = answer;
    const items = guesses.map((guess) =>
      guessText(guess, this.lowerBounds, () =>
        this.set({ law: guess.kind, formula: guess.formula }),
      ),
    );
    fill(
      this.outputs.guess,
      ...items,
      items.length === 0 && h("p", {}, t("No formula was found.")),
      items.length > 0 &&
        missing.includes("nimber") &&
        h("p", {}, t("No formula was found for the nimber.")),
      items.length > 0 &&
        missing.includes("losing") &&
        h("p", {}, t("No formula was found for the losing positions.")),
      codeButtons(code),
    );
  }
}

export function exploreView({ solver }: Services): Child[] {
  if (state.rules === "" && state.game === "") remember({ rules: firstRule });
  return new Explorer(solver).render();
}
