"""The answers, and the records inside them. The schema declares their fields; these give types."""

from dataclasses import InitVar, dataclass, field, fields, make_dataclass
from typing import Any, ClassVar, Literal, NamedTuple

from ._compat import Self
from ._errors import Stop
from ._numbers import show
from ._position import Move, Owners, Position
from ._printing import Format, Printed, Printer, picture, to_html, to_text
from ._words import speaks, tr

Outcome = Literal["win", "loss", "draw", "unknown"]
LawKind = Literal["losing", "nimber"]


class Record:
    """A dataclass with a short repr, which leaves out None and {} unless `_always` says."""

    _always: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def _of(cls, given: dict[str, Any]) -> Self:
        """With every field that the schema declares, whether or not the class lists it."""
        result = object.__new__(cls)
        vars(result).update(given)
        return result

    def __repr__(self) -> str:
        record: Any = self
        values = [(each.name, getattr(self, each.name)) for each in fields(record) if each.repr]
        shown = (
            f"{name}={show(value)}"
            for name, value in values
            if value not in (None, {}) or name in self._always
        )
        return f"{type(self).__name__}({', '.join(shown)})"


@dataclass(frozen=True, repr=False, kw_only=True)
class Result(Record):
    """What every answer has. `str` gives it as the program prints it."""

    # These are not fields, so that `dataclasses.asdict` passes them over. `_owners` keeps alive the
    # games that the printer refers to.
    _printer: InitVar[Printer | None] = None
    _owners: InitVar[Owners] = ()

    def __post_init__(self, printer: Printer | None, owners: Owners) -> None:
        vars(self).update(_printer=printer, _owners=owners)

    @speaks
    def render(self, format: Format = "text") -> str:
        """In one of the program's formats. Raises ValueError if that does not suit the answer."""
        return to_text(vars(self)["_printer"], format)

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    def _repr_html_(self) -> str:
        return to_html(str(self), picture(vars(self)["_printer"]))

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_printer": Printed(vars(self)["_printer"]), "_owners": ()}


class Reply(Result):
    """From `ask`. Its attributes are the fields of the command's answer."""

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(name)

    @property
    def __dataclass_fields__(self) -> Any:  # type: ignore[override]
        """What `dataclasses.asdict` reads. Each command's reply has its own."""
        names = [name for name, _ in self._fields()]
        return vars(make_dataclass("Reply", names))["__dataclass_fields__"]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reply) and self._fields() == other._fields()

    def __repr__(self) -> str:
        return f"Reply({', '.join(f'{name}={show(each)}' for name, each in self._fields())})"

    def _fields(self) -> list[tuple[str, Any]]:
        return [each for each in vars(self).items() if not each[0].startswith("_")]


class Step(NamedTuple):
    """A paragraph of an explanation, and perhaps a table whose first row is its heading."""

    text: str
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, repr=False, kw_only=True)
class Answer(Result):
    """Who wins a position. Any `outcome` but "unknown" is proved.

    `nimber` is None in misere play, where the value is `infinite` through a cycle, and where a
    theorem gives the outcome but the value would be slow. Every move in `moves` wins; in a draw,
    `drawing_moves` keep it. `length` is that of best play, on a graph.
    """

    _always = ("nimber",)

    position: Position
    outcome: Outcome
    nimber: int | None
    moves: list[Move] = field(hash=False)
    moves_complete: bool = field(repr=False)
    move_count: int | None
    method: str = field(repr=False)
    explanation: tuple[Step, ...] = field(repr=False)
    length: int | None
    infinite: bool = field(repr=False)
    drawing_moves: list[Move] = field(repr=False, hash=False)
    drawing_moves_complete: bool = field(repr=False)
    plan: tuple[Step, ...] = field(repr=False, default=())
    genus: str | None = None
    misere_nimber: int | None = None
    tame: bool | None = None
    form: str | None = None
    resumed_from: int | None = None
    stop: Stop | None

    @speaks
    def __bool__(self) -> bool:
        raise TypeError(tr("an Answer is neither true nor false; compare its outcome with 'win'"))


@dataclass(frozen=True, repr=False, kw_only=True)
class Advice(Record):
    """The move to play: it wins, keeps a draw, or makes a lost game last.

    `move` is None when the game is over, and merely legal if `stop` is set. `length` is the number
    of moves in best play, where that is proved.
    """

    _always = ("move",)

    outcome: Outcome
    move: Move | None
    length: int | None
    stop: Stop | None


@dataclass(frozen=True, repr=False, kw_only=True)
class PeriodAnswer(Result):
    """G(n + period) = G(n) + saltus for every n >= start, if `status` is "proved".

    An "observed" period holds for the heaps `computed`, and no theorem says that it goes on.
    """

    game: str
    status: Literal["proved", "observed", "unknown"]
    period: int | None
    start: int | None
    saltus: int | None
    computed: int
    row: int | None = field(default=None, repr=False)
    outcomes: bool = field(repr=False)
    method: str = field(repr=False)
    formula: str | None
    resumed_from: int | None
    stop: Stop | None


