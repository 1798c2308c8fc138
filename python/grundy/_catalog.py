"""The built-in games, and the online judges' formats."""

from dataclasses import dataclass, field
from typing import NamedTuple, Unpack

from . import _core
from ._context import Options, context_of
from ._numbers import show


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


def games() -> list[GameInfo]:
    """Every built-in game."""
    return [_described(*fields) for fields in _core.games()]


def game_info(name: str) -> GameInfo:
    """A built-in game, by any of its names."""
    return _described(*_core.game_info(name))


def judges() -> list[JudgeInfo]:
    """Every problem that `judge` answers."""
    return [JudgeInfo(*fields) for fields in _core.judges()]


def judge(id: str, input: str | bytes, **options: Unpack[Options]) -> str:
    """The output for a judge's input, in its own format. Raises LimitReached at a limit."""
    if not isinstance(input, str | bytes):
        raise TypeError(f"a judge's input is str or bytes, not {show(input)}")
    data = input.encode() if isinstance(input, str) else input
    return context_of(options)._ask(_core.judge, id, data)


def _described(name: str, aliases: str, *rest: str) -> GameInfo:
    return GameInfo(name, tuple(aliases.split()), *rest)
