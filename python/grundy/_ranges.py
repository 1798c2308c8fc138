"""The positions of a range as Python values, and Python functions as its laws and filters."""

import inspect
import operator
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from . import _core
from ._fields import arguments_of, key_of
from ._numbers import Number, show, wholes
from ._words import tr

Lengths = Number | range | tuple[Number, Number]
# Text in the rule language, or a function of a position's parameters.
Formula = str | Callable[..., Any]


class Layout(NamedTuple):
    """How the keys of one range stand for a game's parameters."""

    game: _core.Game
    # Whether all the numbers are one parameter, as they are where the length varies.
    as_one: bool

    @staticmethod
    def of(game: _core.Game, values: dict[str, Any]) -> "Layout":
        game = _core.variables(game)[1]
        varies = len(values.get("length", ())) > 1
        return Layout(game, varies and game.shape() in ("heap", "vertex", "list"))

    def arguments(self, key: list[int]) -> tuple[Any, ...]:
        if self.game.shape() == "fields":
            return arguments_of(self.game, key)
        return (tuple(key),) if self.as_one else tuple(key)

    def position(self, key: list[int]) -> Any:
        """One parameter stands bare."""
        arguments = self.arguments(key)
        return arguments[0] if len(arguments) == 1 else arguments

    def key(self, arguments: Iterable[object]) -> list[int]:
        if self.game.shape() == "fields":
            return key_of(self.game, list(arguments))
        return [number for group in arguments for number in wholes(group)]


def on_keys(
    function: Callable[..., Any], option: str, game: _core.Game, values: dict[str, Any]
) -> Callable[[list[int]], int]:
    """The function as the library calls it: on a key, followed by the values of any variables."""
    layout = Layout.of(game, values)
    variables = len(_core.variables(game)[0])
    # A game's own function has tuples for states, while formulas and printed code have lists.
    sequence = tuple if game.owner() else list
    spread: bool | None = None

    def call(numbers: list[int]) -> int:
        nonlocal spread
        end = len(numbers) - variables
        arguments = [
            sequence(each) if isinstance(each, tuple) else each
            for each in layout.arguments(numbers[:end])
        ]
        if spread is None:
            spread = len(arguments) == 1 or _takes(function, len(arguments) + variables)
        result = function(*(arguments if spread else [tuple(arguments)]), *numbers[end:])
        if option != "nimber":
            return 1 if result else 0
        try:
            return int(operator.index(result))
        except TypeError:
            raise TypeError(tr("{} must be an int, not {}", option, show(result))) from None

    return call


def _takes(function: Callable[..., Any], count: int) -> bool:
    """Whether it takes that many arguments, in a way that is not just through defaults."""
    try:
        signature = inspect.signature(function)
        signature.bind(*range(count))
    except (TypeError, ValueError):
        return False
    # So `sum`, whose second parameter is optional, is given the whole position.
    defaults = [each.default is not each.empty for each in signature.parameters.values()]
    return not any(defaults[:count])
