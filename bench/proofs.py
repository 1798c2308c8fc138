"""Proves who wins each game of the published strategy-synthesis benchmark, from its rule alone."""

import csv
import json
import re
import statistics
import subprocess
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from measure import GRUNDY, ROOT, heading, row, verdict

GAMES = ROOT.parent / "shared" / "reference" / "synthesis-games.tsv"
SECONDS = 10


@dataclass(frozen=True)
class Attempt:
    proved: bool
    seconds: float


def ask(rule: str, *options: str) -> dict[str, object]:
    command = [GRUNDY, "prove", "--rule", rule, "--threads", "1", "--json", *options]
    answer: dict[str, object] = json.loads(
        subprocess.run(command, capture_output=True, check=False).stdout
    )
    return answer


def attempt(rule: str, convention: str) -> Attempt:
    start = time.perf_counter()
    answer = ask(rule, convention, "--time", str(SECONDS))
    seconds = time.perf_counter() - start
    return Attempt(answer["status"] == "proved" and seconds <= SECONDS, seconds)


def unbounded_numbers(rule: str) -> int:
    """How many numbers can be large in a position that has a move, as the benchmark states them."""
    first = rule.split(";")[0]
    names = first[first.index("(") + 1 : first.index(")")].split(", ")
    bounded = {name for name in names if re.search(rf"and {name} <= \d+ and", first)}
    for _ in names:
        below = re.findall(r"and (\w+) >= (\w+)(?= and)", first)
        bounded |= {small for large, small in below if large in bounded}
    return len(set(names) - bounded)


def share(attempts: list[Attempt]) -> float:
    return sum(each.proved for each in attempts) / len(attempts)


def synthesis(_scratch: Path) -> None:
    if not GAMES.exists():
        print("\nThe benchmark of proofs is skipped: its games are not beside the checkout.")
        return
    groups: dict[str, list[tuple[Attempt, Attempt]]] = defaultdict(list)
    hard, whole = "two or more unbounded numbers", "all"
    with GAMES.open(newline="") as file:
        games = list(csv.DictReader(file, delimiter="\t"))
    for game in games:
        both = (attempt(game["rule"], "--outcomes"), attempt(game["rule"], "--misere"))
        for group in [game["family"], whole] + [hard] * (unbounded_numbers(game["rule"]) > 1):
            groups[group].append(both)
    heading("Proofs", "Family", "Games", "Normal", "Median", "Misère", "Median")
    met = True
    for name in sorted(groups, key=lambda each: (each == whole, each == hard, each)):
        cells = []
        for side in map(list, zip(*groups[name], strict=True)):
            median = statistics.median(each.seconds for each in side)
            cells += [f"{share(side):.0%}", f"{median:.3f} s"]
            met &= name != whole or (share(side) >= 0.9 and median < 0.1)
            met &= name != hard or share(side) >= 0.65
        row(name, str(len(groups[name])), *cells)
    verdict("90% of all with a median under 0.1 s, and 65% of the hard ones", met)
