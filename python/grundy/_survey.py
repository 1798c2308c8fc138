"""The periods of a whole family of games, computed here or by an executor."""

import csv
import io
import itertools
import json
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from . import _core
from ._context import Context, Rules
from ._errors import InputError, Limit
from ._numbers import Number, show, whole, wholes
from ._options import values_of
from ._progress import Progress, Reporter
from ._survey_batches import DaskClient, Request, send_batches
from ._words import Language, speaks, tr

_WORDS = ("game", "status", "limit", "error")


class SurveyRow(NamedTuple):
    """One game. `constants` holds those that the survey gave several values."""

    game: str
    status: Literal["proved", "observed", "unknown", "error"]
    period: int | None
    start: int | None
    saltus: int | None
    computed: int
    max_nimber: int | None
    limit: Limit | None
    error: str | None
    constants: dict[str, int]


class QuotientRow(NamedTuple):
    """One game in a survey of quotients. The numbers are those of a `QuotientAnswer`."""

    game: str
    status: Literal["proved", "partial", "unknown", "error"]
    period: int | None
    start: int | None
    to: int | None
    order: int | None
    p_size: int | None
    limit: Limit | None
    error: str | None
    constants: dict[str, int]


@dataclass(frozen=True)
class Survey:
    """A finished survey. Iterating gives its rows, from the file at `path` if it has one.

    Each is a `SurveyRow`, or a `QuotientRow` in a survey of quotients.
    """

    games: int
    proved: int
    observed: int
    unknown: int
    errors: int
    resumed_from: int
    path: Path | None
    _json: bool = field(repr=False)
    _text: str = field(repr=False)
    partial: int = field(default=0, repr=False)

    def __len__(self) -> int:
        return self.games

    def __iter__(self) -> Iterator[Any]:
        with (
            self.path.open(encoding="utf-8", errors="replace", newline="\n")
            if self.path
            else io.StringIO(self._text)
        ) as lines:
            for cells in map(json.loads, lines) if self._json else _table(lines):
                yield _row(cells)


def _table(lines: Iterator[str]) -> Iterable[dict[str, Any]]:
    """The header tells the separator, since a file keeps the one that it was begun with."""
    header = next(lines, "")
    delimiter = "\t" if "\t" in header else ","
    return csv.DictReader(itertools.chain([header], lines), delimiter=delimiter)


def _row(cells: dict[str, Any]) -> SurveyRow | QuotientRow:
    fields: dict[str, Any] = {name: None if cell == "" else cell for name, cell in cells.items()}
    del fields["survey"]
    constants = {name[4:]: int(fields.pop(name)) for name in cells if name.startswith("set_")}
    for name in fields.keys() - _WORDS:
        fields[name] = None if fields[name] is None else int(fields[name])
    return (QuotientRow if "order" in fields else SurveyRow)(**fields, constants=constants)


