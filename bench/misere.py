"""Misère quotients and genera, against the times that were recorded for CGSuite."""

import json
from functools import partial
from pathlib import Path

from measure import GRUNDY, heading, require_equal, row, run, side_by_side, verdict

# The command, a field of its answer with its published value, CGSuite's seconds, and our target.
CASES = [
    ("quotient octal:0.4107", "order", 506, 26, 2.5),
    ("quotient octal:0.644", "period", 442, 8, 2),
    ("quotient dawson-kayles --to 33", "order", 638, 14, 1.4),
    ("quotient octal:4.7 --to 36", "order", 490, 35, 3.5),
    ("quotient octal:0.414 --to 2078", "order", 520, 0.9, 2),
    ("solve misere kayles 30 40 1e18", "outcome", "win", 0.4, 0.05),
    ("table kayles --to 59 --genus", "complete", True, 17, 2),
    ("table dawson-kayles --to 104 --genus", "complete", True, 19, 2),
]


def theory(_scratch: Path) -> None:
    heading("Misère play", "Command", "CGSuite", "grundy", "Ratio")
    met = True
    for command, field, value, theirs, wanted in CASES:
        (ours,) = side_by_side(partial(run, [GRUNDY, *command.split(), "--threads", "1", "--json"]))
        require_equal(command, json.loads(ours.output)[field], value)
        row(f"`{command}`", f"{theirs} s", f"{ours.seconds:.3f} s", f"{theirs / ours.seconds:.0f}")
        met &= ours.seconds <= wanted
    verdict("Each within its target", met)
