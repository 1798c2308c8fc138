"""Whole families of games, on one core and on two."""

import csv
import filecmp
import os
from pathlib import Path

from measure import GRUNDY, ROOT, Run, heading, require_equal, row, run, side_by_side, verdict

LAST_HEAP = 100_000


def survey(out: Path, *arguments: str) -> Run:
    out.unlink(missing_ok=True)
    return run([GRUNDY, "survey", *arguments, "--out", str(out)])


def on_one_and_two(scratch: Path, games: int, *family: str, rounds: int) -> tuple[Run, Run]:
    """Leaves the rows in `scratch / "2.csv"`."""
    processor: dict[int, list[float]] = {1: [], 2: []}

    def on(threads: int) -> Run:
        before = sum(os.times()[2:4])
        result = survey(scratch / f"{threads}.csv", *family, "--threads", str(threads))
        processor[threads].append(sum(os.times()[2:4]) - before)
        return result

    one, two = side_by_side(lambda: on(1), lambda: on(2), rounds=rounds)
    same = filecmp.cmp(scratch / "1.csv", scratch / "2.csv", shallow=False)
    require_equal("one thread and two write the same file", same, True)
    with (scratch / "2.csv").open() as file:
        require_equal("rows", sum(1 for _ in file) - 1, games)
    row(
        f"`{' '.join(family)}`",
        f"{games:,}",
        f"{one.seconds:.1f} s ({min(processor[1]):.1f} s)",
        f"{two.seconds:.1f} s ({min(processor[2]):.1f} s)",
        f"{one.seconds / two.seconds:.2f}",
        f"{two.megabytes:.0f} MB",
    )
    return one, two


def check_published(out: Path) -> str:
    published = ROOT.parent / "shared" / "reference" / "periods.tsv"
    if not published.exists():
        return "The published periods are not beside the checkout, so none was compared."
    with out.open() as file:
        rows = {each["game"]: each for each in csv.DictReader(file)}
    agreed = beyond = 0
    with published.open() as file:
        for entry in csv.DictReader(file, delimiter="\t"):
            ours = rows.get(entry["game"])
            if ours is None:
                continue
            # The proof takes two laps, and at most three heaps for the digits of the code.
            needed = 2 * (max(int(entry["start"]), 1) + int(entry["period"])) + 3
            if needed > LAST_HEAP + 1 and ours["status"] != "proved":
                beyond += 1
                continue
            found = [ours["status"], ours["period"], ours["start"]]
            require_equal(entry["game"], found, ["proved", entry["period"], entry["start"]])
            agreed += 1
    proved = sum(each["status"] == "proved" for each in rows.values())
    return (
        f"{proved} octal periods are proved. All {agreed} published ones within reach agree, "
        f"and {beyond} need more heaps."
    )


def families(scratch: Path) -> None:
    heading("Surveys", "Family", "Games", "1 thread (CPU)", "2 threads (CPU)", "Ratio", "Memory")
    small = survey(scratch / "small.csv", "subtract:3-of-50", "--threads", "2")
    sets = on_one_and_two(scratch, 1_313_400, "subtract:3-of-200", rounds=5)
    with (scratch / "2.csv").open() as file:
        require_equal("statuses", {each["status"] for each in csv.DictReader(file)}, {"proved"})
    codes = on_one_and_two(scratch, 1024, "octal:?.???", "--to", str(LAST_HEAP), rounds=2)
    print("\n" + check_published(scratch / "2.csv"))
    verdict(
        "Two cores give 1.8 times one",
        all(one.seconds >= 1.8 * two.seconds for one, two in (sets, codes)),
    )
    verdict(
        f"Flat memory, against {small.megabytes:.0f} MB for 19,600 sets",
        sets[1].megabytes <= small.megabytes + 8,
    )
