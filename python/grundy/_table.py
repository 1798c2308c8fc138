"""Tables of nimbers and outcomes. NumPy is imported when the first array is asked for."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, BinaryIO

from . import _core
from ._arguments import GameLike, about_game
from ._compat import Unpack
from ._context import Options, Rules
from ._errors import InputError, LimitReached, Stop
from ._numbers import Numbers, show
from ._options import keywords_of
from ._position import Owners
from ._printing import Digits, Format, picture, to_html, to_text
from ._ranges import Formula, Layout, Lengths
from ._results import Outcome, Period, Record
from ._words import Text, speaks, tr

if TYPE_CHECKING:
    from numpy.typing import NDArray

_MOST_CELLS_SHOWN = 1000
_BYTES_PER_LISTED_CELL = 100


@dataclass(frozen=True, repr=False)
class Summary(Record):
    """Totals over a table. Those about nimbers are None among outcomes, and skip cells with none.

    `max_at` has an entry for each parameter. `sudden_wins` counts the cells with the move `win`.
    """

    losing: int
    drawn: int
    infinite: int
    last: int | None
    sum: int | None
    max: int | None
    max_at: tuple[Any, ...] | None
    sudden_wins: int = 0


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Table(Record):
    """A range of positions, from `tabulate`. Past a proved `period`, cells take no memory.

    If a limit ended it early, `stop` says why, and the first `size` cells are there.
    """

    game: str
    from_: tuple[int, ...]
    to: tuple[int, ...]
    outcomes: bool
    size: int
    period: Period | None
    resumed_from: int | None
    method: str | None = None
    genera: tuple[str, ...] = field(default=(), repr=False)
    tame: tuple[bool, ...] = field(default=(), repr=False)
    stop: Stop | None
    if TYPE_CHECKING:  # These are not fields, so that `dataclasses.asdict` passes them over.
        _native: _core.Table
        _printer: _core.Printer
        _owners: Owners
        _layout: Layout
        _lang: str | None
        _memory_limit: int
        _question: tuple[GameLike, dict[str, Any]]

    @property
    def complete(self) -> bool:
        return self.stop is None

    @property
    def shape(self) -> tuple[int, ...]:
        """An axis for each number; or a single one, along `positions`, if the range is no box."""
        if self._native.listed():
            return (self.size,)
        return tuple(last - first + 1 for first, last in zip(self.from_, self.to, strict=True))

    @cached_property
    @speaks
    def finished_cells(self) -> "NDArray[Any]":
        """The first `size` cells in a row, with the last number running fastest."""
        from . import _arrays

        cells = _arrays.cells(
            self._native, self.size, self.outcomes, self.period, self._memory_limit
        )
        cells.flags.writeable = False
        return _arrays.masked(cells, self._native.cells_without_value())

    @cached_property
    @speaks
    def positions(self) -> list[Any]:
        """Each finished cell's position: an int, a str, or a tuple for a list or for several."""
        self._require_room()
        return [self._layout.position(self._native.key(cell)) for cell in range(self.size)]

    @cached_property
    @speaks
    def values(self) -> list[Any]:
        """Beside `positions`, each nimber, or None where there is none; or else each outcome."""
        self._require_room()
        value = self._native.outcome if self.outcomes else self._native.nimber
        return [value(cell) for cell in range(self.size)]

    @property
    def array(self) -> "NDArray[Any]":
        """What `table` returns. Raises LimitReached unless the table is complete."""
        self._require_complete()
        return self.finished_cells.reshape(self.shape)

    @speaks
    def __array__(self, dtype: Any = None, copy: bool | None = None) -> "NDArray[Any]":
        array = self.array
        if hasattr(array, "mask"):
            raise InputError(
                tr("a plain array cannot mark the cells that have no value; use .array")
            )
        return array.astype(array.dtype if dtype is None else dtype, copy=bool(copy))

    @cached_property
    def summary(self) -> Summary:
        """Totals over the finished cells, in the time that those computed take."""
        losing, drawn, infinite, total, largest, cell, sudden = self._native.summary()
        if cell is None:
            return Summary(losing, drawn, infinite, None, None, None, None, sudden)
        last = self._native.nimber(self.size - 1)
        at = self._layout.arguments(self._native.key(cell))
        return Summary(losing, drawn, infinite, last, total, largest, at, sudden)

    @speaks
    def nimber(self, *numbers: Numbers | str) -> int | None:
        """A position's nimber, by its own parameters. None if it is infinite, or wins at once."""
        return self._native.nimber(self._cell(numbers))

    @speaks
    def outcome(self, *numbers: Numbers | str) -> Outcome:
        """Who wins a position, by its own numbers."""
        return self._native.outcome(self._cell(numbers))

    def losing(self) -> list[Any]:
        """The losing positions, each as in `positions`."""
        import numpy as np

        places = np.argwhere(np.ma.filled(self.array == 0, False)).tolist()
        if self._native.listed():
            return [self._layout.position(self._native.key(cell)) for (cell,) in places]
        if len(self.from_) == 1:
            return [self.from_[0] + place for (place,) in places]
        return [tuple(map(sum, zip(self.from_, place, strict=True))) for place in places]

    @speaks
    def render(
        self,
        format: Format = "text",
        *,
        summary: bool = False,
        only_losing: bool = False,
        digits: Digits = "decimal",
    ) -> str:
        """In one of the program's formats; "svg" is a plot."""
        return to_text(self._printer, format, summary, only_losing, digits)

    @speaks
    def save(
        self,
        path: str | os.PathLike[str],
        format: Format | None = None,
        *,
        summary: bool = False,
        only_losing: bool = False,
        digits: Digits = "decimal",
    ) -> None:
        """Streams `render` to a file. By default the suffix names the format."""
        suffix = os.path.splitext(path)[1][1:].lower()
        name = format or ("text" if suffix == "txt" else suffix)
        self._require_complete()
        # A format is refused before its first piece, so a bad one leaves the file as it was.
        files: list[BinaryIO] = []

        def write(piece: bytes) -> None:
            if not files:
                files.append(open(path, "wb"))  # noqa: SIM115
            files[0].write(piece)

        try:
            self._printer.print(write, name, bool(summary), bool(only_losing), digits)
            write(b"")
        finally:
            for file in files:
                file.close()

    def __str__(self) -> str:
        return self.render(summary=self.size > _MOST_CELLS_SHOWN).rstrip("\n")

    def _repr_html_(self) -> str:
        return to_html(self.render(summary=True), picture(self._printer) if self.size else None)

    @speaks
    def __reduce__(self) -> tuple[Any, ...]:
        if self.stop:
            raise TypeError(tr("an unfinished Table cannot be pickled; pickle its finished_cells"))
        return _recomputed, self._question

    @speaks
    def _require_complete(self) -> None:
        if self.stop:
            raise LimitReached(
                tr(
                    "the table of {} ended after {} cells: {}",
                    self.game,
                    show(self.size),
                    Text(self._native.reason()),
                ),
                self.stop.limit,
                self,
            )

    def _require_room(self) -> None:
        if self.size * _BYTES_PER_LISTED_CELL > self._memory_limit:
            raise LimitReached(
                tr("a list of {} cells would pass the memory limit", show(self.size)), "memory"
            )

    @cached_property
    def _cells_by_key(self) -> dict[tuple[int, ...], int]:
        self._require_room()
        return {tuple(self._native.key(cell)): cell for cell in range(self.size)}

    def _cell(self, position: tuple[Numbers | str, ...]) -> int:
        numbers = self._layout.key(position)
        if self._native.listed():
            if tuple(numbers) not in self._cells_by_key:
                self._require_complete()
                shown = show(self._layout.position(numbers))
                raise InputError(tr("{} is not among the table's positions", shown))
            return self._cells_by_key[tuple(numbers)]
        if len(numbers) != len(self.to) or not all(
            first <= number <= last
            for first, number, last in zip(self.from_, numbers, self.to, strict=True)
        ):
            raise InputError(
                tr(
                    "{} is not in the table from {} to {}",
                    show(tuple(numbers)),
                    show(self.from_),
                    show(self.to),
                )
            )
        cell = 0
        for first, number, extent in zip(self.from_, numbers, self.shape, strict=True):
            cell = cell * extent + number - first
        if cell >= self.size:
            self._require_complete()
        return cell


