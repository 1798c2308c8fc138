"""Subtraction tables, the judges, and start-up."""

import json
import math
import os
import random
import statistics
import time
from functools import partial
from pathlib import Path

from measure import (
    GRUNDY,
    geometric_mean,
    heading,
    plain,
    require_equal,
    row,
    run,
    side_by_side,
    verdict,
)


def primes_to(last: int) -> list[int]:
    return [n for n in range(2, last + 1) if all(n % d for d in range(2, math.isqrt(n) + 1))]


def subtraction(scratch: Path) -> None:
    cubic = [i**3 // 7 + i for i in range(1, 101)]
    cases = [
        ("squares", "squares", [i * i for i in range(1, 1415)], 2_000_000),
        ("primes", "primes", primes_to(500_000), 500_000),
        ("i³/7 + i, i = 1..100", ",".join(map(str, cubic)), cubic, 20_000_000),
    ]
    heading(
        "Subtraction tables", "Set", "Heaps", "Plain loop", "One thread", "Ratio", "All threads"
    )
    ratios = []
    for title, name, amounts, last in cases:
        listing = scratch / "amounts.txt"
        listing.write_text(" ".join(map(str, amounts)))
        table = [GRUNDY, "table", f"subtract:{name}", "--to", str(last), "--summary", "--json"]
        theirs, ours, threaded = side_by_side(
            partial(run, [plain("plain_subtraction"), str(last)], listing),
            partial(run, [*table, "--threads", "1"]),
            partial(run, table),
        )
        require_equal(title, json.loads(ours.output)["sum"], int(theirs.output))
        require_equal(title, threaded.output, ours.output)
        ratios.append(theirs.seconds / ours.seconds)
        times = [f"{each.seconds:.2f} s" for each in (theirs, ours, threaded)]
        row(title, f"{last:,}", times[0], times[1], f"{ratios[-1]:.1f}", times[2])
    mean = geometric_mean(ratios)
    verdict(f"Geometric mean {mean:.1f}; 12 wanted, none below 5", mean >= 12 and min(ratios) >= 5)


def judges(scratch: Path) -> None:
    draw = partial(random.Random(1).randrange, 1, 10**9)
    inputs = {
        "poj1067": ("1,000,000 cases", (f"{draw()} {draw()}\n" for _ in range(10**6))),
        "hdu2176": (
            "10,000,000 heaps",
            (
                f"{count}\n{' '.join(str(draw()) for _ in range(count))}\n"
                for count in [200_000] * 50 + [0]
            ),
        ),
    }
    heading("Judges", "Judge", "Input", "scanf and printf", "grundy", "Ratio")
    ratios = []
    for judge, (size, lines) in inputs.items():
        cases = scratch / "cases.txt"
        with cases.open("w") as file:
            file.writelines(lines)
        theirs, ours = side_by_side(
            partial(run, [plain("plain_judges"), judge], cases),
            partial(run, [GRUNDY, "judge", judge], cases),
        )
        require_equal(judge, ours.output, theirs.output)
        ratios.append(theirs.seconds / ours.seconds)
        row(judge, size, f"{theirs.seconds:.3f} s", f"{ours.seconds:.3f} s", f"{ratios[-1]:.1f}")
    verdict("3 wanted for each", min(ratios) >= 3)


def start_up(_scratch: Path) -> None:
    def once(command: list[str]) -> float:
        quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
        start = time.perf_counter()
        os.waitpid(os.posix_spawn(command[0], command, {}, file_actions=quiet), 0)
        return time.perf_counter() - start

    heading("Start-up", "Position", "Empty program", "grundy solve", "Ratio")
    ratios = []
    for position in ("nim 3 4 5", "wythoff 30 41 + subtract:1,3,4 1e18"):
        solve = [GRUNDY, "solve", *position.split(), "--json"]
        require_equal(position, json.loads(run(solve).output)["outcome"], "win")
        pairs = [(once([plain("empty")]), once(solve)) for _ in range(500)]
        empty, ours = (statistics.median(column) for column in zip(*pairs, strict=True))
        ratios.append(ours / empty)
        row(f"`{position}`", f"{empty * 1e3:.2f} ms", f"{ours * 1e3:.2f} ms", f"{ratios[-1]:.1f}")
    verdict("At most 3 wanted", max(ratios) <= 3)
