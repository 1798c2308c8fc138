"""The questions about a position or a game. A limit gives "unknown", not an error."""

import os
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from . import _core
from ._arguments import GameLike, about_game, about_position, about_words, position_of, wrapper
from ._compat import Unpack
from ._context import Options, context_of
from ._errors import InputError, LimitReached
from ._numbers import Number, Numbers, show
from ._options import values_of
from ._position import Move, Position
from ._ranges import Formula, Lengths
from ._results import (
    Advice,
    Answer,
    CheckAnswer,
    CountAnswer,
    GuessAnswer,
    PeriodAnswer,
    ProveAnswer,
    QuotientAnswer,
    Reply,
)
from ._words import speaks, tr


@speaks
def solve(
    position: str | Position,
    *numbers: Numbers | str,
    misere: bool = False,
    moves: Number | Literal["all"] = 10,
    count_moves: bool = False,
    need_nimber: bool = False,
    explain: bool = False,
    outcomes: bool = False,
    genus: bool = False,
    misere_nimber: bool = False,
    form: bool = False,
    checkpoint: str | os.PathLike[str] | None = None,
    checkpoint_every: float = 30,
    **options: Unpack[Options],
) -> Answer:
    """Who wins, the nimber and the winning moves: `solve("nim 3 4 5")`, `solve("nim", heaps)`.

    `moves` bounds the list, and 0 skips the work. `count_moves` and `need_nimber` insist on what is
    otherwise given only when it is quick, and `outcomes` searches only for who wins. `genus`,
    `misere_nimber` and `form` add those values of misere play. A search of a board or a graph
    saves itself in `checkpoint`, and resumes from it. See `Context` for the other options.
    """
    return Answer._of(about_position("solve", locals()))


@speaks
def advise(
    position: str | Position,
    *numbers: Numbers | str,
    misere: bool = False,
    **options: Unpack[Options],
) -> Advice:
    """The move that `grundy play` would make, from any position."""
    context = context_of(options)
    position = position_of(position, numbers, misere, context)
    fields = context._ask(_core.advise, position._native, wrapper(()))
    fields["move"] = fields["move"] and Move(position, fields["move"])
    return Advice(**fields)


@speaks
def solve_batch(
    positions: Iterable[str | Position],
    *,
    opening: str = "",
    misere: bool = False,
    moves: Number | Literal["all"] = 10,
    count_moves: bool = False,
    need_nimber: bool = False,
    explain: bool = False,
    outcomes: bool = False,
    genus: bool = False,
    misere_nimber: bool = False,
    form: bool = False,
    **options: Unpack[Options],
) -> Iterator[Answer | InputError | LimitReached]:
    """Solves positions as they arrive, from a list or an open file, with shared tables.

    Each line completes `opening`. Blank lines and those that start with `#` are passed over. A bad
    line gives its error in the place of its answer, and does not end the run.
    """
    values = values_of("solve", {**locals(), "checkpoint": None, "checkpoint_every": None}, options)
    keywords: dict[str, Any] = {name.replace("-", "_"): each for name, each in values.items()}
    context = context_of(options)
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
                result = solve(position, misere=misere, context=context, **keywords)
            except InputError as error:
                result = InputError(
                    tr("line {}: {}", line, error, lang=context._lang), line, error.column
                )
            except LimitReached as limit:
                result = limit
            yield result

    return answers()


@speaks
def period(
    game: GameLike,
    *,
    to: Number | None = None,
    outcomes: bool = False,
    misere: bool = False,
    formula: bool = False,
    row: Number | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    checkpoint_every: float = 30,
    **options: Unpack[Options],
) -> PeriodAnswer:
    """The period of a game of heaps, and whether it is proved. `to` is the last heap to compute.

    `formula` also writes the period as one, which `render("python")` and `render("cpp")` need.
    For Wythoff's game, `row` is the first heap, which stays fixed while the second runs.
    """
    return PeriodAnswer._of(about_game("period", locals())[0])


