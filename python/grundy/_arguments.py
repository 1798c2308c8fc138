"""How any command is asked: what it is about, its options, and the fields that come back."""

from collections.abc import Callable, Iterable, Mapping
from types import SimpleNamespace
from typing import Any, NamedTuple

from . import _core, _results
from ._context import Context, Rules, context_of
from ._errors import InputError
from ._game import Game
from ._numbers import Numbers, show
from ._options import values_of
from ._position import Move, Owners, Position, read
from ._ranges import on_keys
from ._words import tr

GameLike = str | Rules | Game[Any]
Fields = dict[str, Any]


class Subject(NamedTuple):
    """The game that a question is about, and the context in which it is asked."""

    context: Context
    game: _core.Game
    misere: bool
    owners: Owners


def subject_of(game: GameLike, values: Fields, options: Any) -> Subject:
    if isinstance(game, Rules):
        if len(game.names) != 1:
            names = ", ".join(game.names)
            raise InputError(tr("the rules define {}; name one, and give them as rules=", names))
        constants = options.pop("constants", None)
        context = context_of(options)
        if constants:
            game = Rules(game.text, {**game.constants, **constants}, lang=context._lang)
        return Subject(context, game._games[game.names[0]], False, (game,))
    context = context_of(options)
    if isinstance(game, Game):
        bounds = max(len(values.get("from", ())), len(values.get("to", ())), 1)
        lengths = values.get("length", [bounds])
        game = game._in_form("str" if "alphabet" in values else 1 if lengths == [1] else "tuple")
        return Subject(context, game._native, False, (game,))
    if not isinstance(game, str):
        raise TypeError(
            tr("a game is a name such as 'kayles', a Game or Rules, not {}", show(game))
        )
    return Subject(context, *context._ask(_core.parse_game, game), context._rules)


def position_of(
    position: str | Position, numbers: Iterable[Numbers | str], misere: bool, context: Context
) -> Position:
    if isinstance(position, Game):
        raise TypeError(tr("call a Game on a state to get a position: {}(state)", position.name))
    if not isinstance(position, Position):
        return Position._of(read(position, numbers, misere, context), context._rules)
    if numbers:
        raise TypeError(tr("numbers follow a game's name, not a Position"))
    return position.under(misere=True) if misere else position


def wrapper(owners: Owners, position: Any = None) -> Callable[[str, Any], object]:
    """What gives the positions, moves and records among an answer's fields their classes."""

    def wrap(kind: str, value: Any) -> object:
        if kind == "moves":
            return [Move(position, move) for move in value]
        if kind == "Position":
            return Position._of(value, owners)
        if kind == "dict":
            return value
        return getattr(_results, kind, SimpleNamespace)(**value)

    return wrap


# Each function below takes the `locals()` of a public one, whose keywords are named as the
# schema's options are. Its `options` hold the context's, and any that the signature does not list.


def about_position(command: str, given: Mapping[str, Any]) -> Fields:
    values = values_of(command, given, given["options"])
    context = context_of(given["options"])
    position = position_of(given["position"], given["numbers"], given["misere"], context)
    wrap = wrapper(position._owners, position)
    fields = context._ask(_core.ask, command, position._native, values, wrap)
    fields["position"], fields["_owners"] = position, position._owners
    fields["_lang"] = context._lang
    return fields


def about_game(
    command: str, given: Mapping[str, Any], **more: Any
) -> tuple[Fields, Subject, Fields]:
    """The answer's fields, its subject, and the values of its options.

    `more` are options that the schema offers only to the program.
    """
    values = values_of(command, given, given["options"]) | more
    # A period's `to` is a plain number, which says nothing of how many a position has.
    box = {name: value for name, value in values.items() if name != "to" or type(value) is list}
    subject = subject_of(given["game"], box, given["options"])
    values["misere"] = misere = subject.misere or bool(given["misere"])
    native = {
        name: on_keys(value, name, subject.game, values) if callable(value) else value
        for name, value in values.items()
    }
    fields = subject.context._ask(_core.ask, command, subject.game, native, wrapper(subject.owners))
    fields["game"] = f"misere {subject.game.name()}" if misere else subject.game.name()
    fields["_owners"], fields["_lang"] = subject.owners, subject.context._lang
    return fields, subject, values


def about_words(command: str, words: list[str], options: Any, misere: bool = False) -> Fields:
    values = {**values_of(command, {}, options), "misere": bool(misere)}
    return context_of(options)._ask(_core.ask, command, words, values, wrapper(()))