@speaks
def survey(
    family: str | os.PathLike[str] | Iterable[str] | Rules = (),
    *,
    to: Number | None = None,
    out: str | os.PathLike[str] | None = None,
    format: Literal["csv", "tsv", "jsonl", "json"] | None = None,
    outcomes: bool = False,
    quotients: bool = False,
    misere: bool = False,
    rules: str | os.PathLike[str] | Rules | None = None,
    constants: Mapping[str, Number | str | Iterable[Number]] | None = None,
    executor: Executor | DaskClient | None = None,
    in_flight: Number | None = None,
    time: float | None = None,
    memory: Number | str | None = None,
    threads: Number | None = None,
    portable: bool = False,
    encoding: str | None = None,
    progress: Callable[[Progress], object] | bool | None = None,
    lang: Language | None = None,
) -> Survey:
    """The period of every game in a family, such as "octal:0.???" or "subtract:3-of-200".

    family: text as the program takes it, several such, the `Path` of a file of games, or `Rules`.
    out: the file to write, and to resume from. Without it, the rows are kept in memory.
    format: by default JSON Lines for a name such as "a.jsonl", tabs for "a.tsv", and otherwise CSV.
    quotients: find each game's misere quotient instead, which gives a `QuotientRow`.
    constants: a `range` or a list gives a constant several values, and each combination a row.
    executor: a Dask client or a `concurrent.futures` executor, which is left open. By default the
        work is done here, on `threads` threads.
    in_flight: the most batches that the executor holds; by default three for each of its threads.
    time: seconds for each game. The other arguments are those of `Context`.
    """
    if format not in (None, "csv", "tsv", "jsonl", "json"):
        raise InputError(tr("a survey is written as 'csv', 'tsv' or 'jsonl', not {}", show(format)))
    if executor is None and in_flight is not None:
        raise InputError(tr("in_flight needs an executor"))
    if executor is not None and threads is not None:
        raise InputError(tr("an executor has its own threads; give threads or executor, not both"))
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(tr("executor is a Dask client or an Executor, not {}", show(executor)))
    most = None if in_flight is None else whole(in_flight, "in_flight", least=1)
    if isinstance(family, Rules):
        if rules is not None:
            raise InputError(tr("the family is itself rules, so rules= cannot be given too"))
        rules = family
        family = ()
    text, source, fixed = _rules(rules, encoding)
    request = Request(
        family=_words(family),
        rules=text,
        source=source,
        constants=fixed | {name: _values(name, each) for name, each in (constants or {}).items()},
        values={**values_of("survey", locals(), {}), "misere": bool(misere)},
        format=format or _core.survey_format_for("" if out is None else Path(out).suffix),
        time=time,
        memory=memory,
        portable=portable,
        lang=lang,
    )
    context = Context(
        time=time,
        memory=memory,
        threads=threads,
        portable=portable,
        encoding=encoding,
        progress=progress,
        lang=lang,
    )
    native = request.make(context)
    with ExitStack() as stack:
        if out is None:
            path = Path(stack.enter_context(tempfile.TemporaryDirectory()), "rows")
        else:
            path = Path(out).absolute()
        file = context._ask(_core.open_survey, native, os.fsencode(path))
        stack.callback(file.close)
        if executor is None:
            context._ask(_core.finish_survey, file)
        else:
            reporter = Reporter(progress, lang)
            stack.callback(reporter.close)
            send_batches(request, native, file, executor, most, reporter)
        return Survey(
            **file.counts(),
            path=None if out is None else path,
            _json=request.format in ("jsonl", "json"),
            _text=path.read_text("utf-8", "replace") if out is None else "",
        )


def _words(family: str | os.PathLike[str] | Iterable[str]) -> list[str]:
    if isinstance(family, os.PathLike):
        return [f"@{os.fspath(family)}"]
    words = (
        list(family) if isinstance(family, Iterable) and not isinstance(family, str) else [family]
    )
    for word in words:
        if not isinstance(word, str):
            raise TypeError(tr("a family is text such as 'octal:0.??', not {}", show(word)))
    return words


def _rules(
    rules: str | os.PathLike[str] | Rules | None, encoding: str | None
) -> tuple[str, str, dict[str, str]]:
    """Their text, their file if any, and the constants already set."""
    if isinstance(rules, Rules):
        return rules.text, "", rules.constants
    if isinstance(rules, os.PathLike):
        return _core.read_rules(os.fspath(rules), encoding or ""), os.fspath(rules), {}
    return rules or "", "", {}


def _values(name: str, values: Number | str | Iterable[Number]) -> str:
    if isinstance(values, str):
        return values
    if isinstance(values, range) and values.step == 1:
        return f"{values.start}..{values.stop - 1}"
    numbers = wholes(values, tr("the constant {}", name))
    if not isinstance(values, Iterable):
        return str(numbers[0])
    if not numbers:
        raise InputError(tr("the constant {} has no values", name))
    return ",".join(f"{number}..{number}" for number in numbers)