@speaks
def tabulate(
    game: GameLike,
    to: Numbers | None = None,
    *,
    from_: Numbers | None = None,
    length: Lengths | None = None,
    alphabet: str | None = None,
    where: Formula | None = None,
    outcomes: bool = False,
    misere: bool = False,
    fold: bool = False,
    genus: bool = False,
    checkpoint: str | os.PathLike[str] | None = None,
    checkpoint_every: float = 30,
    **options: Unpack[Options],
) -> Table:
    """As `table`, but gives a `Table`, which has a summary, a plot and the program's formats.

    A limit leaves it unfinished, and is not raised. `fold` lays its text out by the period.
    `genus` fills `genera` and `tame`, beside `positions`.
    """
    fields, subject, values = about_game("table", locals())
    asked = {word: values.get(option.name) for word, option in keywords_of("table").items()}
    asked["length"] = length
    asked.update(misere=misere, lang=subject.context._lang, checkpoint=None, checkpoint_every=None)
    if isinstance(game, str):
        asked["rules"] = next(iter(subject.owners), None)
    elif isinstance(rules := subject.owners[0], Rules):
        game = rules  # With its constants.
    return Table._of(
        fields
        | {
            "_layout": Layout.of(subject.game, values),
            "_memory_limit": subject.context._session.memory_limit(),
            "_question": (game, asked),
        }
    )


@speaks
def table(
    game: GameLike,
    to: Numbers | None = None,
    *,
    from_: Numbers | None = None,
    length: Lengths | None = None,
    alphabet: str | None = None,
    where: Formula | None = None,
    outcomes: bool = False,
    misere: bool = False,
    checkpoint: str | os.PathLike[str] | None = None,
    checkpoint_every: float = 30,
    **options: Unpack[Options],
) -> "NDArray[Any]":
    """The nimbers from `from_` to `to` inclusive, as a read-only array with an axis a number.

    The type is unsigned and narrow, or `object` past 64 bits. With `outcomes` or `misere` it is
    bool, and True is a win. Draws among outcomes are masked, and so are nimbers that are infinite
    or that the move `win` leaves undefined.

    `length` is a number, a `range` or an inclusive pair. `alphabet` gives the letters of strings.
    `where` is a formula, or a function of a position's parameters, that keeps only some positions.
    With lists, strings, several lengths or `where`, the array has one axis, and `tabulate` gives
    the `positions` along it.

    Raises LimitReached if a limit ends the table early.
    """
    return tabulate(
        game,
        to,
        from_=from_,
        length=length,
        alphabet=alphabet,
        where=where,
        outcomes=outcomes,
        misere=misere,
        checkpoint=checkpoint,
        checkpoint_every=checkpoint_every,
        **options,
    ).array


def _recomputed(game: GameLike, asked: dict[str, Any]) -> Table:
    return tabulate(game, **asked)
