// Periods, guesses, checks and proofs in words. Each says whether it is proved.
import { type Child, aside, button, code, fill, h } from "./dom";
import { grouped, t } from "./language";
import type { Check, Code, Guess, Period, Proof } from "./protocol";
import { positionLink, unfinished, verdict } from "./view";

export function periodText({ status, period, start, saltus, computed }: Period): Child[] {
  if (period === null)
    return [h("p", {}, t("No period shows in the first {0} heaps.", grouped(computed)))];
  const claim = t("Period {0}, from heap {1}", period, start ?? 0);
  const proved = status === "proved";
  return [
    verdict(proved ? "win" : "unknown", saltus ? t("{0}, rising by {1}", claim, saltus) : claim),
    aside(
      proved
        ? t("Proved for every heap.")
        : t("Seen in {0} heaps, and not proved.", grouped(computed)),
    ),
  ];
}

function claimText(kind: string, formula: string): Child[] {
  if (kind === "losing" && formula === "0") return [t("never lost")];
  return [kind === "losing" ? t("lost when") : t("the nimber is"), " ", code(formula)];
}

function failure(
  id: string,
  law: string,
  position: string,
  claimed?: string,
  actual?: string | null,
): Child[] {
  const said = (value = ""): string =>
    law === "nimber" ? value : value === "0" ? t("a win") : t("a loss");
  return [
    verdict("loss", t("It fails at"), h("span", { id }, positionLink(position))),
    h(
      "p",
      {},
      typeof actual === "string"
        ? t("The formula gives {0}, but the game gives {1}.", said(claimed), said(actual))
        : t("The formula gives {0}, but the game does not.", said(claimed)),
    ),
  ];
}

/** `range` is where the law starts to hold, such as "n ≥ 200". */
export function guessText(guess: Guess, range: string, tryIt: () => void): Child {
  const { kind, formula, status, checked, further, method } = guess;
  return h(
    "div",
    { class: "guess" },
    h("p", {}, range && t("For {0}: ", range), ...claimText(kind, formula)),
    aside(
      status === "proved"
        ? t("Proved by {0}.", method ?? "")
        : t("Checked on {0} positions, and not proved.", grouped(checked)),
      further !== "0" && ` ${t("It also holds at {0} positions further out.", grouped(further))}`,
      " ",
      button(t("Try it"), tryIt, { class: "link" }),
    ),
  );
}

export function checkText(check: Check, law: string): Child[] {
  if (check.holds)
    return [
      verdict("win", t("It holds for all {0} positions in the range.", grouped(check.checked))),
    ];
  if (!check.counterexample) return [verdict("unknown", t("Unknown")), unfinished(check)];
  const outcomes = { win: t("win"), loss: t("loss"), draw: t("draw"), unknown: t("unknown") };
  const options = (check.options ?? []).map(({ position, nimber, outcome }) =>
    h("li", {}, positionLink(position), ": ", nimber ?? outcomes[outcome]),
  );
  return [
    ...failure("counterexample", law, check.counterexample, check.claimed, check.actual),
    options.length > 0 && aside(t("Its options:")),
    h("ul", { class: "options" }, ...options),
  ];
}

export function proofText(proof: Proof): Child[] {
  const { status, kind, formula, domain, counterexample, claimed, actual, method, game } = proof;
  const subject = proof.convention === "misere" ? t("In misère {0}: ", game) : t("In {0}: ", game);
  const automaton =
    kind === "losing"
      ? t("an automaton that reads the digits tells who wins")
      : t("an automaton that reads the digits gives the nimber");
  const law = h("p", {}, subject, ...(formula === null ? [automaton] : claimText(kind, formula)));
  if (status === "refuted" && counterexample)
    return [law, ...failure("refutation", kind, counterexample, claimed, actual)];
  if (status !== "proved")
    return [verdict("unknown", t("Unknown: {0}.", proof.reason ?? "")), formula !== null && law];
  return [
    domain === null
      ? verdict("win", t("Proved for every position"))
      : verdict("win", t("Proved for every position with"), code(domain)),
    law,
    aside(t("Method: {0}.", method)),
  ];
}

/** Each button also shows its code, since a browser may refuse the clipboard. */
export function codeButtons(texts: Code): Child {
  if (!texts) return null;
  const shown = h("div", { role: "status" });
  const copy = async (text: string): Promise<void> => {
    let said = t("Copied.");
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      said = t("Select the code to copy it.");
    }
    fill(shown, aside(said), h("pre", { class: "scroll listing", tabindex: "0" }, text));
  };
  return h(
    "div",
    {},
    h(
      "div",
      { class: "row" },
      button(t("Copy as C++"), () => void copy(texts.cpp)),
      button(t("Copy as Python"), () => void copy(texts.python)),
    ),
    shown,
  );
}
