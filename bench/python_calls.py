"""What the Python package adds to a small question, and to a big table."""

import json
import subprocess
import sys
from pathlib import Path

from measure import ROOT, heading, require_equal, row, run, side_by_side, verdict

ENVIRONMENT = ROOT / "build" / "python-bench"
PYTHON = str(ENVIRONMENT / "bin" / "python")
SMALL_CALLS = ['grundy.solve("nim 3 4 5")', 'grundy.solve("nim", 3, 4, 5)']
TABLES = [("subtract:squares", 5 * 10**6), ("officers", 10**6), ("wythoff", 3000)]

TIME_CALL = """
import sys, timeit, grundy
print(eval(sys.argv[1]).nimber, min(timeit.repeat(sys.argv[1], globals=globals(), number=10**4)))
"""
SUM_TABLE = """
import sys, time, grundy, numpy
start = time.perf_counter()
total = grundy.table(sys.argv[1], to=int(sys.argv[2])).sum()
print(total, time.perf_counter() - start)
"""


def install() -> None:
    subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT], check=True)
    build = f"--config-settings=build-dir={ENVIRONMENT / 'cmake'}"
    subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", build, ROOT], check=True)


def calls(_scratch: Path) -> None:
    install()
    heading("A small question from Python", "Call", "Time")
    slowest = 0.0
    for call in SMALL_CALLS:
        nimber, seconds = run([PYTHON, "-c", TIME_CALL, call]).output.split()
        require_equal("the nimber", int(nimber), 2)
        microseconds = float(seconds) * 100
        slowest = max(slowest, microseconds)
        row(f"`{call}`", f"{microseconds:.0f} µs")
    verdict("Under 100 µs wanted", slowest < 100)

    heading("A big table and its sum, after the imports", "Table", "Program", "Python", "Ratio")
    worst = max(compare_table(game, last) for game, last in TABLES)
    verdict("At most 1.2 times the program's time wanted", worst <= 1.2)


def compare_table(game: str, last: int) -> float:
    program = str(ENVIRONMENT / "bin" / "grundy")
    native, python = side_by_side(
        lambda: run([program, "table", game, "--to", str(last), "--summary", "--json"]),
        lambda: run([PYTHON, "-c", SUM_TABLE, game, str(last)]),
    )
    total, seconds = python.output.split()
    require_equal(f"the sum of {game}", int(total), int(json.loads(native.output)["sum"]))
    ratio = float(seconds) / native.seconds
    times = (f"{native.seconds:.3f} s", f"{float(seconds):.3f} s")
    row(f"`{game}` to {last:,}", *times, f"{ratio:.2f}")
    return ratio
