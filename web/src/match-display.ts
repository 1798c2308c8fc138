// A match in words.
import { type Child, aside, h, note } from "./dom";
import { t } from "./language";
import type { Match } from "./match";
import type { Advice } from "./protocol";
import { moveText, verdict } from "./view";

function playerName(match: Match, player: number): string {
  if (match.machine === undefined) return t("Player {0}", player + 1);
  return player === match.machine ? "grundy" : t("You");
}

export function standing(match: Match): HTMLElement {
  const player = match.over ? match.winner : match.mover;
  const name = playerName(match, player);
  const you = match.machine === 1 - player;
  if (!match.over)
    return h("p", { class: "verdict" }, you ? t("Your move") : t("{0} to move", name));
  return verdict(
    player === match.machine ? "loss" : "win",
    you ? t("You win!") : t("{0} wins", name),
  );
}

/** The last move, or else the aim of the game, and whether it has come to a draw. */
export function situation({ plies, turn }: Match): Child[] {
  const last = plies.at(-1)?.move;
  const goal = turn.misere ? t("Whoever cannot move wins.") : t("Whoever cannot move loses.");
  return [
    last ? aside(t("Last move:"), " ", moveText(last)) : aside(goal),
    turn.outcome === "draw" && verdict("draw", t("A draw: best play goes on for ever")),
  ];
}

export function hintText({ outcome, proved, move }: Advice): Child {
  const hint = (...children: Child[]): Child => h("p", { class: "note", id: "hint" }, ...children);
  if (outcome === "loss") return hint(t("Every move loses against best play."));
  if (!proved || !move) return hint(t("No best move was found within the limits."));
  return hint(outcome === "win" ? t("This wins:") : t("This keeps the draw:"), " ", moveText(move));
}

/** The moves so far, latest first. */
export function record(match: Match, withSlips: boolean): Child {
  const items = match.plies.map(({ move, before, unproved }, i) => {
    const slip = withSlips && match.slip(i);
    const better = slip && before.proved && before.move;
    return h(
      "li",
      {},
      h("b", {}, playerName(match, i % 2)),
      " ",
      moveText(move),
      unproved && note(t("Not proved best: a limit was reached.")),
      slip &&
        h(
          "p",
          { class: "note slip" },
          slip === "win" ? t("This threw the win away.") : t("This threw the draw away."),
          better && ` ${t("Better:")} `,
          better && moveText(better),
        ),
    );
  });
  return items.length > 0 && h("ol", { class: "record", reversed: true }, ...items.reverse());
}
