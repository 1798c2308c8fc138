"""The arguments of a rule with lists, bags or strings, to and from its key of numbers."""

from collections.abc import Iterable

from . import _core
from ._numbers import show, whole, wholes
from ._words import tr


def key_of(game: _core.Game, arguments: list[object]) -> list[int]:
    """As in the notation, a last list or bag takes all the remaining numbers."""
    fields = game.fields()
    last = len(fields) - 1
    takes_rest = fields[last][1] in ("list", "bag")
    if len(arguments) < last or (not takes_rest and len(arguments) != len(fields)):
        names = ", ".join(name for name, _ in fields)
        raise TypeError(tr("{} takes ({}), not {}", game.name(), names, show(tuple(arguments))))
    items = []
    for index, (name, kind) in enumerate(fields):
        what = tr("{} of {}", name, game.name())
        if kind == "number":
            items.append([whole(arguments[index], what)])
        elif kind == "string":
            items.append(_letters(arguments[index], what))
        else:
            groups = arguments[index:] if index == last else [_listed(arguments[index], what)]
            item = tr("an item of {}", what)
            items.append([value for group in groups for value in wholes(group, item)])
    return game.join(items)


def arguments_of(game: _core.Game, key: list[int]) -> tuple[int | str | tuple[int, ...], ...]:
    return tuple(
        items[0]
        if kind == "number"
        else "".join(map(chr, items))
        if kind == "string"
        else (*items,)
        for (_, kind), items in zip(game.fields(), game.split(key), strict=True)
    )


def _letters(value: object, what: str) -> list[int]:
    if not isinstance(value, str):
        raise TypeError(tr("{} must be a str, not {}", what, show(value)))
    return [ord(letter) for letter in value]


def _listed(value: object, what: str) -> object:
    if not isinstance(value, Iterable):
        raise TypeError(tr("{} must be a list or a tuple, not {}", what, show(value)))
    return value
