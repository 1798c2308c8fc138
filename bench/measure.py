"""Timing, side by side, and the tables that report it."""

import math
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GRUNDY = str(ROOT / "build" / "grundy")


class WrongResultError(Exception):
    """A time means nothing unless the result is right."""


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: bytes


def plain(name: str) -> str:
    return str(ROOT / "build" / "bench" / name)


def run(command: Sequence[str], stdin: Path | None = None) -> Run:
    with open(stdin or os.devnull, "rb") as source, tempfile.TemporaryFile() as sink:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=source, stdout=sink)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            raise WrongResultError(f"{' '.join(command)} ended with {process.returncode}")
        sink.seek(0)
        return Run(seconds, usage.ru_maxrss / 1024, sink.read())


def side_by_side(*sides: Callable[[], Run], rounds: int = 3) -> list[Run]:
    """Each side's best run. The sides take turns, so that noise falls on all alike."""
    runs = [[side() for side in sides] for _ in range(rounds)]
    return [min(column, key=lambda each: each.seconds) for column in zip(*runs, strict=True)]


def require_equal(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise WrongResultError(f"{what}: {str(ours)[:80]} is not {str(theirs)[:80]}")


def geometric_mean(values: Sequence[float]) -> float:
    return math.exp(sum(map(math.log, values)) / len(values))


def heading(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    row(*("---" for _ in columns))


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def verdict(claim: str, holds: bool) -> None:
    print(f"\n{claim}: {'met' if holds else 'MISSED'}", flush=True)
