"""Take-and-break games: against a peer, on threads, at scale, and their long periods."""

import csv
import json
import re
import shutil
from functools import partial
from pathlib import Path

from measure import (
    GRUNDY,
    ROOT,
    Run,
    geometric_mean,
    heading,
    plain,
    require_equal,
    row,
    run,
    side_by_side,
    verdict,
)

# A code, its last heap, and the method at which ogsolve is quickest on it.
Case = tuple[str, int, str]

# Dense and nearly dense games are as common among unsolved codes as sparse ones.
CASES: list[Case] = [
    ("0.6", 1_000_000, "rc"),
    ("0.161", 2_000_000, "rc"),
    ("0.14", 1_000_000, "rc"),
    ("0.106", 10_000_000, "rc2"),
    ("0.454", 10_000_000, "rc"),
    ("0.354", 5_000_000, "rc"),
    ("0.376", 1_000_000, "rc"),
    ("0.007", 150_000, "naive"),
    ("0.06", 150_000, "naive"),
    ("0.034", 1_000_000, "rc"),
    ("0.064", 250_000, "rc"),
    ("0.135", 120_000, "naive"),
    ("0.166", 2_000_000, "rc"),
    ("0.204", 500_000, "rc2"),
    ("0.314", 120_000, "naive"),
    ("0.564", 250_000, "rc"),
    ("0.774", 1_000_000, "rc"),
]


def table(game: str, last: int, threads: int) -> Run:
    options = ["--to", str(last), "--summary", "--json", "--threads", str(threads)]
    return run([GRUNDY, "table", game, *options])


def peers(_scratch: Path) -> None:
    peer = shutil.which("ogsolve")
    name = "ogsolve" if peer else "the plain twin (ogsolve is not on PATH)"
    heading(
        f"Take-and-break tables, against {name}", "Code", "Heaps", "Theirs", "One thread", "Ratio"
    )
    ratios = []
    for code, last, method in CASES:
        twin = [plain("plain_sparse"), code, str(last)]
        theirs, ours = side_by_side(
            partial(run, [peer, "-m", method, "-n", str(last), code] if peer else twin),
            partial(table, f"octal:{code}", last, 1),
            rounds=2,
        )
        summary = json.loads(ours.output)
        if peer:
            found = re.findall(rb"nimber of \d+: (\d+)", theirs.output)
            require_equal(code, [summary["last"]], list(map(int, found)))
        checked = run(twin) if peer else theirs
        require_equal(
            code, [summary["last"], summary["sum"]], list(map(int, checked.output.split()))
        )
        ratios.append(theirs.seconds / ours.seconds)
        row(
            code,
            f"{last:,}",
            f"{theirs.seconds:.1f} s",
            f"{ours.seconds:.2f} s",
            f"{ratios[-1]:.1f}",
        )
    mean = geometric_mean(ratios)
    verdict(f"Geometric mean {mean:.1f}; 18 wanted, none below 7", mean >= 18 and min(ratios) >= 7)


def threads(_scratch: Path) -> None:
    heading("Threads", "Game", "Heaps", "One thread", "Two threads", "Ratio")
    ratios = []
    for game, last in [
        ("officers", 5_000_000),
        ("grundy", 6_000_000),
        ("octal:0.161", 20_000_000),
        ("octal:0.007", 250_000),
        ("octal:0.354", 50_000_000),
        ("octal:0.454", 100_000_000),
    ]:
        one, two = side_by_side(*(partial(table, game, last, count) for count in (1, 2)), rounds=2)
        require_equal(game, two.output, one.output)
        ratios.append(one.seconds / two.seconds)
        row(
            f"`{game}`",
            f"{last:,}",
            f"{one.seconds:.2f} s",
            f"{two.seconds:.2f} s",
            f"{ratios[-1]:.2f}",
        )
    verdict("1.6 wanted for each", min(ratios) >= 1.6)


def scaling(_scratch: Path) -> None:
    heading("Ten times the heaps of 0.6", "1,000,000", "10,000,000", "Ratio")
    short, long = side_by_side(
        *(partial(table, "officers", last, 1) for last in (10**6, 10**7)), rounds=2
    )
    row(f"{short.seconds:.2f} s", f"{long.seconds:.2f} s", f"{long.seconds / short.seconds:.1f}")
    verdict("At most 12 wanted", long.seconds <= 12 * short.seconds)


def periods(_scratch: Path) -> None:
    published = ROOT.parent / "shared" / "reference" / "periods.tsv"
    if not published.exists():
        print("\nLong periods: skipped, as the published values are not beside the checkout")
        return
    heading("Long periods", "Game", "Period", "Start", "Heaps in the proof", "Time", "Memory")
    peak = 0.0
    with published.open() as file:
        for entry in csv.DictReader(file, delimiter="\t"):
            expected = [int(entry["period"]), int(entry["start"])]
            # The tests take the shorter ones, and the longer need too much memory.
            if not 400_000 < sum(expected) < 10**9:
                continue
            ours = run([GRUNDY, "period", entry["game"], "--json", "--time", "0"])
            answer = json.loads(ours.output)
            require_equal(entry["game"], [answer["period"], answer["start"]], expected)
            peak = max(peak, ours.megabytes)
            counts = (f"{answer[field]:,}" for field in ("period", "start", "computed"))
            row(f"`{entry['game']}`", *counts, f"{ours.seconds:.1f} s", f"{ours.megabytes:.0f} MB")
    verdict("Under 1 GB wanted for each", peak < 1000)
