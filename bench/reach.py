"""Single questions that have no peer, each with a value that checks it."""

import json
import shlex
from functools import partial
from pathlib import Path

from measure import GRUNDY, heading, require_equal, row, run, side_by_side

NIMBER = "--need-nimber --moves 0"
TARTAN = "tartan:ruler:squares,ruler:triangular"

# The command, and a field of its answer with the value that it must have.
CASES: list[tuple[str, str, object]] = [
    ("table octal:0.7F --to 20000 --summary", "complete", True),
    (f"solve node-kayles petersen:29,2 {NIMBER}", "nimber", "0"),
    (f"solve node-kayles grid:3x34 {NIMBER}", "nimber", "5"),
    ("solve chomp 3x5000", "moves_complete", True),
    (f"solve {TARTAN} 1000000x1000000 --count-moves --moves 0", "move_count", "3996390106631"),
    ("solve geography grid:708x708 at:0", "outcome", "win"),
    ("solve wythoff:5 1e99999 3e99999", "moves_complete", True),
    ("solve euclid:zero 1e99999 7**118000", "moves_complete", True),
    ("solve welter 1e99999 7**118000 3**209000", "moves_complete", True),
]


def single_questions(_scratch: Path) -> None:
    heading("Single questions, on one thread", "Command", "Time")
    for command, field, value in CASES:
        words = [GRUNDY, *shlex.split(command), "--threads", "1", "--json"]
        (ours,) = side_by_side(partial(run, words), rounds=2)
        require_equal(command, json.loads(ours.output)[field], value)
        row(f"`{command}`", f"{ours.seconds:.2f} s")
