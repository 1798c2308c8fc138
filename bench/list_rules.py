"""Rules that are searched, against the same games written in C++."""

import json
from functools import partial
from pathlib import Path

from measure import (
    GRUNDY,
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

CASES = [
    (
        "pair(a: bag) -> pair([x for x in a - c + [y-1 for y in c] if x > 0])"
        " for c in choose(a, 2)",
        "7 9 11 12 13 14 15 17",
    ),
    (
        "unequal(a: bag) -> unequal(a - [x] + [y]) for x in a for y in 0..x-1 if y not in a",
        "9 14 19 23 27 31",
    ),
    (
        "both(a: list) -> both(a[:i] + [a[i]-k, a[i+1]-k] + a[i+2:]) "
        "for i in 0..len(a)-2 for k in 1..min(a[i], a[i+1])",
        "9 8 9 7 9 8 9 8",
    ),
    (
        "word(s: str) -> word(s[:i] + s[i+1:]) for i in 1..len(s)-2 if s[i-1] != s[i+1]",
        "abcdbadcabdcbacdabcbdacb",
    ),
    (
        "flip(s: str) -> flip(s[:i] + 'oo' + s[i+2:]) for i in 0..len(s)-2 if s[i:i+2] == 'xx'",
        "x" * 28,
    ),
]

CRAM = (
    "board(m) -> board(m ^ 3 << i) for i in 0..24 if i % 5 != 4 and m >> i & 3 == 3; "
    "board(m) -> board(m ^ 33 << i) for i in 0..19 if m >> i & 33 == 33"
)


def compare(theirs: list[str], rule: str, position: list[str]) -> tuple[Run, Run]:
    options = ["--need-nimber", "--moves", "0", "--threads", "1", "--time", "0", "--json"]
    by_hand, ours = side_by_side(
        partial(run, theirs), partial(run, [GRUNDY, "solve", "--rule", rule, *position, *options])
    )
    require_equal(position[0], int(json.loads(ours.output)["nimber"]), int(by_hand.output))
    return by_hand, ours


def against_a_memo(_scratch: Path) -> None:
    heading("Lists, bags and strings", "Game", "By hand", "As a rule", "Time", "Memory")
    times, memories = [], []
    for rule, numbers in CASES:
        position = [rule.split("(")[0], *numbers.split()]
        sides = compare([plain("plain_lists"), *position], rule, position)
        times.append(sides[1].seconds / sides[0].seconds)
        memories.append(sides[1].megabytes / sides[0].megabytes)
        row(
            f"`{position[0]}`",
            *(f"{side.seconds:.2f} s, {side.megabytes:.0f} MB" for side in sides),
            f"{times[-1]:.2f}",
            f"{memories[-1]:.2f}",
        )
    row("mean", "", "", f"{geometric_mean(times):.2f}", f"{geometric_mean(memories):.2f}")
    verdict("At most 1 in time and 0.5 in memory", max(times) <= 1 and max(memories) <= 0.5)

    function, rule_run = compare([plain("cram_function")], CRAM, ["board", str(2**25 - 1)])
    ratio = rule_run.seconds / function.seconds
    heading("Cram 5x5", "Through define_game", "As a rule", "Ratio")
    row(f"{function.seconds:.2f} s", f"{rule_run.seconds:.2f} s", f"{ratio:.1f}")
    verdict("At most 3 wanted", ratio <= 3)
