"""Sends a survey to an executor in batches, and writes what comes back in order.

The executor decides where a batch runs, and Dask runs it again if its worker dies.
"""

import heapq
import os
import time
from collections.abc import Mapping
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from typing import Any, NamedTuple, Protocol, runtime_checkable

from . import _core
from ._context import Context
from ._numbers import Number
from ._progress import Reporter
from ._words import Language, tr

# A batch aims at this long, which dwarfs the cost of sending it.
_BATCH_SECONDS = 0.5
# One that has run this long returns after its present game, and the rest is sent again.
_LONGEST_BATCH_MS = 2000
_MOST_GAMES = 20_000
# Rows that wait behind a slow game. Past this, no new game is sent.
_MOST_WAITING_BYTES = 64 << 20
_BATCHES_PER_THREAD = 3
_SECONDS_BETWEEN_COUNTS = 5


@runtime_checkable
class DaskClient(Protocol):
    """What is used of `distributed.Client`, so that Dask need not be installed."""

    def get_executor(self, **kwargs: Any) -> Executor: ...
    def nthreads(self) -> Mapping[str, int]: ...


class Request(NamedTuple):
    """A survey, or with `place` a batch of one, as plain data that can go to another machine."""

    family: list[str]
    rules: str
    source: str
    constants: dict[str, str]
    values: dict[str, Any]
    format: str
    time: float | None
    memory: Number | str | None
    portable: bool
    lang: Language | None
    place: tuple[tuple[int, int], str] | None = None
    version: str = _core.version

    def make(self, context: Context) -> _core.Survey:
        return context._ask(
            _core.make_survey,
            self.family,
            self.rules,
            self.source,
            self.constants,
            self.values,
            self.format,
            self.place,
        )


class _Batch:
    """A task that Dask cannot look into: it would search a list of games for its own keys."""

    def __init__(self, request: Request) -> None:
        self.request = request

    def survey_batch(self) -> tuple[bytes, float]:
        """The first rows, at least one, and the seconds that they took."""
        request = self.request
        if request.version != _core.version:
            raise RuntimeError(
                tr("a worker has grundy {}, and not {}", _core.version, request.version)
            )
        start = time.monotonic()
        context = Context(
            time=request.time,
            memory=request.memory,
            threads=1,
            portable=request.portable,
            progress=False,
            lang=request.lang,
        )
        rows = context._ask(_core.survey_rows_within, request.make(context), _LONGEST_BATCH_MS)
        return rows, time.monotonic() - start


def _threads_of(executor: Executor | DaskClient) -> int:
    if isinstance(executor, DaskClient):
        # A cluster's workers may still be in a queue.
        return max(1, sum(executor.nthreads().values()))
    # The standard pools have no public way to tell.
    return getattr(executor, "_max_workers", None) or os.cpu_count() or 1


def send_batches(
    request: Request,
    survey: _core.Survey,
    file: _core.SurveyFile,
    executor: Executor | DaskClient,
    in_flight: int | None,
    report: Reporter,
) -> None:
    pool = executor.get_executor(pure=False) if isinstance(executor, DaskClient) else executor
    total = survey.size()
    written = done = file.counts()["resumed_from"]
    # Spans of rows, each as its first and its end. Only the last has never been sent.
    unsent = [(written, total)]
    untouched = written
    running: dict[Future[tuple[bytes, float]], tuple[int, int]] = {}
    waiting: dict[int, bytes] = {}
    waiting_bytes = 0
    failed: set[int] = set()
    size = most = 1
    count_threads_at = 0.0
    try:
        while written < total:
            if time.monotonic() >= count_threads_at:
                most = in_flight or _BATCHES_PER_THREAD * _threads_of(executor)
                count_threads_at = time.monotonic() + _SECONDS_BETWEEN_COUNTS
            while unsent and len(running) < most:
                if unsent[0][0] >= untouched and waiting_bytes > _MOST_WAITING_BYTES:
                    break
                first, last = heapq.heappop(unsent)
                # Batches shrink towards the end, so that the workers finish together.
                end = min(last, first + max(1, min(size, (total - done) // most)))
                if end < last:
                    heapq.heappush(unsent, (end, last))
                untouched = max(untouched, end)
                games, place = survey.batch(first, end - first)
                batch = _Batch(request._replace(family=games, place=place))
                running[pool.submit(batch.survey_batch)] = first, end

            for future in wait(running, timeout=0.2, return_when=FIRST_COMPLETED).done:
                first, end = running.pop(future)
                # Dask's executor fails a batch whose worker died just after finishing it.
                if future.exception() is not None and first not in failed:
                    failed.add(first)
                    heapq.heappush(unsent, (first, end))
                    continue
                rows, seconds = future.result()
                count = rows.count(b"\n")
                if first + count < end:
                    heapq.heappush(unsent, (first + count, end))
                fitting = int(count * _BATCH_SECONDS / max(seconds, 1e-6))
                size = max(1, min(fitting, 2 * size, _MOST_GAMES))
                done += count
                waiting[first] = rows
                waiting_bytes += len(rows)
                while written in waiting:
                    rows = waiting.pop(written)
                    file.append(rows)
                    waiting_bytes -= len(rows)
                    written += rows.count(b"\n")
            report(("games", done, total))
    finally:
        for future in running:
            future.cancel()
