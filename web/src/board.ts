// A term's picture, and taking a move on it by mouse, touch or keyboard. The solver says which
// clicks make which move, so nothing here knows a game.
import { button, code, drawing, fill, h, note } from "./dom";
import { t, titleOf } from "./language";
import type { Gesture, Picture, Spot, Terms } from "./protocol";

const directions: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Board {
  readonly element: HTMLElement;
  readonly svg: SVGSVGElement;
  readonly spots: SVGGElement[];
  private readonly footer = h("p", { class: "hint" });
  private chosen: number[] = [];

  /** Without `play`, it is only to be looked at. */
  constructor(
    text: string,
    readonly picture: Picture,
    private readonly play?: (gesture: Gesture) => void,
  ) {
    const svg = (this.svg = drawing(picture.svg));
    svg.style.setProperty("--width", `${svg.getAttribute("width")}px`);
    svg.setAttribute("role", play ? "group" : "img");
    svg.setAttribute("aria-label", text);
    this.spots = [...svg.querySelectorAll<SVGGElement>("[data-spot]")];
    const caption = h("figcaption", {}, code(text));
    this.element = h("figure", { class: "board" }, caption, h("div", { class: "scroll" }, svg));
    if (picture.gestures.length === 0) return;
    this.element.append(this.footer);
    fill(this.footer, picture.hint);
    if (!play) return;
    this.element.classList.add("playable");
    for (const spot of new Set(picture.gestures.flatMap(({ clicks }) => clicks))) this.enable(spot);
    this.refresh();
    this.element.querySelector(".open")?.setAttribute("tabindex", "0");
  }

  /** Rings the spots of one move. */
  mark(spots: number[]): void {
    this.spots.forEach((element, spot) =>
      element.lastElementChild?.classList.toggle("ring", spots.includes(spot)),
    );
  }

  /** Scrolls to the ringed spots: within the picture's own frame, or the whole page too. */
  reveal(inPage: boolean): void {
    const ring = this.svg.querySelector(".ring");
    const frame = this.svg.parentElement;
    if (!ring || !frame) return;
    const [spot, seen] = [ring.getBoundingClientRect(), frame.getBoundingClientRect()];
    if (spot.left < seen.left || spot.right > seen.right)
      frame.scrollLeft += spot.left - seen.left - seen.width / 2;
    if (inPage) ring.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  private highlight(spots: number[]): void {
    this.spots.forEach((element, spot) => element.classList.toggle("lit", spots.includes(spot)));
  }

  private enable(spot: number): void {
    const element = this.spots[spot];
    const about = this.picture.spots[spot];
    if (!element || !about) return;
    const name = `${titleOf(about.shape)} ${about.label}`.trim();
    element.setAttribute("role", "button");
    element.setAttribute("tabindex", "-1");
    const [row, column] = this.placeOf(about);
    element.setAttribute("aria-label", t("{0}, row {1}, column {2}", name, row, column));
    const preview = (): void =>
      this.highlight(this.completed([...this.chosen, spot])?.touches ?? []);
    element.addEventListener("click", () => this.choose(spot));
    element.addEventListener("pointerenter", (event) => event.pointerType === "mouse" && preview());
    element.addEventListener("pointerleave", () => this.highlight([]));
    element.addEventListener("focus", preview);
    element.addEventListener("blur", () => this.highlight([]));
    element.addEventListener("keydown", (event) => {
      const direction = directions[event.key];
      if (direction) this.moveFocus(element, direction);
      else if (event.key === "Enter" || event.key === " ") this.choose(spot);
      else if (event.key === "Escape") this.select([]);
      else return;
      event.preventDefault();
    });
  }

  // Where a picture has axes, a place is what those say.
  private placeOf({ row, column }: Spot): [string | number, string | number] {
    const axis = (x: number, y: number): string | undefined =>
      this.picture.spots.find(
        (each) => each.shape === "text" && each.column === x && each.row === y,
      )?.label;
    const [side, top] = [axis(0, row), axis(column, 0)];
    return side && top ? [side, top] : [row, column];
  }

  // To the nearest spot that way, preferring one straight ahead.
  private moveFocus(from: SVGGElement, [dx, dy]: [number, number]): void {
    const centre = (element: Element): [number, number] => {
      const box = element.getBoundingClientRect();
      return [box.x + box.width / 2, box.y + box.height / 2];
    };
    const [x, y] = centre(from);
    let best: { element: SVGGElement; cost: number } | undefined;
    for (const element of this.spots.filter((each) => each.hasAttribute("tabindex"))) {
      const [toX, toY] = centre(element);
      const ahead = (toX - x) * dx + (toY - y) * dy;
      const cost = ahead + 3 * Math.abs((toX - x) * dy + (toY - y) * dx);
      if (ahead > 8 && (!best || cost < best.cost)) best = { element, cost };
    }
    if (!best) return;
    from.setAttribute("tabindex", "-1");
    best.element.setAttribute("tabindex", "0");
    best.element.focus();
  }

  /** The gestures that these clicks begin. */
  private begun(chosen: number[]): Gesture[] {
    const { gestures, ordered } = this.picture;
    if (!ordered && new Set(chosen).size < chosen.length) return [];
    return gestures.filter(({ clicks }) =>
      chosen.every((spot, i) => (ordered ? clicks[i] === spot : clicks.includes(spot))),
    );
  }

  private completed(chosen: number[]): Gesture | undefined {
    return this.begun(chosen).find(({ clicks }) => clicks.length === chosen.length);
  }

  private choose(spot: number): void {
    if (this.begun([...this.chosen, spot]).length > 0) return this.select([...this.chosen, spot]);
    if (!this.chosen.includes(spot))
      return this.select(this.begun([spot]).length > 0 ? [spot] : []);
    // A second click on the last spot settles for what is chosen, if that is a move.
    const ready = spot === this.chosen.at(-1) && this.completed(this.chosen);
    if (ready) this.play?.(ready);
    else this.select(this.chosen.filter((other) => other !== spot));
  }

  private select(chosen: number[]): void {
    const ready = this.completed(chosen);
    const canGrow = this.begun(chosen).some(({ clicks }) => clicks.length > chosen.length);
    if (ready && !canGrow) return this.play?.(ready);
    this.chosen = chosen;
    this.refresh();
  }

  private refresh(): void {
    const { ordered, hint } = this.picture;
    const next = this.chosen.length;
    const open = new Set(
      this.begun(this.chosen).flatMap(({ clicks }) =>
        ordered ? clicks.slice(next, next + 1) : clicks,
      ),
    );
    this.spots.forEach((element, spot) => {
      const chosen = this.chosen.includes(spot);
      element.classList.toggle("open", open.has(spot));
      element.classList.toggle("chosen", chosen);
      element.classList.toggle("next", next > 0 && open.has(spot) && !chosen);
      if (element.hasAttribute("role")) element.setAttribute("aria-pressed", String(chosen));
    });
    const ready = this.completed(this.chosen);
    const confirm =
      ready && button(t("Make this move"), () => this.play?.(ready), { class: "primary" });
    fill(this.footer, confirm ?? hint);
  }
}

/** Each term's board, or its text where it has no picture. */
export function boardsOf(
  { terms, term_count: count }: Terms,
  play?: (gesture: Gesture) => void,
): { element: HTMLElement; boards: (Board | null)[] } {
  const boards = terms.map(({ text, picture }) => picture && new Board(text, picture, play));
  const figures = terms.map(
    ({ text }, i) => boards[i]?.element ?? h("figure", { class: "board bare" }, code(text)),
  );
  const rest =
    count > terms.length &&
    note(t("Only the first {0} of {1} terms are drawn.", terms.length, count));
  return { element: h("div", {}, h("div", { class: "boards" }, ...figures), rest), boards };
}
