// The table comes first, then a formula's check, the period and the guesses, each as it is ready.
// A proof may take seconds, so it waits to be asked for.
import { type State, remember, state } from "./address";
import { type Child, aside, button, card, checkbox, fill, h, keepingFocus, select } from "./dom";
import { EdgesBox } from "./edges-box";
import { Field } from "./field";
import { t, titleOf } from "./language";
import { checkText, codeButtons, guessText, periodText, proofText } from "./law-display";
import { quotientText } from "./misere-display";
import type { Fields } from "./protocol";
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

const jobs = ["table", "csv", "check", "prove", "period", "quotient", "guess"] as const;
type Job = (typeof jobs)[number];

function request(): Fields {
  const { game, misere, from, to, length, alphabet, where, law, formula } = state;
  return { ...definitions(), game, misere, from, to, length, alphabet, where, law, formula };
}

function save(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  h("a", { href, download: `${name.replace(/[^\w.-]+/g, "-").slice(0, 60)}.csv` }).click();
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
  private readonly switches = h("div", { class: "row" });
  private readonly law = h("div");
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
  // A newer request interrupts an older one, which stays here and is asked again.
  private readonly owed = new Set<Job>();
  // The formula to prove, which is empty to find one. Null once anything has been changed since.
  private toProve: { formula: string } | null = null;
  private gameName = "table";
  private lowerBounds = "";

  constructor(private readonly solver: Solver) {}

  render(): Child[] {
    const { rules, game, from, to, length, alphabet, where, edges, formula } = this.inputs;
    const { table, csv, check, prove, period, quotient, guess } = this.outputs;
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
        h("div", { class: "row" }, game.element, from.element, to.element, this.switches),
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
    keepingFocus(() => this.showControls());
    if ("law" in changes) this.ask("check");
    else this.askAll();
  }

  private showControls(): void {
    for (const field of Object.values(this.inputs)) {
      const text = state[field.name as keyof State];
      if (field.input.value !== text) field.set(text);
    }
    const current = examples.findIndex(
      ({ rules, game }) => rules === state.rules && game === state.game,
    );
    const choices = examples.map(({ name, game }, i): [string, string] => [
      String(i),
      game ? t("built in: {0}", titleOf(name)) : titleOf(name),
    ]);
    fill(
      this.switches,
      select(t("Examples"), [["-1", "…"], ...choices], String(current), (index) => {
        const example = examples[Number(index)];
        if (example)
          this.set({ rules: example.rules, game: example.game, ...usualRange, formula: "" });
      }),
      checkbox(t("Misère: the last move loses"), state.misere !== "", (on) =>
        this.set({ misere: on ? "1" : "" }),
      ),
    );
    const laws: [string, string][] = [
      ["losing", t("lost when")],
      ["nimber", t("the nimber is")],
    ];
    fill(
      this.law,
      select(t("Claim"), laws, state.law, (law) => this.set({ law })),
    );
  }

  private askAll(): void {
    this.inputs.edges.showFor(state.game);
    this.owed.clear();
    this.dropProof();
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
    for (const job of wanted) {
      this.owed.add(job);
      if (job !== "table") fill(this.outputs[job]);
    }
    this.resume();
  }

  private resume(): void {
    const job = jobs.find((each) => this.owed.has(each));
    if (!job) return;
    const { formula, ...others } = this.inputs;
    const fields = job === "table" ? Object.values(others) : job === "check" ? [formula] : [];
    attempt(this.outputs[job], fields, async () => {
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
    });
  }

  private async table(): Promise<void> {
    const table = await this.solver.ask("table", request());
    this.gameName = table.game;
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
      unfinished(table),
      ...tableDisplay(table),
    );
  }

  private async csv(): Promise<void> {
    save(this.gameName, (await this.solver.ask("csv", request())).csv);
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
    fill(this.outputs.period, ...periodText((await this.solver.ask("period", request())).answer));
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
