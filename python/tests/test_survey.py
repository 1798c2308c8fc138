"""Surveys: the same file as the program's, whoever computes it."""

import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest

import grundy

RULE = "L = 1; R = 2; t(n) -> t(n - R//L) | t(n-1)"


def program_writes(*arguments):
    places = [Path(sys.executable).parent, Path(__file__).parents[2] / "build"]
    program = shutil.which("grundy", path=os.pathsep.join(map(str, places))) or "grundy"
    return subprocess.run([program, "survey", *arguments], capture_output=True).stdout


class Inline(Executor):
    """Runs each batch at once, and fails after some number of them."""

    def __init__(self, batches=10**9):
        self.batches = batches

    def submit(self, function, /, *args):
        future = Future()
        self.batches -= 1
        if self.batches < 0:
            future.set_exception(OSError("the worker is gone"))
        else:
            future.set_result(function(*args))
        return future


def test_rows_are_typed():
    result = grundy.survey(["kayles", "officers"], to=200)
    assert (len(result), result.proved, result.unknown, result.path) == (2, 1, 1, None)
    assert list(result) == [
        ("kayles", "proved", 12, 71, 0, 168, 8, None, None, {}),
        ("officers", "unknown", None, None, None, 201, 9, "size", None, {}),
    ]
    assert list(grundy.survey(["kayles", "officers"], to=200, format="json")) == list(result)


@pytest.mark.parametrize("name", ["rows.csv", "rows.tsv", "rows.jsonl"])
@pytest.mark.parametrize("executor", [None, Inline()])
def test_constants_give_the_programs_file(tmp_path, name, executor):
    constants = {"L": range(2), "R": range(3, 9)}
    out = tmp_path / name
    result = grundy.survey(grundy.Rules(RULE), constants=constants, out=out, executor=executor)
    flags = ["--format", out.suffix[1:]]
    assert out.read_bytes() == program_writes(
        "--rule", RULE, "--set=L=0..1", "--set=R=3..8", *flags
    )
    assert (result.errors, result.proved) == (6, 6)
    assert [row.constants for row in result][7] == {"L": 1, "R": 4}


@pytest.mark.parametrize("executor", [None, Inline()])
def test_a_file_begun_with_commas_keeps_them(tmp_path, executor):
    whole = program_writes("subtract:2-of-5")
    out = tmp_path / "rows.tsv"
    out.write_bytes(whole[:200])
    with pytest.warns(grundy.InputWarning, match="commas"):
        result = grundy.survey("subtract:2-of-5", out=out, executor=executor)
    assert out.read_bytes() == whole
    assert list(result) == list(grundy.survey("subtract:2-of-5", format="tsv"))


def test_pools_give_the_programs_file(tmp_path):
    games = tmp_path / "games.txt"
    games.write_text("octal:0.??\nmisere subtract:2-of-30\n")
    expected = program_writes(f"@{games}", "--to", "500", "--time", "100", "--memory", "1G")
    for pool in ThreadPoolExecutor(3), ProcessPoolExecutor(2, get_context("spawn")):
        out = tmp_path / type(pool).__name__
        with pool:
            grundy.survey(games, to=500, time=100, memory="1G", out=out, executor=pool)
        assert out.read_bytes() == expected


def test_a_failed_survey_resumes(tmp_path):
    out = tmp_path / "rows.csv"
    with pytest.raises(OSError, match="gone"):
        grundy.survey("subtract:3-of-20", out=out, executor=Inline(5), in_flight=1)
    out.write_bytes(out.read_bytes()[:-5])
    kept = out.read_bytes().count(b"\n") - 1
    assert grundy.survey("subtract:3-of-20", out=out, executor=Inline()).resumed_from == kept > 0
    assert out.read_bytes() == program_writes("subtract:3-of-20")
    assert grundy.survey("subtract:3-of-20", out=out, executor=Inline(0)).resumed_from == 1140
    with pytest.raises(ValueError, match="another family"):
        grundy.survey("subtract:3-of-21", out=out)


def test_a_long_batch_hands_back_the_rest(monkeypatch):
    monkeypatch.setattr("grundy._survey_batches._LONGEST_BATCH_MS", 0)
    rows = list(grundy.survey("subtract:3-of-50", executor=Inline(), in_flight=1))
    assert rows == list(grundy.survey("subtract:3-of-50"))


def test_work_in_flight_is_bounded():
    class Idle(Executor):
        def submit(self, function, /, *args):
            futures.append(Future())
            return futures[-1]

    def interrupt(progress):
        raise KeyboardInterrupt

    futures = []
    with pytest.raises(KeyboardInterrupt):
        grundy.survey("subtract:3-of-10000", executor=Idle(), in_flight=4, progress=interrupt)
    assert [future.cancelled() for future in futures] == [True] * 4


def test_an_interrupt_writes_no_false_row(tmp_path):
    def interrupt(progress):
        if progress.done == 1:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        grundy.survey(["kayles", "officers"], out=tmp_path / "rows.csv", progress=interrupt)
    assert "officers" not in (tmp_path / "rows.csv").read_text()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"family": "octal:0.?x"}, "pattern"),
        ({"family": []}, "needs a family"),
        ({"family": "nim", "format": "svg"}, "csv"),
        ({"rules": RULE, "constants": {"L": range(0)}}, "empty"),
        ({"rules": RULE, "constants": {"X": [1, 2]}}, "no constant"),
    ],
)
def test_bad_input(arguments, complaint):
    with pytest.raises(ValueError, match=complaint):
        grundy.survey(**arguments)


def test_a_batch_that_fails_once_is_sent_again(tmp_path):
    class Forgetful(Inline):
        calls = 0

        def submit(self, *arguments):
            self.calls += 1
            return (Inline(0) if self.calls in (2, 9) else Inline()).submit(*arguments)

    out = tmp_path / "rows.csv"
    executor = Forgetful()
    grundy.survey("subtract:3-of-20", out=out, executor=executor, in_flight=4)
    assert executor.calls > 9
    assert out.read_bytes() == program_writes("subtract:3-of-20")


def test_dask_gives_the_same_file_when_a_worker_is_killed(tmp_path):
    distributed = pytest.importorskip("distributed")
    out = tmp_path / "rows.csv"
    # A scheduler serves a few pages even with no dashboard, so that port is on loopback too.
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        local_directory=tmp_path,
    )
    with cluster, distributed.Client(cluster) as client:
        workers = client.run(os.getpid)
        killed_at = []

        def kill_a_busy_worker(progress):
            if killed_at or progress.done < 1000:
                return
            for address, tasks in client.processing().items():
                if tasks:
                    os.kill(workers[address], signal.SIGKILL)
                    killed_at.append(progress.done)
                    return

        result = grundy.survey(
            "subtract:3-of-90", out=out, executor=client, progress=kill_a_busy_worker
        )
    assert len(workers) == 2
    assert killed_at[0] < result.games
    assert out.read_bytes() == program_writes("subtract:3-of-90")
