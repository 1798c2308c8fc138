"""A game from a Python function."""

import sys
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, Generic, Literal, TypeVar, overload

from . import _core
from ._compat import Never
from ._context import Rules
from ._errors import InputError
from ._numbers import show, whole
from ._position import FunctionGame, Position
from ._words import tr

State = TypeVar("State", bound=Hashable)
_Key = int | tuple[int, ...]
# What a state is: that many numbers, a tuple of any length, or a string. 0 stands for any value,
# whose key is then its serial number.
_Form = int | Literal["tuple", "str"]

# A state's entries in the list and the dictionary below, and its serial number.
_BYTES_PER_STATE = 120
_MOST_NUMBERS = 64


class Sum(Generic[State]):
    """A move that leaves independent parts: states of the same game, or `Position`s of any.

    `Sum()` leaves nothing.
    """

    __slots__ = ("parts",)

    def __init__(self, *parts: State | Position) -> None:
        self.parts = parts

    def __repr__(self) -> str:
        return f"Sum({', '.join(map(show, self.parts))})"


Function = Callable[[State], Iterable[State | Sum[State] | Position]]


class Game(Generic[State]):
    """A game whose `options` function lists where a hashable state can move. Play must end.

    An option is a state, a `Sum`, or a `Position` of other games. Call the game on a state to get a
    `Position`. The game remembers each state that it meets, for as long as it lives.

    canonical: gives one state for all that are the same game, such as the least reflection.
    weight: a state's size, from 0 to about 2000. Lighter options are tried first.
    numbers: says that a state is an int (1) or a tuple of that many, none negative. Such states
        print as numbers, and need not be remembered.
    """

    def __init__(
        self,
        options: Function[State],
        *,
        name: str | None = None,
        canonical: Callable[[State], State] | None = None,
        weight: Callable[[State], int] | None = None,
        numbers: int | None = None,
    ) -> None:
        if not callable(options):
            raise TypeError(tr("a game is made from a function, not from {}", show(options)))
        own_name = getattr(options, "__name__", "")
        self.options = options
        self.name = name or (own_name if own_name.isidentifier() else "game")
        self.__doc__ = options.__doc__
        self._canonical = canonical
        self._weight = weight
        form = 0 if numbers is None else whole(numbers, "numbers", 1, _MOST_NUMBERS)
        # What errors call things, made once since every move of a search passes them on.
        self._a_state = tr("a state of {}", self.name)
        self._a_number = tr("a number of {}", self.name)
        self._a_weight = tr("a weight of {}", self.name)
        self._states: list[State] = []
        self._serials: dict[State, int] = {}
        # States that equal an earlier one but differ in type, as True and 1.0 do from 1.
        self._twins: dict[int, list[int]] = {}
        self._lock = threading.RLock()
        self._unreported_bytes = 0
        # What its moves lead into. The native game does not keep those alive.
        self._others: dict[int, Rules | FunctionGame] = {}
        self._set_form(form)

    def _set_form(self, form: _Form) -> None:
        self._form = form
        self._native = _core.function_game(
            self, self.name, str(form), self._canonical is not None, self._weight is not None
        )

    def __call__(self, state: State, *others: Never) -> Position:
        if others:
            raise TypeError(
                tr("a state is one value, so write {}({})", self.name, show((state, *others)))
            )
        key = self._key(state)
        numbers = [key] if isinstance(key, int) else list(key)
        return Position._of(self._native.position(numbers), (self,))

    def __repr__(self) -> str:
        return f"<Game {self.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # A decorated function has lost its name to the game, so pickle cannot find it by that.
        module, name = self.options.__module__, getattr(self.options, "__qualname__", "")
        named = getattr(sys.modules.get(module), name, None)
        if named is self:
            return _imported, (module, name)
        if isinstance(named, Game) and named.options is self.options and self._form:
            return Game._in_form, (named, self._form)
        return _made, (self.options, self.name, self._canonical, self._weight, self._form)

    def _in_form(self, form: _Form) -> "Game[State]":
        """This game for a table, whose positions have that form."""
        if self._form:
            return self
        return _made(self.options, self.name, self._canonical, self._weight, form)

    # Pickles made by earlier versions call it by this name.
    _on_numbers = _in_form

    def _key(self, state: Any) -> _Key:
        if self._form:
            return self._numeric_key(state)
        serial = self._serials.get(state)
        if serial is not None and _core.same_types(self._states[serial], state):
            return serial
        with self._lock:
            first = self._serials.get(state)
            if first is not None:
                for twin in [first, *self._twins.get(first, [])]:
                    if _core.same_types(self._states[twin], state):
                        return twin
            serial = len(self._states)
            self._states.append(state)
            if first is None:
                self._serials[state] = serial
            else:
                self._twins.setdefault(first, []).append(serial)
            self._unreported_bytes += _BYTES_PER_STATE + sys.getsizeof(state)
            return serial

    def _numeric_key(self, state: object) -> _Key:
        if self._form == 1:
            if type(state) is int and state >= 0:
                return state
            return whole(state, self._a_state, least=0)
        if self._form == "str":
            if not isinstance(state, str):
                raise InputError(tr("{} must be a str, not {}", self._a_state, show(state)))
            return tuple(map(ord, state))
        if self._form == "tuple":
            if not isinstance(state, tuple):
                raise InputError(tr("{} must be a tuple, not {}", self._a_state, show(state)))
        elif not isinstance(state, tuple) or len(state) != self._form:
            raise InputError(
                tr(
                    "a state of {} is a tuple of {} numbers, not {}",
                    self.name,
                    self._form,
                    show(state),
                )
            )
        return tuple(whole(number, self._a_number, least=0) for number in state)

    # The native game calls the methods from here on.

    def _state(self, key: Any) -> Any:
        if self._form == "str":
            return "".join(map(chr, key))
        return key if self._form else self._states[key]

    def _options(self, key: _Key) -> Iterator[tuple[int, list[_Key | _core.Position]]]:
        """Each option's pieces, after the memory taken since the last one."""
        # This is no generator, which would turn the function's StopIteration into another error.
        state = self._state(key)
        options = self.options(state)
        if options is None or isinstance(options, str | bytes | Sum | Position):
            raise TypeError(
                tr(
                    "{}({}) must return or yield its options, but it returned {}",
                    self.name,
                    show(state),
                    show(options),
                )
            )
        return map(self._describe, options)

    def _describe(self, option: object) -> tuple[int, list[_Key | _core.Position]]:
        if isinstance(option, Sum):
            pieces = [self._piece(part) for part in option.parts]
        else:
            pieces = [self._piece(option)]
        taken, self._unreported_bytes = self._unreported_bytes, 0
        return taken, pieces

    def _piece(self, part: object) -> _Key | _core.Position:
        if isinstance(part, Sum):
            raise TypeError(tr("a Sum cannot hold a Sum; write Sum(*inner.parts, ...)"))
        if not isinstance(part, Position):
            return self._key(part)
        if part.misere:
            raise InputError(
                tr(
                    "{} cannot move to {}: the convention belongs to the whole position",
                    self.name,
                    show(str(part)),
                )
            )
        self._others.update((id(owner), owner) for owner in part._owners)
        return part._native

    def _canonical_key(self, key: _Key) -> _Key:
        return key if self._canonical is None else self._key(self._canonical(self._state(key)))

    def _weigh(self, key: _Key) -> int:
        weight = 0 if self._weight is None else self._weight(self._state(key))
        return whole(weight, self._a_weight, least=0)

    def _spell(self, key: _Key) -> str:
        state = self._state(key)
        try:
            text = repr(state)
        except ValueError:  # It holds an int with more digits than Python prints.
            text = show(state)
        return text.encode(errors="backslashreplace").decode()


@overload
def game(options: Function[State], /) -> Game[State]: ...
@overload
def game(
    *,
    name: str | None = None,
    canonical: Callable[[Any], Any] | None = None,
    weight: Callable[[Any], int] | None = None,
    numbers: int | None = None,
) -> Callable[[Function[State]], Game[State]]: ...
def game(options: Any = None, /, **hints: Any) -> Any:
    """`Game` as a decorator: `@grundy.game`, or `@grundy.game(canonical=...)`."""
    if options is None:
        return lambda function: Game(function, **hints)
    return Game(options, **hints)


def _imported(module: str, name: str) -> Any:
    __import__(module)
    return getattr(sys.modules[module], name)


def _made(options: Any, name: str, canonical: Any, weight: Any, form: _Form) -> Game[Any]:
    made: Game[Any] = Game(options, name=name, canonical=canonical, weight=weight)
    made._set_form(form)
    return made
