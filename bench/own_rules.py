"""Rules that no table engine recognises, against the same rules written by hand in C++."""

import json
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

HALF = "half(n) -> half(n-k) for k in 1..n//2"
CASES = [
    ("queen(a,b) -> queen(a-k,b) | queen(a,b-k) | queen(a-k,b-k) for k in 1..max(a,b)", 600),
    (
        "sheet(w,h) -> sheet(i,h) + sheet(w-i,h) for i in 2..w//2; "
        "sheet(w,h) -> sheet(w,j) + sheet(w,h-j) for j in 2..h//2",
        800,
    ),
    ("masked(n) -> masked(n-k) for k in 1..n if n & k == 0", 30_000),
    (
        "third(n) -> third(n-1) | third(n-4); third(n) -> third(n//3) if n > 0 and n % 3 == 0",
        3 * 10**7,
    ),
    ("modular(n) -> modular(n-k) for k in 1..n if (n ^ k) % 7 < 3", 25_000),
    ("remainder(n) -> remainder((n ^ k) % n) for k in 1..n if n % k != 1", 15_000),
    (
        "dominoes(m) -> dominoes(m ^ (3 << i)) for i in 0..bit_length(m)-1 if m >> i & 3 == 3",
        2**24 - 1,
    ),
    ("coins(m) -> coins(m ^ (1 << i)) | coins(m ^ (7 << i >> 2)) for i in bits(m)", 2**23 - 1),
    (
        "three(a,b,c) -> three(a-k,b,c) | three(a,b-k,c) | three(a,b,c-k) | three(a-k,b-k,c-k) "
        "for k in 1..max(a,b,c)",
        120,
    ),
    (HALF, 40_000),
]
EQUAL_TAKES = (
    "g(a,b,c) -> g(a-k*x, b-k*y, c-k*z) for x in 0..1 for y in 0..1 for z in 0..1 "
    "if x+y+z > 0 for k in 1..max(a,b,c)"
)


def by_hand(_scratch: Path) -> None:
    heading("Rules", "Game", "To", "By hand", "As a rule", "Ratio")
    ratios = {}
    for rule, last in CASES:
        name = rule.split("(")[0]
        table = [GRUNDY, "table", "--rule", rule, "--to", str(last), "--summary", "--json"]
        theirs, ours = side_by_side(
            partial(run, [plain("plain_rules"), name, str(last)]), partial(run, table)
        )
        require_equal(name, json.loads(ours.output)["sum"], int(theirs.output))
        ratios[rule] = ours.seconds / theirs.seconds
        row(
            f"`{name}`",
            f"{last:,}",
            f"{theirs.seconds:.2f} s",
            f"{ours.seconds:.2f} s",
            f"{ratios[rule]:.2f}",
        )
    # `half` has a better algorithm than its loop, which says nothing of the evaluator.
    alike = [ratio for rule, ratio in ratios.items() if rule != HALF]
    mean, whole = geometric_mean(alike), geometric_mean(list(ratios.values()))
    print(f"\nThe geometric mean is {mean:.2f}, or {whole:.2f} with `half`.")
    verdict("At most 1.5 in the mean, and 2.5 for each", mean <= 1.5 and max(alike) <= 2.5)
    shapes()


def shapes() -> None:
    heading("Rules with an engine of their own", "Shape", "Command", "To", "Time", "Wanted")
    for shape, command, rule, last, seconds in [
        ("ranges", ["table", "--summary"], HALF, 10**7, 2),
        ("lines", ["count"], EQUAL_TAKES, 1000, 5),
    ]:
        (ours,) = side_by_side(partial(run, [GRUNDY, *command, "--rule", rule, "--to", str(last)]))
        row(shape, f"`{command[0]}`", f"{last:,}", f"{ours.seconds:.2f} s", f"{seconds} s")
