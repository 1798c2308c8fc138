// What earlier moves leave on a board. A position holds no history, so it is taken from the pictures
// in which those moves were made.
import type { Board } from "./board";
import { drawing } from "./dom";
import type { Match, Ply } from "./match";
import type { Picture, Spot } from "./protocol";

interface Trace {
  picture: Picture;
  touches: number[];
}

/** The term's picture before a move, and what the move touched there. Terms may split or vanish. */
function traceOf({ before, move }: Ply, term: number, terms: number): Trace | undefined {
  const picture = before.terms.length === terms && before.terms[term]?.picture;
  if (!picture) return;
  const made =
    picture.gestures.find((each) => each === move) ??
    picture.gestures.find(({ next }) => next === move.next);
  return { picture, touches: made?.touches ?? [] };
}

const samePlace = (a?: Spot, b?: Spot): boolean => a?.row === b?.row && a?.column === b?.column;
const placeOf = (spot?: Element): string =>
  spot?.getAttribute("transform")?.replace(/[^\d -]/g, "") ?? "";

// A board that shrank would slide another square under the pointer.
function keepSize({ svg }: Board, first: Picture): void {
  const earlier = drawing(first.svg);
  const [width, height] = ["width", "height"].map((side) =>
    Math.max(Number(svg.getAttribute(side)), Number(earlier.getAttribute(side))),
  );
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.setAttribute("width", String(width));
  svg.setAttribute("height", String(height));
  svg.style.setProperty("--width", `${width}px`);
}

function markLast(board: Board, { picture, touches }: Trace): void {
  const { spots } = board.picture;
  if (!samePlace(spots[0], picture.spots[0])) return;
  const now = touches.map((old) => spots.findIndex((spot) => samePlace(spot, picture.spots[old])));
  const changed = (spot: number, i: number): boolean =>
    spots[spot]?.shape !== picture.spots[touches[i] ?? 0]?.shape;
  // Otherwise the pieces have been laid out anew, and no place means what it did.
  if (spots.length !== picture.spots.length && !now.every(changed)) return;
  const old = drawing(picture.svg).querySelectorAll<SVGGElement>("[data-spot]");
  touches.forEach((touched, i) => {
    const standing = board.spots[now[i] ?? -1];
    if (standing) return standing.classList.add("last");
    const ghost = old[touched];
    if (!ghost) return;
    ghost.removeAttribute("data-spot");
    ghost.setAttribute("class", "ghost");
    board.svg.append(ghost);
  });
}

// Squares that one move covered are joined, in the colour of its player.
function joinCovered(board: Board, { touches }: Trace, player: number): void {
  if (touches.length < 2 || touches.some((spot) => board.picture.spots[spot]?.shape !== "covered"))
    return;
  const domino = document.createElementNS(board.svg.namespaceURI, "path");
  domino.setAttribute("class", `domino player-${player}`);
  domino.setAttribute("d", `M${touches.map((spot) => placeOf(board.spots[spot])).join("L")}`);
  board.svg.append(domino);
}

export function addTraces(boards: (Board | null)[], { plies }: Match): void {
  boards.forEach((board, term) => {
    if (!board) return;
    const traces = plies.map((ply) => traceOf(ply, term, boards.length));
    const [first, last] = [traces.find(Boolean), traces.at(-1)];
    if (first) keepSize(board, first.picture);
    traces.forEach((trace, ply) => trace && joinCovered(board, trace, ply % 2));
    if (last) markLast(board, last);
  });
}
