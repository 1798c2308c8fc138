"""Positions and moves, as immutable values."""

import sys
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple, Protocol

from . import _core
from ._compat import Unpack
from ._context import Context, Options, Rules, context_of
from ._fields import arguments_of, key_of
from ._numbers import Number, Numbers, clamp, show, whole, wholes
from ._printing import picture
from ._words import speaks, tr


class FunctionGame(Protocol):
    """What positions need of a `Game`: the owners of the games that its moves lead into."""

    _others: dict[int, "Rules | FunctionGame"]

    def __hash__(self) -> int: ...


# The Rules and Games that a native position refers to. Whatever holds the one holds the others.
Owners = tuple[Rules | FunctionGame, ...]


class Part(NamedTuple):
    """One of the independent games in a sum.

    `state` is an int for a heap, a tuple for several numbers, text for a board or a vertex, and
    your own value for a `Game`. A rule's list or bag is a tuple, and its string is a str. With
    several parameters, the state is a tuple that has one entry for each.
    """

    game: str
    state: Any

    def __repr__(self) -> str:
        return f"Part(game={self.game!r}, state={show(self.state)})"


class Position:
    """A sum of games: `Position("nim 3 4 + wythoff 3 5")`, or `Position("nim", 3, 4)`.

    A rule's lists and strings are passed as such: `Position("g", 2, [1, 5], "xxo", rules=...)`.
    Join positions with `+`. `str` gives the notation.
    """

    __slots__ = ("_native", "_owners")
    _native: _core.Position
    _owners: Owners

    @speaks
    def __init__(
        self, text: str, *numbers: Numbers | str, misere: bool = False, **options: Unpack[Options]
    ) -> None:
        context = context_of(options)
        self._native = read(text, numbers, misere, context)
        self._owners = context._rules

    @staticmethod
    def _of(native: _core.Position, owners: Owners) -> "Position":
        position = object.__new__(Position)
        position._native = native
        position._owners = owners
        return position

    @property
    def misere(self) -> bool:
        return self._native.misere()

    def under(self, *, misere: bool) -> "Position":
        """The same position under a convention."""
        return Position._of(self._native.under(bool(misere)), self._owners)

    @property
    def parts(self) -> tuple[Part, ...]:
        """In the order written, as `Move.part` counts them."""
        return tuple(
            Part(game.name(), state)
            for game, numbers, term in self._native.terms()
            for state in _states(game, numbers, term)
        )

    @speaks
    def legal_moves(self, limit: Number | None = None, **options: Unpack[Options]) -> list["Move"]:
        """Every move, or the first `limit`. Raises LimitReached if they do not fit the limits."""
        most = sys.maxsize if limit is None else clamp(whole(limit, "limit", least=0))
        moves = context_of(options)._ask(_core.legal_moves, self._native, most)
        return [Move(self, move) for move in moves]

    @speaks
    def read_move(self, typed: str, **options: Unpack[Options]) -> "Move":
        """A move as `grundy play` takes it, such as "take 2 from 5" or "b2 c2".

        Raises InputError, with the reason, if it is illegal or could mean several.
        """
        return Move(self, context_of(options)._ask(_core.read_move, self._native, typed))

    def __add__(self, other: "Position | str") -> "Position":
        if isinstance(other, str):
            other = self._term(other)
        return _join([self, other]) if isinstance(other, Position) else NotImplemented

    def __radd__(self, other: str | int) -> "Position":
        if isinstance(other, str):
            return self._term(other) + self
        return self if other == 0 else NotImplemented  # `sum` starts from 0.

    def _term(self, text: str) -> "Position":
        """Text to be added, read with this position's convention and rules."""
        rules = next((owner for owner in self._owners if isinstance(owner, Rules)), None)
        return Position(text, misere=self.misere, rules=rules)

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        return f"Position({show(str(self))})"

    def _repr_svg_(self) -> str | None:
        return picture(self._native.printer())

    def _identity(self) -> Hashable:
        return self.misere, tuple(
            (owner_of(game, self._owners), game.name(), state)
            for game, numbers, term in self._native.terms()
            for state in _states(game, numbers, term, serial=True)
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __deepcopy__(self, memo: object) -> "Position":
        # It is immutable, and a copy of its games would be other games.
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        terms: list[tuple[Any, ...]] = []
        for game, numbers, term in self._native.terms():
            owner = owner_of(game, self._owners)
            if game.owner():
                terms += [(owner, state) for state in _states(game, numbers, term)]
            elif game.shape() == "fields":
                terms.append((owner, game.name(), *arguments_of(game, numbers)))
            elif _is_plain(game) and numbers:
                terms.append((owner, game.name(), numbers))
            else:
                terms.append((owner, term.text()))
        return _restore, (terms, self.misere)


class Move:
    """The replacement of one part of a position."""

    __slots__ = ("_native", "_position")

    def __init__(self, position: Position, native: _core.Move) -> None:
        self._position = position
        self._native = native

    @property
    def part(self) -> int:
        """Which part moves, counted from 0."""
        return self._native.part()

    @property
    def from_(self) -> Position:
        """The part before the move."""
        return Position._of(self._native.before(), self._position._owners)

    @property
    def to(self) -> Position:
        """What replaces the part. For the move that wins at once, it prints as "win"."""
        return Position._of(self._native.after(), self._position._owners)

    @property
    def result(self) -> Position:
        """The whole position after the move."""
        return Position._of(self._native.apply(self._position._native), self._position._owners)

    def __str__(self) -> str:
        return f"{self.from_} -> {self.to}"

    def __repr__(self) -> str:
        return f"Move(part={self.part}, from_={show(str(self.from_))}, to={show(str(self.to))})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        return (self.part, self.to, self._position) == (other.part, other.to, other._position)

    def __hash__(self) -> int:
        return hash((self.part, self.to))

    def __deepcopy__(self, memo: object) -> "Move":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_move, (self._position, self.part, self.to)


def read(text: str, numbers: Iterable[object], misere: bool, context: Context) -> _core.Position:
    """A position as text, or a game's name and its numbers."""
    if not isinstance(text, str):
        raise TypeError(
            tr("a position is text such as 'nim 3 4 5', or a Position, not {}", show(text))
        )
    if not numbers:
        return context._ask(_core.parse_position, [text], bool(misere))
    game, named_misere = context._ask(_core.parse_game, text)
    if game.shape() == "fields":
        values = key_of(game, list(numbers))
    else:
        values = [value for group in numbers for value in wholes(group)]
    if _is_plain(game):
        return game.position(values).under(bool(misere) or named_misere)
    # A board's or a vertex's numbers, as people write them, are not those of its key.
    return context._ask(_core.parse_position, [text, *map(show, values)], bool(misere))


def owner_of(game: _core.Game, owners: Owners) -> Rules | FunctionGame | None:
    """What defined a game; None for a built-in one."""
    function: FunctionGame | None = game.owner()
    if function is not None:
        return function
    waiting, seen = list(owners), set()
    while waiting:
        owner = waiting.pop()
        if isinstance(owner, Rules):
            own = owner._games.get(game.name())
            if own is not None and own.address() == game.address():
                return owner
        elif owner not in seen:
            seen.add(owner)
            waiting += owner._others.values()
    return None


def _is_plain(game: _core.Game) -> bool:
    return game.shape() not in ("board", "vertex")


def _states(
    game: _core.Game, numbers: list[int], term: _core.Position, serial: bool = False
) -> list[Any]:
    """A state for each part of a term. Serial numbers tell 1 from True, as states do not."""
    if game.shape() == "board":
        if (owner := game.owner()) is not None:
            return numbers if serial else [owner._state(numbers[0])]
        return [term.text().removeprefix(game.name()).strip()]
    if game.shape() == "vertex":
        return [game.label(number) for number in numbers]
    if game.shape() == "heap":
        return numbers
    if game.shape() == "fields":
        arguments = arguments_of(game, numbers)
        return [arguments if len(arguments) > 1 else arguments[0]]
    return [tuple(numbers)]


def _join(positions: list[Position]) -> Position:
    owners = {id(owner): owner for position in positions for owner in position._owners}
    native = _core.add([position._native for position in positions])
    return Position._of(native, tuple(owners.values()))


def _restore(terms: list[tuple[Any, ...]], misere: bool) -> Position:
    contexts: dict[Rules | None, Context] = {}
    positions = []
    for owner, *rest in terms:
        if owner is None or isinstance(owner, Rules):
            if owner not in contexts:
                contexts[owner] = Context(rules=owner)
            positions.append(Position(*rest, context=contexts[owner]))
        else:
            positions.append(owner(*rest))
    return _join(positions).under(misere=misere)


def _restore_move(position: Position, part: int, to: Position) -> Move:
    whole_position = Position._of(position._native, position._owners + to._owners)
    return Move(whole_position, _core.Move(position._native, part, to._native))
