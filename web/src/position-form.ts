// Choosing a position, for solving or for playing.
import { remember, shownPosition, state } from "./address";
import { type Child, aside, checkbox, fill, h, select, setControl } from "./dom";
import { EdgesBox } from "./edges-box";
import { Field } from "./field";
import { t, titleOf } from "./language";
import type { GameInfo } from "./protocol";
import type { Services } from "./view";

const misereWord = /^\s*mis[eè]re\s+/i;

// Up to the last + that joins terms. One within a word, as in 1e+9, does not.
const earlierTerms = /^.*(?:\s[+＋]|[+＋](?=\s|\p{L}|$))\s*/su;

const withOwnEdges = (example: string): string => example.replace(/^graph:\S+/, "graph:edges");

/** A position as the word for misère play, the terms before the last, and the last. */
function cut(position: string): { misere: string; earlier: string; last: string } {
  const misere = misereWord.exec(position)?.[0] ?? "";
  const earlier = earlierTerms.exec(position.slice(misere.length))?.[0] ?? "";
  return { misere, earlier, last: position.slice(misere.length + earlier.length).trimStart() };
}

/** The game whose name or alias starts the term, and that name. */
function gameOf(term: string, games: GameInfo[]): { game: GameInfo; name: string } | undefined {
  const text = term.normalize("NFKC").toLowerCase();
  return games
    .flatMap((game) => [game.name, ...game.aliases].map((name) => ({ game, name })))
    .filter(({ name }) => text.startsWith(name) && !/[a-z_-]/.test(text.charAt(name.length)))
    .sort((a, b) => b.name.length - a.name.length)[0];
}

/** One rule of each kind of position that is more than a few numbers. */
const ruleExamples = () => [
  {
    title: t("A list: take from the front heap"),
    rules:
      "front(a: list) -> front([a[0]-k] + a[1:]) if a for k in 1..a[0]-1\nfront(a: list) -> front(a[1:]) if a",
    position: "front 3 1 4",
  },
  {
    title: t("A string: remove two neighbouring x's"),
    rules: 'flip(s: str) -> flip(s[:i]) + flip(s[i+2:]) for i in 0..len(s)-2 if s[i:i+2] == "xx"',
    position: "flip xxoxxxx + nim 1",
  },
  {
    title: t("A move that wins at once: three x's in a row"),
    rules:
      'row(s: str) -> row(s[:i] + "x" + s[i+1:]) for i in 0..len(s)-1 if s[i] == "."\nrow(s: str) -> win if "xx." in s or "x.x" in s or ".xx" in s',
    position: "row .......",
  },
];

export class PositionForm {
  readonly element: HTMLElement;
  readonly fields: Field[];
  private readonly position: Field;
  private readonly rules: Field;
  private readonly edges: EdgesBox;
  private readonly menu: HTMLLabelElement;
  private readonly misere = checkbox(t("Misère: the last move loses"), false, (on) =>
    this.setMisere(on),
  );
  private readonly examples = select(
    t("Examples"),
    [["-1", "…"], ...ruleExamples().map(({ title }, i): [string, string] => [String(i), title])],
    "-1",
    (index) => this.pickExample(Number(index)),
  );
  private readonly about = aside();

  constructor(
    private readonly services: Services,
    private readonly changed: () => void,
    extraControl?: Child,
  ) {
    const field = (
      name: "position" | "rules",
      label: string,
      value: string,
      placeholder: string,
    ): Field => {
      const change = (text: string): void => {
        remember({ [name]: text });
        changed();
      };
      const made = new Field({ name, label, placeholder, value, lines: name === "rules", change });
      // At once, or the form would shift under the click that ends the typing.
      made.input.addEventListener("input", () => this.describe());
      return made;
    };
    this.position = field("position", t("Position"), shownPosition(), "nim 3 4 + wythoff 3 5");
    this.edges = new EdgesBox(changed);
    this.rules = field("rules", t("Rules"), state.rules, "h(n) -> h(n-k) for k in [1, 3, 4]");
    this.fields = [this.position, this.rules, this.edges];
    const choices = services.games.map(({ name }): [string, string] => [name, titleOf(name)]);
    this.menu = select(t("Game"), [["", "…"], ...choices], "", (name) => this.pickGame(name));
    const controls = h("div", { class: "row" }, this.menu, this.misere);
    this.element = h(
      "section",
      { class: "card form" },
      h("div", { class: "row" }, this.position.element, extraControl, controls),
      this.about,
      this.edges.element,
      h(
        "details",
        { open: state.rules !== "" },
        h("summary", {}, t("Rules of your own")),
        this.rules.element,
        h("div", { class: "row" }, this.examples),
      ),
    );
    this.describe();
  }

  private set(position: string): void {
    this.position.set(position);
    remember({ position });
    this.describe();
    this.changed();
  }

  // The menu stands for the last term, so the rest of a sum stays.
  private pickGame(name: string): void {
    const example = this.services.games.find((each) => each.name === name)?.example;
    if (!example) return;
    const { misere, earlier } = cut(this.position.input.value);
    const turnsMisere = earlier !== "" && name in this.services.misereNames;
    this.set((misere || (turnsMisere ? "misere " : "")) + earlier + withOwnEdges(example));
  }

  private setMisere(on: boolean): void {
    const { earlier, last } = cut(this.position.input.value);
    const found = gameOf(last, this.services.games);
    const normal = found && this.services.misereNames[found.game.name];
    const term = found && normal ? normal + last.slice(found.name.length) : last;
    this.set((on ? "misere " : "") + earlier + term);
  }

  private pickExample(index: number): void {
    const example = ruleExamples()[index];
    if (!example) return;
    this.rules.set(example.rules);
    remember({ rules: example.rules });
    this.set(example.position);
  }

  private describe(): void {
    const { misere, last } = cut(this.position.input.value);
    const game = gameOf(last, this.services.games)?.game;
    setControl(this.menu, game?.name ?? "");
    setControl(this.misere, misere !== "" || (game?.name ?? "") in this.services.misereNames);
    const example = ruleExamples().findIndex(({ rules }) => rules === this.rules.input.value);
    setControl(this.examples, String(example));
    fill(this.about, game && game.rules.replaceAll("`", ""), " ", t("Join games with +."));
    this.edges.showFor(this.position.input.value);
  }
}
