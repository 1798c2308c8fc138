"""Boards: against a peer, and against published values."""

import csv
import json
import re
import shutil
import subprocess
import time
from functools import partial
from pathlib import Path

from measure import (
    GRUNDY,
    ROOT,
    Run,
    geometric_mean,
    heading,
    require_equal,
    row,
    run,
    side_by_side,
    verdict,
)

# A position, and the peer's arguments for it in the peer's quicker orientation.
CRAM_CASES = {
    "cram 5x7": "-m br-asp-set cram -r 7 -c 5",
    "cram 3x15": "-m br-asp-set --tt hash-map cram -r 3 -c 15",
    "cram 4x9": "-m br-asp-set --tt hash-map cram -r 9 -c 4",
    "cram 5x8": "-m br-asp-set cram -r 8 -c 5",
}
CHOMP_CASES = {
    "chomp 12x12": "-m def --tt hash-map chomp -r 12 -c 12",
    "chomp 12x13": "-m def --tt hash-map chomp -r 12 -c 13",
}


def solve(position: str, *options: str) -> Run:
    return run([GRUNDY, "solve", position, "--need-nimber", "--moves", "0", "--json", *options])


def compare(peer: str, position: str, arguments: str, rounds: int) -> tuple[float, Run]:
    theirs, one, every = side_by_side(
        partial(run, [peer, *arguments.split()]),
        partial(solve, position, "--threads", "1"),
        partial(solve, position),
        rounds=rounds,
    )
    nimber = re.findall(r"Nimber of initial position: (\d+)", theirs.output.decode())
    for ours in (one, every):
        require_equal(position, [json.loads(ours.output)["nimber"]], nimber)
    row(
        position,
        f"{theirs.seconds:.2f} s",
        f"{one.seconds:.2f} s ({theirs.seconds / one.seconds:.1f})",
        f"{every.seconds:.2f} s ({theirs.seconds / every.seconds:.1f})",
        f"{every.megabytes:.0f} MB",
    )
    return theirs.seconds / every.seconds, every


def against_igsolve(_scratch: Path) -> None:
    peer = shutil.which("igsolve")
    if not peer:
        print("\nBoards: skipped, as igsolve is not on PATH")
        return
    heading("Boards", "Position", "igsolve", "One thread (ratio)", "All threads (ratio)", "Memory")
    cram = [compare(peer, *case, rounds=3)[0] for case in CRAM_CASES.items()]
    ratio, largest = [compare(peer, *case, rounds=1) for case in CHOMP_CASES.items()][-1]
    hardest = solve("cram 6x7", "--time", "0")
    nimber = json.loads(hardest.output)["nimber"]
    row(f"cram 6x7 = {nimber}", "", "", f"{hardest.seconds:.1f} s", f"{hardest.megabytes:.0f} MB")
    mean = geometric_mean(cram)
    verdict(
        f"Cram's geometric mean {mean:.1f}; 10 wanted, none below 4", mean >= 10 and min(cram) >= 4
    )
    verdict("Cram 6x7 in 10 s", hardest.seconds <= 10)
    verdict("Chomp 12x13 at least 20 times, in under 50 MB", ratio >= 20 and largest.megabytes < 50)


def published(_scratch: Path) -> None:
    """Every row, with a minute for each. After a miss, larger boards of its kind are left out."""
    path = ROOT.parent / "shared" / "reference" / "boards.tsv"
    if not path.exists():
        print("\nPublished boards: skipped, as the published values are not beside the checkout")
        return
    with path.open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    heading("Published boards that take over a second", "Position", "Time")
    missed: set[str] = set()
    unknown = []
    for given in rows:
        misere = given["convention"] == "misere"
        position = f"{'misere ' if misere else ''}{given['position']}"
        kind = re.sub(r"\d+(,2)?$", "", position)
        limit = "1" if kind in missed else "60"
        options = [
            "--moves",
            "0",
            "--json",
            "--time",
            limit,
            *([] if misere else ["--need-nimber"]),
        ]
        start = time.perf_counter()
        ran = subprocess.run(
            [GRUNDY, "solve", position, *options], capture_output=True, check=False
        )
        seconds = time.perf_counter() - start
        answer = json.loads(ran.stdout)
        if answer["outcome"] != "unknown":
            require_equal(position, answer["outcome"], given["outcome"])
        if ran.returncode != 0:
            missed.add(kind)
            unknown.append(position)
            continue
        require_equal(position, answer["nimber"] or "", given["nimber"] or "")
        if seconds > 1:
            row(position, f"{seconds:.1f} s")
    print(f"\n{len(rows) - len(unknown)} of {len(rows)} agree. Unknown: {', '.join(unknown)}")
