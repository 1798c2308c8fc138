"""solve, advise, period, check, guess and count. A limit gives "unknown", and is not raised."""

import os
import sys
from collections.abc import Iterable, Iterator
from typing import Literal, Unpack

from . import _core
from ._arguments import GameLike, box_of, checkpoint_of, subject_of, typed
from ._context import Context, Options, context_of
from ._errors import InputError, LimitReached, Stop
from ._game import Game
from ._numbers import Number, Numbers, clamp, whole
from ._position import Move, Position, read
from ._results import (
    Advice,
    Answer,
    CheckAnswer,
    CountAnswer,
    Counterexample,
    Guess,
    GuessAnswer,
    PeriodAnswer,
    Step,
    Successor,
)

_ALL_MOVES = 2 * sys.maxsize + 1


def solve(
    position: str | Position,
    *numbers: Numbers,
    misere: bool = False,
    moves: Number | Literal["all"] = 10,
    count_moves: bool = False,
    need_nimber: bool = False,
    explain: bool = False,
    **options: Unpack[Options],
) -> Answer:
    """Who wins, the nimber and the winning moves: `solve("nim 3 4 5")`, `solve("nim", heaps)`.

    `moves` bounds the list, and 0 skips the work. `count_moves` and `need_nimber` insist on what is
    otherwise given only when it is quick. See `Context` for the other options.
    """
    context = context_of(options)
    most = _most_moves(moves)
    position = _position_of(position, numbers, misere, context)
    fields = context._ask(
        _core.solve, position._native, most, bool(count_moves), bool(need_nimber), bool(explain)
    )
    for name in ("moves", "drawing_moves"):
        fields[name] = [Move(position, move) for move in fields[name]]
    fields["explanation"] = tuple([Step(*step) for step in fields["explanation"]])
    return Answer(position=position, **typed(fields, position._owners))


def advise(
    position: str | Position, *numbers: Numbers, misere: bool = False, **options: Unpack[Options]
) -> Advice:
    """The move that `grundy play` would make, from any position."""
    context = context_of(options)
    position = _position_of(position, numbers, misere, context)
    fields = context._ask(_core.advise, position._native)
    fields["move"] = fields["move"] and Move(position, fields["move"])
    fields["stop"] = fields["stop"] and Stop(*fields["stop"])
    return Advice(**fields)


def solve_batch(
    positions: Iterable[str | Position],
    *,
    opening: str = "",
    misere: bool = False,
    moves: Number | Literal["all"] = 10,
    count_moves: bool = False,
    need_nimber: bool = False,
    explain: bool = False,
    **options: Unpack[Options],
) -> Iterator[Answer | InputError | LimitReached]:
    """Solves positions as they arrive, from a list or an open file, with shared tables.

    Each line completes `opening`. Blank lines and those that start with `#` are passed over. A bad
    line gives its error in the place of its answer, and does not end the run.
    """
    context = context_of(options)
    _most_moves(moves)
    lines = positions.split("\n") if isinstance(positions, str) else positions

    def answers() -> Iterator[Answer | InputError | LimitReached]:
        for line, position in enumerate(lines, start=1):
            if isinstance(position, str):
                text = position.removeprefix("\ufeff").strip()
                if not text or text.startswith("#"):
                    continue
                position = f"{opening} {text}" if opening else text
            result: Answer | InputError | LimitReached
            try:
                result = solve(
                    position,
                    misere=misere,
                    moves=moves,
                    count_moves=count_moves,
                    need_nimber=need_nimber,
                    explain=explain,
                    context=context,
                )
            except InputError as error:
                result = InputError(f"line {line}: {error}", line, error.column)
            except LimitReached as limit:
                result = limit
            yield result

    return answers()