@speaks
def quotient(
    game: GameLike, *, to: Number | None = None, **options: Unpack[Options]
) -> QuotientAnswer:
    """The misere quotient of a game of heaps. `to` is the last heap to take in."""
    return QuotientAnswer._of(about_game("quotient", {**locals(), "misere": True})[0])


@speaks
def check(
    game: GameLike,
    *,
    to: Numbers | None = None,
    losing: Formula | None = None,
    nimber: Formula | None = None,
    from_: Numbers | None = None,
    length: Lengths | None = None,
    alphabet: str | None = None,
    where: Formula | None = None,
    misere: bool = False,
    **options: Unpack[Options],
) -> CheckAnswer:
    """Tests a formula for the `losing` positions, or for the `nimber`, throughout a range.

    The law may be a function of a position's parameters instead. See `table` for the range.
    """
    formula = losing if nimber is None else nimber
    if not (isinstance(formula, str) or callable(formula)) or (
        losing is not None and nimber is not None
    ):
        raise InputError(
            tr("check needs one formula or function: losing='n % 3 == 0' or nimber=lambda n: n % 3")
        )
    return CheckAnswer._of(about_game("check", locals())[0])


@speaks
def guess(
    game: GameLike,
    *,
    to: Numbers | None = None,
    from_: Numbers | None = None,
    length: Lengths | None = None,
    alphabet: str | None = None,
    where: Formula | None = None,
    misere: bool = False,
    **options: Unpack[Options],
) -> GuessAnswer:
    """Looks for formulas for the nimbers and the losing positions."""
    return GuessAnswer._of(about_game("guess", locals())[0])


@speaks
def prove(
    game: GameLike,
    *,
    losing: str | None = None,
    nimber: str | None = None,
    outcomes: bool = False,
    from_: Numbers | None = None,
    to: Numbers | None = None,
    length: Lengths | None = None,
    alphabet: str | None = None,
    where: str | None = None,
    misere: bool = False,
    certificate: bool = False,
    **options: Unpack[Options],
) -> ProveAnswer:
    """Decides a formula for the `losing` positions, or for the `nimber`, at every position.

    With neither it finds a law, which is of who wins if `outcomes` or `misere` is set. A range says
    which positions the proof must cover. `certificate` also writes the proof out, as text.
    """
    if callable(losing) or callable(nimber):
        raise InputError(tr("a proof cannot see into a function; give the law as a formula"))
    # The program's option names a file, which only the program writes.
    more = {"certificate": "-"} if certificate else {}
    return ProveAnswer._of(about_game("prove", locals(), **more)[0])


@speaks
def count(
    game: GameLike,
    *,
    to: Numbers | None = None,
    from_: Numbers | None = None,
    length: Lengths | None = None,
    alphabet: str | None = None,
    where: Formula | None = None,
    heaps: Number = 1,
    unordered: bool = False,
    mod: Number | None = None,
    misere: bool = False,
    **options: Unpack[Options],
) -> CountAnswer:
    """Counts the losing and winning positions in a range, or the sums of `heaps` of them."""
    return CountAnswer._of(about_game("count", locals())[0])


@speaks
def ask(command: str, *about: Any, misere: bool = False, **options: Any) -> Reply:
    """A command of the program by name, with its options as keywords: `ask("period", "kayles")`.

    It serves commands that have no function of their own. `about` is a position, a game or words.
    """
    subject = _core.commands().get(command)
    if subject is None:
        raise InputError(
            tr(
                "{} cannot be asked; the commands are {}",
                show(command),
                ", ".join(_core.commands()),
            )
        )
    if subject == "words":
        return Reply._of(about_words(command, list(map(str, about)), options, misere))
    first, *numbers = about or (None,)
    given = {subject: first, "numbers": numbers, "misere": misere, "options": options}
    if subject == "position":
        return Reply._of(about_position(command, given))
    if numbers:
        raise TypeError(tr("{} is about one game, with no numbers", command))
    return Reply._of(about_game(command, given)[0])
