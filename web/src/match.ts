// One game in progress: who moved where, and whose turn it is.
import type { Move, Outcome, Turn } from "./protocol";

export interface Ply {
  before: Turn;
  move: Move;
  /** Whether the move was the solver's, and it could not prove it best. */
  unproved: boolean;
}

export class Match {
  readonly plies: Ply[] = [];

  /** Players are 0, who starts, and 1. `machine` is the one whom the solver plays, if any. */
  constructor(
    public turn: Turn,
    readonly machine: 0 | 1 | undefined,
  ) {}

  get mover(): number {
    return this.plies.length % 2;
  }

  get over(): boolean {
    return this.turn.move === null && this.turn.proved;
  }

  /** Once it is over. The solver says whether having no move wins. */
  get winner(): number {
    return this.turn.outcome === "win" ? this.mover : 1 - this.mover;
  }

  advance(move: Move, after: Turn, unproved: boolean): void {
    this.plies.push({ before: this.turn, move, unproved });
    this.turn = after;
  }

  get canUndo(): boolean {
    return this.plies.length > (this.machine === 0 ? 1 : 0);
  }

  /** Back to the last turn at which a person moved. */
  undo(): void {
    do {
      this.turn = this.plies.pop()?.before ?? this.turn;
    } while (this.plies.length > 0 && this.mover === this.machine);
  }

  /** The outcome that a move is proved to have thrown away, if any. */
  slip(index: number): Outcome | undefined {
    const after = this.plies[index + 1]?.before ?? this.turn;
    return after.mistake ? this.plies[index]?.before.outcome : undefined;
  }
}
