"""The built-in games, and the online judges' formats."""

from . import _core
from ._arguments import about_words
from ._compat import Unpack
from ._context import Options, context_of
from ._numbers import show
from ._results import GameInfo, JudgeInfo
from ._words import Language, speaks, tr


@speaks
def games(*, lang: Language | None = None) -> list[GameInfo]:
    """Every built-in game."""
    return list(about_words("games", [], {"lang": lang})["games"])


@speaks
def game_info(name: str, *, lang: Language | None = None) -> GameInfo:
    """A built-in game, by any of its names."""
    if not isinstance(name, str):
        raise TypeError(tr("{} must be text, not {}", "name", show(name)))
    fields = about_words("games", [name], {"lang": lang})
    del fields["_printer"]
    return GameInfo(**fields)


@speaks
def judges(*, lang: Language | None = None) -> list[JudgeInfo]:
    """Every problem that `judge` answers."""
    return list(about_words("judge", [], {"lang": lang})["judges"])


@speaks
def judge(id: str, input: str | bytes, **options: Unpack[Options]) -> str:
    """The output for a judge's input, in its own format. Raises LimitReached at a limit."""
    if not isinstance(input, str | bytes):
        raise TypeError(tr("a judge's input is str or bytes, not {}", show(input)))
    data = input.encode() if isinstance(input, str) else input
    return context_of(options)._ask(_core.judge, id, data)
