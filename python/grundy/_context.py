"""A question's limits and rules, and the tables that questions may share."""

import os
import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Concatenate, Literal, ParamSpec, TypedDict, TypeVar

from . import _core
from ._compat import Never
from ._errors import InputError, InputWarning
from ._numbers import Number, show, whole
from ._options import values_of
from ._progress import Progress, Reporter
from ._words import Language, speaks, tr

_P = ParamSpec("_P")
_T = TypeVar("_T")

Constant = Number | Iterable["Constant"] | str
_DEEPEST_CONSTANT = 16
Header = Literal["yes", "no", "counts"] | bool


class Rules:
    """Games in the rule language, from text or from the file at a `pathlib.Path`."""

    @speaks
    def __init__(
        self,
        rules: str | os.PathLike[str],
        constants: Mapping[str, Constant] | None = None,
        *,
        encoding: str | None = None,
        lang: Language | None = None,
    ) -> None:
        source = "" if isinstance(rules, str) else os.fspath(rules)
        self.text = rules if isinstance(rules, str) else _core.read_rules(source, encoding or "")
        self.constants = {name: _spell(name, value) for name, value in (constants or {}).items()}
        games = Context(lang=lang)._ask(_core.add_rules, self.text, source, self.constants)
        self._games = {game.name(): game for game in games}

    @property
    def names(self) -> tuple[str, ...]:
        """The games, in the order of their first rules."""
        return tuple(self._games)

    def __repr__(self) -> str:
        constants = f", {self.constants!r}" if self.constants else ""
        return f"Rules({show(self.text)}{constants})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rules):
            return NotImplemented
        return (self.text, self.constants) == (other.text, other.constants)

    def __hash__(self) -> int:
        return hash(self.text)

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules, (self.text, self.constants)


class Options(TypedDict, total=False):
    """What every question takes: the arguments of `Context`, or else `context` itself."""

    rules: str | os.PathLike[str] | Rules | None
    constants: Mapping[str, Constant] | None
    time: float | None
    memory: Number | str | None
    threads: Number | None
    portable: bool
    encoding: str | None
    header: Header | None
    lang: Language | None
    progress: Callable[[Progress], object] | bool | None
    context: "Context"


class Context:
    """Questions asked with the same `context=` share their tables, and take turns across threads.

    rules: games in the rule language, as text, a `Path` or `Rules`; `constants` overrides theirs.
    time: seconds for each question; 0 lifts the limit. By default 60, or none with `to=`.
    memory: bytes, or text such as "2G". By default half of the machine's or container's.
    threads: by default all the cores that are granted.
    portable: use no vector instructions beyond the baseline.
    encoding: of the files read, such as "gbk". By default Unicode, in any of its forms.
    header: what an edge list's first line is: "yes" or True, "no" or False, or "counts".
    lang: "en" or "zh". Without it, `str` of an answer, warnings and errors follow the locale,
        while fields such as `method`, and formats other than text and SVG, stay English.
    progress: a function that takes a `Progress`, True for a line on standard error, or False.
        By default the line appears after a second, on a terminal or in a notebook.
    """

    __slots__ = ("_busy", "_lang", "_lock", "_progress", "_rules", "_session")

    @speaks
    def __init__(
        self,
        *,
        rules: str | os.PathLike[str] | Rules | None = None,
        constants: Mapping[str, Constant] | None = None,
        time: float | None = None,
        memory: Number | str | None = None,
        threads: Number | None = None,
        portable: bool = False,
        encoding: str | None = None,
        header: Header | None = None,
        progress: Callable[[Progress], object] | bool | None = None,
        lang: Language | None = None,
        **rest: Never,
    ) -> None:
        if not (progress is None or isinstance(progress, bool) or callable(progress)):
            raise TypeError(tr("progress is a function, True or False, not {}", show(progress)))
        if isinstance(header, bool):
            header = "yes" if header else "no"
        values = values_of("", {**locals(), "header": header or None, "misere": None}, rest)
        if rest:
            raise TypeError(tr("there is no keyword argument {}", ", ".join(map(repr, rest))))
        self._session = _core.Session(values)
        self._lang = lang
        self._progress = progress
        self._lock = threading.RLock()
        self._busy = False
        self._rules: tuple[Rules, ...] = ()
        if rules is None:
            if constants:
                raise InputError(tr("constants needs rules"))
            return
        if not isinstance(rules, Rules):
            rules = Rules(rules, constants, encoding=encoding, lang=lang)
        elif constants:
            rules = Rules(rules.text, {**rules.constants, **constants}, lang=lang)
        self._rules = (rules,)
        for game in rules._games.values():
            self._session.add_game(game)

    def _ask(
        self,
        question: Callable[Concatenate[_core.Session, _P], _T],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _T:
        with self._lock:
            if self._busy:
                raise InputError(tr("a context cannot take a question while it answers another"))
            reporter = Reporter(self._progress, self._lang)
            try:
                self._busy = True
                self._session.listen(reporter)
                return question(self._session, *args, **kwargs)
            finally:
                self._busy = False
                self._session.listen(None)
                reporter.close()
                for note in self._session.take_notes():
                    warnings.warn(note, InputWarning, stacklevel=_levels_inside())


def _levels_inside() -> int:
    """How far up the stack the package's caller is, so that a warning names the user's line."""
    level, frame = 1, sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    return level


def context_of(options: Options) -> Context:
    settings: dict[str, Any] = dict(options)
    context: Context | None = settings.pop("context", None)
    if context is None:
        return Context(**settings)
    if settings:
        raise TypeError(tr("with context=, give {} to the Context instead", ", ".join(settings)))
    return context


def _spell(name: str, value: Constant) -> str:
    """A constant as the rule language writes it."""
    if isinstance(value, str):
        return value
    return _literal(value, tr("the constant {}", name), _DEEPEST_CONSTANT)


def _literal(value: Constant, what: str, depth: int) -> str:
    if isinstance(value, str):
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
    if not isinstance(value, Iterable):
        return show(whole(value, what))
    if depth == 0:
        raise InputError(tr("{} nests lists more than {} deep", what, _DEEPEST_CONSTANT))
    return f"[{', '.join(_literal(each, what, depth - 1) for each in value)}]"