@dataclass(frozen=True, repr=False, kw_only=True)
class QuotientAnswer(Result):
    """A sum of heaps is lost in misere play just when the product of their `heaps` is in `losing`.

    That is proved for heaps up to `to`, and for all heaps if `status` is "proved". From `start` on,
    `heaps` then repeats with the `period`. The `relations` simplify any product of `generators`.
    """

    game: str
    status: Literal["proved", "partial", "unknown"]
    to: int | None
    order: int | None
    p_size: int | None
    period: int | None
    start: int | None
    generators: tuple[str, ...] = field(repr=False)
    relations: tuple[str, ...] = field(repr=False)
    losing: tuple[str, ...] = field(repr=False)
    heaps: tuple[str, ...] = field(repr=False)
    stop: Stop | None


@dataclass(frozen=True, repr=False)
class Successor(Record):
    """An option of a counterexample."""

    position: Position
    outcome: Outcome
    nimber: int | None


@dataclass(frozen=True, repr=False)
class Counterexample(Record):
    """The least position where a formula fails. For a losing formula, 1 means lost.

    `constants` has the value there of each number of the rules that was given a range.
    """

    position: Position
    claimed: int
    actual: int
    options: tuple[Successor, ...] = field(repr=False)
    options_complete: bool = field(repr=False)
    constants: dict[str, int] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, repr=False, kw_only=True)
class CheckAnswer(Result):
    """Whether a formula holds in a range; None if a limit came first. True only if it holds.

    `formula` is empty where the law was a function.
    """

    _always = ("holds",)

    game: str
    kind: LawKind
    formula: str
    holds: bool | None
    checked: int
    counterexample: Counterexample | None
    stop: Stop | None

    def __bool__(self) -> bool:
        return self.holds is True


@dataclass(frozen=True, repr=False)
class Guess(Record):
    """A formula, which is proved by `method`, or else checked on `checked` positions.

    It also holds at `further` positions past those, of which `furthest` is the largest.
    """

    kind: LawKind
    formula: str
    status: Literal["proved", "checked"]
    checked: int
    further: int = field(default=0, repr=False)
    furthest: str | None = field(default=None, repr=False)
    method: str | None = field(default=None, repr=False)


@dataclass(frozen=True, repr=False, kw_only=True)
class GuessAnswer(Result):
    """Formulas in the variables `names`, simplest first, and the kinds of law `not_found`."""

    game: str
    guesses: tuple[Guess, ...]
    not_found: tuple[LawKind, ...] = field(default=(), repr=False)
    names: tuple[str, ...] = field(repr=False)
    from_: tuple[int, ...]
    to: tuple[int, ...]
    stop: Stop | None


@dataclass(frozen=True, repr=False, kw_only=True)
class ProveAnswer(Result):
    """A law in the variables `names`, and whether it holds at every position. True only if proved.

    `formula` is None if no law was found, or if the law is only an automaton. `render("python")`
    and `render("cpp")` print either kind as code. `domain` is a formula for the positions that the
    proof covers, unless those are all. At a `counterexample`, the law gives `claimed` and the game
    gives `actual`, where 1 means lost for a losing formula.
    """

    game: str
    status: Literal["proved", "refuted", "unknown"]
    kind: LawKind
    formula: str | None
    names: tuple[str, ...] = field(repr=False)
    domain: str | None
    counterexample: Position | None
    constants: dict[str, int] = field(hash=False)
    claimed: int | None
    actual: int | None
    method: str = field(repr=False)
    certificate: str | None = field(repr=False)
    stop: Stop | None

    def __bool__(self) -> bool:
        return self.status == "proved"


@dataclass(frozen=True, repr=False, kw_only=True)
class CountAnswer(Result):
    """Counts of positions, or None if a limit came first.

    `drawn` is for a graph with cycles. `method` names the proved law, if one gave the counts.
    """

    _always = ("losing", "winning")

    game: str
    losing: int | None
    winning: int | None
    drawn: int | None
    method: str | None = field(default=None, repr=False)
    stop: Stop | None


class Period(NamedTuple):
    """G(n + period) = G(n) + saltus for every n >= start."""

    period: int
    start: int
    saltus: int


@dataclass(frozen=True)
class GameInfo:
    """A built-in game, described for people. `example` is a position."""

    name: str
    aliases: tuple[str, ...] = field(repr=False)
    usage: str
    rules: str = field(repr=False)
    theorem: str = field(repr=False)
    limits: str = field(repr=False)
    example: str


class JudgeInfo(NamedTuple):
    """A problem that `judge` answers. `alias` is the same one on another judge, if any."""

    id: str
    alias: str
    problem: str
