import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import grundy


def python(code):
    return subprocess.Popen(
        [sys.executable, "-c", f"import grundy, threading\n{code}"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def test_ctrl_c_stops_the_work_and_saves_the_checkpoint(tmp_path):
    # The signal is sent once a report shows that native code is at work.
    with python(f"""
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
started = threading.Event()
threading.Thread(target=lambda: (started.wait(), print("started", flush=True))).start()
try:
    grundy.period("officers", time=0, checkpoint={str(tmp_path / "saved")!r},
                  progress=lambda report: started.set())
except KeyboardInterrupt:
    print("interrupted", grundy.solve("nim 1").outcome)
""") as child:
        try:
            assert child.stdout.readline() == "started\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60) == ("interrupted win\n", "")
        finally:
            child.kill()
    assert grundy.tabulate("officers", 10, checkpoint=tmp_path / "saved").resumed_from > 10


def test_a_long_call_lets_other_threads_run():
    # With no forced switch, this thread runs again only if the call gives up the GIL.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=lambda: grundy.period("officers", time=1, threads=1))
        thread.start()
        assert thread.is_alive()
    finally:
        sys.setswitchinterval(interval)
    thread.join()


def test_progress_is_reported_and_may_raise():
    reports = []

    def listen(progress):
        reports.append(progress)
        if len(reports) == 2:
            raise LookupError

    with pytest.raises(LookupError):
        grundy.table("grundy", 10**8, progress=listen)
    assert reports[0].unit == "heaps"
    assert 0 < reports[0].done <= reports[1].done < reports[1].total


def test_the_default_line_is_drawn_only_where_wanted(capsys):
    assert grundy.period("officers", time=1.2, threads=1).stop.limit == "time"
    assert capsys.readouterr().err == ""
    grundy.period("officers", time=1.5, threads=1, progress=True)
    assert "heaps" in capsys.readouterr().err


def test_threads_may_share_a_context_a_game_and_rules():
    context = grundy.Context()
    rules = grundy.Rules("k(n) -> k(i) + k(n-t-i) for t in 1..2 for i in 0..n-t")
    game = grundy.Game(
        lambda row: (
            grundy.Sum(row[:i], row[i + t :]) for t in (1, 2) for i in range(len(row) - t + 1)
        )
    )

    def ask(n):
        return {
            grundy.solve("kayles", n, context=context).nimber,
            grundy.solve("k", n, rules=rules).nimber,
            grundy.solve(game("x" * n)).nimber,
        }

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, range(40))) == [{g} for g in grundy.table("kayles", 39).tolist()]


def test_a_game_may_ask_questions_but_not_of_its_own_context():
    context = grundy.Context()
    assert grundy.solve(grundy.Game(lambda n: range(grundy.nim_sum(n, 0)))(5)).nimber == 5
    nested = grundy.Game(lambda n: grundy.solve("nim 1", context=context).moves)
    with pytest.raises(ValueError, match="while it answers another"):
        grundy.solve(nested(1), context=context)


def test_the_interpreter_ends_cleanly_with_work_in_flight():
    with python("""
import time
game = grundy.Game(lambda n: [n + 1])
kept = grundy.solve(game(0), time=0.01)
def small():
    while True:
        grundy.solve("nim 1")
for work in (small, lambda: grundy.solve(game(0)), lambda: grundy.period("officers", threads=1)):
    threading.Thread(target=work, daemon=True).start()
time.sleep(0.3)
""") as child:
        assert child.communicate(timeout=60) == ("", "")
        assert child.returncode == 0