def period(
    game: GameLike,
    *,
    to: Number | None = None,
    outcomes: bool = False,
    misere: bool = False,
    formula: bool = False,
    checkpoint: str | os.PathLike[str] | None = None,
    checkpoint_every: float = 30,
    **options: Unpack[Options],
) -> PeriodAnswer:
    """The period of a game of heaps, and whether it is proved. `to` is the last heap to compute.

    `formula` also writes the period as one, which `render("python")` and `render("cpp")` need.
    """
    subject = subject_of(game, misere, **options)
    fields = subject.context._ask(
        _core.period,
        subject.choice,
        None if to is None else whole(to, "to"),
        bool(outcomes),
        checkpoint_of(checkpoint, checkpoint_every),
        bool(formula),
    )
    fields["period"], fields["start"], fields["saltus"] = fields["period"] or (None, None, None)
    return PeriodAnswer(game=subject.name, **typed(fields, subject.owners))


def check(
    game: GameLike,
    *,
    to: Numbers | None = None,
    losing: str | None = None,
    nimber: str | None = None,
    from_: Numbers | None = None,
    length: Number | None = None,
    misere: bool = False,
    **options: Unpack[Options],
) -> CheckAnswer:
    """Tests a formula for the `losing` positions, or for the `nimber`, throughout a range."""
    formula = losing if nimber is None else nimber
    if not isinstance(formula, str) or (losing is not None and nimber is not None):
        raise InputError("check needs one formula, as text: losing='n % 3 == 0' or nimber='n % 3'")
    box = box_of(from_, to, length)
    subject = subject_of(game, misere, box, **options)
    fields = subject.context._ask(
        _core.check, subject.choice, box.native(), nimber is None, formula
    )
    if fields["counterexample"]:
        position, claimed, actual, successors, complete = fields["counterexample"]
        fields["counterexample"] = Counterexample(
            Position._of(position, subject.owners),
            claimed,
            actual,
            tuple(Successor(Position._of(to, subject.owners), *rest) for to, *rest in successors),
            complete,
        )
    return CheckAnswer(game=subject.name, **typed(fields, subject.owners))


def guess(
    game: GameLike,
    *,
    to: Numbers | None = None,
    from_: Numbers | None = None,
    length: Number | None = None,
    misere: bool = False,
    **options: Unpack[Options],
) -> GuessAnswer:
    """Looks for formulas for the nimbers and the losing positions."""
    box = box_of(from_, to, length)
    subject = subject_of(game, misere, box, **options)
    fields = subject.context._ask(_core.guess, subject.choice, box.native())
    fields["guesses"] = tuple(Guess(*each) for each in fields["guesses"])
    return GuessAnswer(game=subject.name, **typed(fields, subject.owners))


def count(
    game: GameLike,
    *,
    to: Numbers | None = None,
    from_: Numbers | None = None,
    length: Number | None = None,
    heaps: Number = 1,
    unordered: bool = False,
    mod: Number | None = None,
    misere: bool = False,
    **options: Unpack[Options],
) -> CountAnswer:
    """Counts the losing and winning positions in a range, or the sums of `heaps` of them."""
    box = box_of(from_, to, length)
    subject = subject_of(game, misere, box, **options)
    fields = subject.context._ask(
        _core.count,
        subject.choice,
        box.native(),
        whole(heaps, "heaps"),
        bool(unordered),
        None if mod is None else whole(mod, "mod"),
    )
    return CountAnswer(game=subject.name, **typed(fields, subject.owners))


def _position_of(
    position: str | Position, numbers: Iterable[Numbers], misere: bool, context: Context
) -> Position:
    if isinstance(position, Game):
        raise TypeError(f"call a Game on a state to get a position: {position.name}(state)")
    if not isinstance(position, Position):
        return Position._of(read(position, numbers, misere, context), context._rules)
    if numbers:
        raise TypeError("numbers follow a game's name, not a Position")
    return position.under(misere=True) if misere else position


def _most_moves(moves: Number | str) -> int:
    if not isinstance(moves, str):
        return clamp(whole(moves, "moves", least=0))
    if moves != "all":
        raise InputError(f"moves is a number or 'all', not {moves!r}")
    return _ALL_MOVES
