// The frame: the views' tabs, the language, the theme, and the bar that shows and cancels work.
import { type State, addressWith, onNavigate, remember, state } from "./address";
import { type Child, button, fill, h } from "./dom";
import { exploreView } from "./explore-view";
import { grouped, language, t } from "./language";
import { playView } from "./play-view";
import type { Progress, Reply } from "./protocol";
import { solveView } from "./solve-view";
import { Solver, Superseded } from "./solver";
import type { Services } from "./view";

const views = (): { name: string; title: string; render: (services: Services) => Child[] }[] => [
  { name: "solve", title: t("Solve"), render: solveView },
  { name: "play", title: t("Play"), render: playView },
  { name: "explore", title: t("Explore"), render: exploreView },
];

const meter = h("progress");
const count = h("span");
const workBar = h("div", { class: "work", hidden: true });

function showWork(busy: { progress?: Progress } | null): void {
  workBar.hidden = busy === null;
  const { done = 0, total = 0, words = "" } = busy?.progress ?? {};
  if (total > 0) meter.value = done / total;
  else meter.removeAttribute("value");
  fill(count, words ? words.replace("{0}", grouped(done)) : t("Working…"));
}

const solver = new Solver(showWork);

function switchTheme(): void {
  const dark = state.theme
    ? state.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  remember({ theme: dark ? "light" : "dark" });
  document.documentElement.dataset.theme = state.theme;
}

// The state moves on while a link stands, so its address is made when it is about to be used.
function link(text: string, changes: Partial<State>, attributes = {}): HTMLElement {
  const update = (): void => anchor.setAttribute("href", addressWith(changes));
  const listeners = { pointerdown: update, click: update };
  const anchor: HTMLElement = h(
    "a",
    { href: addressWith(changes), ...listeners, ...attributes },
    text,
  );
  return anchor;
}

function show(services: Services, version: string): void {
  solver.drop();
  const view = views().find(({ name }) => name === state.view) ?? views()[0];
  document.documentElement.lang = language() === "zh" ? "zh-CN" : "en";
  document.documentElement.dataset.theme = state.theme;
  document.title = `grundy · ${view?.title}`;
  const tabs = views().map(({ name, title }) =>
    link(title, { view: name }, { "aria-current": name === view?.name ? "page" : undefined }),
  );
  const otherLanguage =
    language() === "zh"
      ? link("English", { lang: "en" }, { lang: "en" })
      : link("中文", { lang: "zh" }, { lang: "zh-CN" });
  meter.setAttribute("aria-label", t("Working…"));
  fill(
    workBar,
    meter,
    count,
    button(t("Cancel"), () => solver.cancel()),
  );
  fill(
    document.body,
    h(
      "header",
      {},
      h("h1", {}, "grundy", h("small", {}, t("who wins, and why"))),
      h("nav", {}, ...tabs),
      h(
        "div",
        { class: "settings" },
        otherLanguage,
        button("◐", switchTheme, { "aria-label": t("Light or dark") }),
      ),
    ),
    h("main", {}, ...(view?.render(services) ?? [])),
    h(
      "footer",
      {},
      t("grundy {0} runs here in your browser. Copy the address to share what you see.", version),
    ),
    workBar,
  );
}

// The games' rules are the solver's sentences, so each language has its own list.
const gameLists = new Map<string, Reply<"games">>();

function navigate(): void {
  const wanted = language();
  const list = gameLists.get(wanted);
  if (list)
    return show({ solver, games: list.answer.games, misereNames: list.misere_names }, list.version);
  solver.ask("games", {}).then(
    (reply) => {
      gameLists.set(wanted, reply);
      navigate();
    },
    (error: unknown) => {
      if (error instanceof Superseded) return;
      const apology = t("This browser cannot run the solver. Try a newer one.");
      fill(document.body, h("p", { class: "error" }, apology));
    },
  );
}

onNavigate(navigate);
navigate();
