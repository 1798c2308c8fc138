// Choosing a position, for solving or for playing.
import { remember, state } from "./address";
import { type Child, aside, checkbox, fill, h, keepingFocus, select } from "./dom";
import { EdgesBox } from "./edges-box";
import { Field } from "./field";
import { t, titleOf } from "./language";
import type { GameInfo } from "./protocol";

const misereWord = /^\s*mis[eè]re\s+/i;

const withOwnEdges = (example: string): string => example.replace(/^graph:\S+/, "graph:edges");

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
  private readonly controls = h("div", { class: "row" });
  private readonly examples = h("div", { class: "row" });
  private readonly about = aside();

  constructor(
    private readonly games: GameInfo[],
    private readonly changed: () => void,
    extraControl?: Child,
  ) {
    const field = (name: "position" | "rules", label: string, placeholder = ""): Field =>
      new Field({
        name,
        label,
        placeholder,
        value: state[name],
        lines: name !== "position",
        change: (value) => {
          remember({ [name]: value });
          this.describe();
          changed();
        },
      });
    this.position = field("position", t("Position"), "nim 3 4 + wythoff 3 5");
    this.edges = new EdgesBox(changed);
    this.rules = field("rules", t("Rules"), "h(n) -> h(n-k) for k in [1, 3, 4]");
    this.fields = [this.position, this.rules, this.edges];
    this.element = h(
      "section",
      { class: "card form" },
      h("div", { class: "row" }, this.position.element, extraControl, this.controls),
      this.about,
      this.edges.element,
      h(
        "details",
        { open: state.rules !== "" },
        h("summary", {}, t("Rules of your own")),
        this.rules.element,
        this.examples,
      ),
    );
    this.describe();
  }

  private set(position: string): void {
    this.position.set(position);
    remember({ position });
    keepingFocus(() => this.describe());
    this.changed();
  }

  private showExamples(): void {
    const examples = ruleExamples();
    const choices = examples.map(({ title }, i): [string, string] => [String(i), title]);
    const current = examples.findIndex(({ rules }) => rules === state.rules);
    fill(
      this.examples,
      select(t("Examples"), [["-1", "…"], ...choices], String(current), (index) => {
        const example = examples[Number(index)];
        if (!example) return;
        this.rules.set(example.rules);
        remember({ rules: example.rules });
        this.set(example.position);
      }),
    );
  }

  private describe(): void {
    const plain = state.position.replace(misereWord, "");
    const name = /^\s*([\w-]*)/.exec(plain)?.[1]?.toLowerCase();
    const game = this.games.find((each) => each.name === name);
    const choices = this.games.map((each): [string, string] => [each.name, titleOf(each.name)]);
    fill(
      this.controls,
      select(t("Game"), game ? choices : [["", "…"], ...choices], game?.name ?? "", (chosen) => {
        const example = this.games.find((each) => each.name === chosen)?.example;
        if (example) this.set(withOwnEdges(example));
      }),
      checkbox(t("Misère: the last move loses"), plain !== state.position, (on) =>
        this.set(on ? `misere ${plain}` : plain),
      ),
    );
    this.showExamples();
    fill(this.about, game && game.rules.replaceAll("`", ""), " ", t("Join games with +."));
    this.edges.showFor(state.position);
  }
}
