"""Rules that no table engine recognises, against the same rules written by hand in C++."""

import json
from functools import partial
from pathlib import Path

from measure import GRUNDY, heading, plain, require_equal, row, run, side_by_side, verdict

CASES = [
    ("queen(a,b) -> queen(a-k,b) | queen(a,b-k) | queen(a-k,b-k) for k in 1..max(a,b)", 600),
    (
        "sheet(w,h) -> sheet(i,h) + sheet(w-i,h) for i in 2..w//2; "
        "sheet(w,h) -> sheet(w,j) + sheet(w,h-j) for j in 2..h//2",
        800,
    ),
    ("half(n) -> half(n-k) for k in 1..n//2", 40_000),
    ("masked(n) -> masked(n-k) for k in 1..n if n & k == 0", 30_000),
    (
        "third(n) -> third(n-1) | third(n-4); third(n) -> third(n//3) if n > 0 and n % 3 == 0",
        3 * 10**7,
    ),
]


def by_hand(_scratch: Path) -> None:
    heading("Rules", "Game", "To", "By hand", "As a rule", "Ratio")
    ratios = []
    for rule, last in CASES:
        name = rule.split("(")[0]
        table = [GRUNDY, "table", "--rule", rule, "--to", str(last), "--summary", "--json"]
        theirs, ours = side_by_side(
            partial(run, [plain("plain_rules"), name, str(last)]), partial(run, table)
        )
        require_equal(name, json.loads(ours.output)["sum"], int(theirs.output))
        ratios.append(ours.seconds / theirs.seconds)
        row(
            f"`{name}`",
            f"{last:,}",
            f"{theirs.seconds:.2f} s",
            f"{ours.seconds:.2f} s",
            f"{ratios[-1]:.1f}",
        )
    verdict("At most 4 wanted for each", max(ratios) <= 4)
