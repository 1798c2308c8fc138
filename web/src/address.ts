// The page's whole state, kept after the # of its address.

const defaults = {
  view: "solve",
  position: "nim 3 4 5",
  rules: "",
  edges: EXAMPLE_EDGES,
  header: "auto",
  opponent: "perfect",
  played: "",
  /** A position of the game in progress, or one near it, that Solve shows in place of its start. */
  step: "",
  seconds: "4",
  remarks: "on",
  game: "",
  misere: "",
  from: "",
  to: "",
  length: "",
  alphabet: "",
  where: "",
  law: "losing",
  formula: "",
  lang: "",
  theme: "",
};

export type State = typeof defaults;
type Key = keyof State;

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

// Not URLSearchParams, which would read the + of a sum as a space.
function read(): State {
  const found = { ...defaults };
  const given = new Set<string>();
  for (const pair of location.hash.slice(1).split("&")) {
    const [key = "", ...rest] = pair.split("=");
    if (Object.hasOwn(defaults, key)) found[key as Key] = decode(rest.join("="));
    given.add(key);
  }
  if (/^(0|false|no|off)$/i.test(found.misere)) found.misere = "";
  if (given.has("rules") && !given.has("view") && !given.has("position")) found.view = "explore";
  return found;
}

export const state = read();

export const shownPosition = (): string => (state.view === "solve" && state.step) || state.position;

// The moves that were played belong to the game in which they were played.
function changed(changes: Partial<State>): State {
  const next = { ...state, ...changes };
  const ofTheGame: Key[] = ["position", "rules", "edges", "header", "opponent"];
  if (ofTheGame.some((key) => next[key] !== state[key])) next.played = "";
  if ("position" in changes || next.view !== "solve") next.step = "";
  return next;
}

/** Where a position is solved. A game in progress stays as it is. */
export const addressToSolve = (position: string): string =>
  addressWith(state.played ? { view: "solve", step: position } : { view: "solve", position });

export function addressWith(changes: Partial<State>): string {
  const next = changed(changes);
  const keys = (Object.keys(defaults) as Key[]).filter(
    (key) => next[key] !== defaults[key] || (key === "position" && next.view !== "explore"),
  );
  // A lone surrogate cannot be encoded.
  const encode = (text: string): string => encodeURIComponent(text.replace(/\p{Cs}/gu, "\ufffd"));
  return "#" + keys.map((key) => `${key}=${encode(next[key])}`).join("&");
}

/** Changes the address without a new entry in the history, or a new page. */
export function remember(changes: Partial<State>): void {
  Object.assign(state, changed(changes));
  try {
    history.replaceState(null, "", addressWith({}));
  } catch {
    // A browser limits how often this may be done, and the next change will catch up.
  }
}

export function onNavigate(show: () => void): void {
  addEventListener("hashchange", () => {
    // The theme is the reader's, and a link may have been made before it was chosen.
    const { theme } = state;
    Object.assign(state, read());
    if (theme && theme !== state.theme) remember({ theme });
    show();
  });
}
