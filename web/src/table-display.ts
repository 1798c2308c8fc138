// A table as a plot, and as numbers that each lead to their position.
import { type Child, aside, code, drawing, h } from "./dom";
import { grouped, t } from "./language";
import type { Cell, Table } from "./protocol";
import { positionLink } from "./view";

const cellsPerRow = 10;
const mostCellsInRows = 200;

function cellElement(cell: Cell, largest: number): HTMLElement {
  const letter = { win: t("W"), loss: t("L"), draw: t("D"), unknown: "?" }[cell.outcome];
  const link = positionLink(cell.position, cell.nimber || letter);
  link.title = cell.position;
  const element = h("td", { class: cell.outcome }, link);
  // Only the tint goes through floating point.
  element.style.setProperty("--heat", String(Number(cell.nimber) / largest || 0));
  return element;
}

/** Where the cells form no box, each stands beside its position. */
function listing({ cells, game }: Table): Child {
  const shown = cells.slice(0, mostCellsInRows);
  const largest = Math.max(...shown.map(({ nimber }) => Number(nimber) || 0));
  const rows = shown.map((cell) => {
    const written = cell.position.replace(/^misere /, "").slice(game.length + 1);
    const heading = h("th", { scope: "row" }, written ? code(written) : t("empty"));
    return h("tr", {}, heading, cellElement(cell, largest));
  });
  return h("table", { class: "cells listed" }, ...rows);
}

const isGrid = ({ names, listed }: Table): boolean => names.length === 2 && !listed;

function numbers(table: Table): Child {
  const { cells, names, size } = table;
  const grid = isGrid(table);
  const shown = grid ? cells : cells.slice(0, mostCellsInRows);
  const first = shown[0];
  if (!first || (grid && String(cells.length) !== size)) return null;
  const largest = Math.max(...shown.map(({ nimber }) => Number(nimber) || 0));
  const prefix = (cell: Cell): string => cell.numbers.slice(0, -1).join(" ");
  const inFirstRow = shown.filter((cell) => prefix(cell) === prefix(first)).length;
  const width = names.length === 1 ? Math.min(cellsPerRow, inFirstRow) : inFirstRow;
  const headings = shown
    .slice(0, width)
    .map((cell, i) =>
      h("th", { scope: "col" }, names.length === 1 ? `+${i}` : cell.numbers.at(-1)),
    );
  const corner = names.length === 1 ? names[0] : `${names.slice(0, -1).join(" ")}\\${names.at(-1)}`;
  const rows = [h("tr", {}, h("th", {}, corner), ...headings)];
  for (let start = 0; start < shown.length; start += width) {
    const row = shown.slice(start, start + width);
    const head = row[0] && (prefix(row[0]) || row[0].numbers[0]);
    rows.push(
      h(
        "tr",
        {},
        h("th", { scope: "row" }, head),
        ...row.map((cell) => cellElement(cell, largest)),
      ),
    );
  }
  return h("div", { class: "scroll" }, h("table", { class: "cells" }, ...rows));
}

export function tableDisplay(table: Table): Child[] {
  if (table.size === "0") return [];
  const cells = table.listed ? listing(table) : numbers(table);
  // A small grid of numbers is its own heat map.
  const needsPlot = table.names.length === 1 || !cells;
  const picture =
    needsPlot && table.plot && h("div", { class: "scroll plot" }, drawing(table.plot));
  const long = table.cells.length > mostCellsInRows;
  return [
    long && picture,
    cells,
    aside(
      t("{0} of {1} positions are lost.", grouped(table.losing), grouped(table.size)),
      cells && " " + t("Those are ringed. Choose any to solve it."),
      cells && long && !isGrid(table) && " " + t("The first {0} are shown.", mostCellsInRows),
      !cells &&
        " " +
          t("A range of up to {0} positions shows their numbers too.", grouped(table.cells.length)),
      table.cells.some(({ nimber }) => nimber === "!") &&
        " " + t("A ! marks a move that wins at once."),
    ),
    !long && picture,
  ];
}
