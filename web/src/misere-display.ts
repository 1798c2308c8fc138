// The theory of misère play in words: a position's genus and form, and a game's quotient.
import { type Child, aside, card, code, facts, h } from "./dom";
import { grouped, t } from "./language";
import type { Answer, Quotient } from "./protocol";
import { verdict } from "./view";

const longestForm = 300;
const mostItems = 200;

export function genusCard({ genus, misere_nimber, tame, form }: Answer): Child {
  if (genus === undefined) return null;
  return card(
    t("In misère theory"),
    facts(
      [t("Genus"), tame ? t("{0}, tame", genus) : t("{0}, wild", genus), "genus"],
      [t("Misère nimber"), misere_nimber ?? "", "misere-nimber"],
      form !== undefined && form.length <= longestForm && [t("Canonical form"), form, "form"],
    ),
  );
}

const someOf = (items: string[]): string =>
  items.slice(0, mostItems).join(", ") + (items.length > mostItems ? ", …" : "");

export function quotientText(quotient: Quotient): Child[] {
  const { status, to, order, period, start, relations, losing, heaps } = quotient;
  if (to === null || order === null) return [];
  const classes = heaps.map((element, heap) => `${heap}: ${element}`);
  return [
    verdict(status === "proved" ? "win" : "unknown", t("Misère quotient of order {0}", order)),
    aside(
      status === "proved"
        ? t(
            "Proved for every heap. The classes repeat with period {0} from heap {1}.",
            period ?? 0,
            start ?? 0,
          )
        : t("Proved for heaps up to {0}. It says nothing of larger ones.", grouped(to)),
    ),
    h(
      "details",
      {},
      h("summary", {}, t("A sum is lost when the product of its heaps' classes is.")),
      facts(
        [t("Heaps"), code(someOf(classes))],
        relations.length > 0 && [t("Relations"), code(someOf(relations))],
        [t("Lost classes"), code(someOf(losing))],
      ),
    ),
  ];
}
