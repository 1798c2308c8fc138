// What the three views share.
import { addressToSolve, state } from "./address";
import { type Child, button, code, fill, h, note } from "./dom";
import type { Field } from "./field";
import { inPageWords, t } from "./language";
import type { Fields, GameInfo, Outcome, Stopped } from "./protocol";
import { Refusal, type Solver, Superseded } from "./solver";

export interface Services {
  solver: Solver;
  games: GameInfo[];
  misereNames: Record<string, string>;
}

export const definitions = (): Fields => ({
  rules: state.rules,
  edges: state.edges,
  header: state.header,
});

const signs: Record<Outcome, string> = { win: "✓", loss: "✗", draw: "=", unknown: "?" };

/** A sign and words, so that nothing rests on the colour. */
export function verdict(outcome: Outcome, ...words: Child[]): HTMLElement {
  const sign = h("span", { class: "sign", "aria-hidden": "true" }, signs[outcome]);
  return h("p", { class: `verdict ${outcome}` }, sign, ...words);
}

export function unfinished({ reason }: Stopped): Child {
  return reason && note(t("Unfinished: {0}.", reason));
}

/** Later lines of a note point at a place in a rule, so their characters must be equally wide. */
export function notes(texts: string[]): Child[] {
  return texts.map((text) => {
    const [sentence, ...place] = inPageWords(text).split("\n");
    return note(sentence, place.length > 0 && h("samp", {}, place.join("\n")));
  });
}

export function positionLink(position: string, content: Child = code(position)): HTMLAnchorElement {
  return h("a", { href: addressToSolve(position) }, content);
}

export function moveText({ from, to }: { from: string; to: string }): HTMLElement {
  return h("span", { class: "move" }, code(from), " → ", code(to));
}

/** For `catch`, where a refusal only means that there is nothing to add. */
export function unlessRefused(error: unknown): undefined {
  if (!(error instanceof Refusal)) throw error;
}

/** Runs `work`. Bad input is marked in its field, and any other failure is shown in `output`. */
export function attempt(
  output: HTMLElement,
  fields: Field[],
  work: () => Promise<void>,
  again = (): void => attempt(output, fields, work),
): void {
  for (const field of fields) field.clear();
  output.setAttribute("aria-busy", "true");
  work().then(
    () => output.removeAttribute("aria-busy"),
    (error: unknown) => {
      if (error instanceof Superseded) return;
      output.removeAttribute("aria-busy");
      if (!(error instanceof Refusal)) throw error;
      const { failure } = error;
      const field = fields.find(({ name }) => name === failure.field);
      field?.mark(failure);
      const shown = failure.limit
        ? verdict("unknown", t("Unknown: {0}.", failure.failure))
        : !field && h("p", { class: "error", role: "alert" }, failure.failure);
      const retry = failure.limit === "cancelled" && button(t("Try again"), again);
      fill(output, shown && h("div", { class: "card" }, shown, retry));
    },
  );
}
