"""Runs the benchmark's sections, and prints their tables as Markdown."""

import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import boards
import breaking
import classic
import graphs
import guesses
import list_rules
import misere
import own_rules
import proofs
import python_calls
import reach
import surveys
import theorems
from measure import WrongResultError

SECTIONS: dict[str, Callable[[Path], None]] = {
    # First, as a child's peak memory counts from its parent's size, which later sections raise.
    "periods": breaking.periods,
    "lists": list_rules.against_a_memo,
    "surveys": surveys.families,
    "boards": boards.against_igsolve,
    "graphs": graphs.one_token,
    "subtraction": classic.subtraction,
    "judges": classic.judges,
    "start-up": classic.start_up,
    "python": python_calls.calls,
    "peers": breaking.peers,
    "threads": breaking.threads,
    "scaling": breaking.scaling,
    "rules": own_rules.by_hand,
    "proofs": proofs.synthesis,
    "guesses": guesses.contests,
    "misere": misere.theory,
    "reach": reach.single_questions,
    "nim-products": theorems.nim_products,
    "hackenbush": theorems.hackenbush,
    "published-boards": boards.published,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    chosen = parser.parse_args().sections or list(SECTIONS)
    for name in chosen:
        if name not in SECTIONS:
            parser.error(f"there is no section {name!r}; the sections are {', '.join(SECTIONS)}")
    try:
        for name in chosen:
            with tempfile.TemporaryDirectory() as scratch:
                SECTIONS[name](Path(scratch))
    except WrongResultError as error:
        print(f"wrong result: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
