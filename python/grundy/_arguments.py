"""The arguments that several questions share: a game, a range and a checkpoint."""

import os
from typing import Any, NamedTuple, Unpack

from . import _core
from ._context import Context, Options, Rules, context_of
from ._errors import InputError, Stop
from ._game import Game
from ._numbers import Number, Numbers, clamp, milliseconds, show, whole, wholes
from ._position import Owners

GameLike = str | Rules | Game[Any]


class Box(NamedTuple):
    """A range of positions: no bound, one, or one for each number."""

    from_: list[int]
    to: list[int]
    length: int | None

    def native(self) -> _core.Range:
        return _core.Range(*self)


def box_of(from_: Numbers | None, to: Numbers | None, length: Number | None) -> Box:
    return Box(
        [] if from_ is None else wholes(from_, "from_"),
        [] if to is None else wholes(to, "to"),
        None if length is None else clamp(whole(length, "length", least=1)),
    )


class Subject(NamedTuple):
    """The game that a question is about, and the context in which it is asked."""

    context: Context
    choice: tuple[_core.Game, bool]
    owners: Owners

    @property
    def name(self) -> str:
        game, misere = self.choice
        return f"misere {game.name()}" if misere else game.name()


def subject_of(
    game: GameLike, misere: bool, box: Box | None = None, **options: Unpack[Options]
) -> Subject:
    if isinstance(game, Rules):
        if len(game.names) != 1:
            raise InputError(
                f"the rules define {', '.join(game.names)}; name one, and give them as rules="
            )
        if constants := options.pop("constants", None):
            game = Rules(game.text, {**game.constants, **constants})
        return Subject(context_of(options), (game._games[game.names[0]], bool(misere)), (game,))
    context = context_of(options)
    if isinstance(game, Game):
        game = game._on_numbers(box.length or max(len(box.from_), len(box.to), 1) if box else 1)
        return Subject(context, (game._native, bool(misere)), (game,))
    if not isinstance(game, str):
        raise TypeError(f"a game is a name such as 'kayles', a Game or Rules, not {show(game)}")
    native, named_misere = context._ask(_core.parse_game, game)
    return Subject(context, (native, bool(misere) or named_misere), context._rules)


def checkpoint_of(path: str | os.PathLike[str] | None, every: float) -> tuple[str, int] | None:
    return None if path is None else (os.fspath(path), milliseconds(every, "checkpoint_every"))


def typed(fields: dict[str, Any], owners: Owners) -> dict[str, Any]:
    """Completes the fields that every native answer has."""
    fields["stop"] = fields["stop"] and Stop(*fields["stop"])
    fields["_owners"] = owners
    return fields
