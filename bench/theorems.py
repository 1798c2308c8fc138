"""Nim-products against the cost of their input and output, and how Hackenbush scales."""

import json
import random
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

from measure import GRUNDY, heading, plain, require_equal, row, run, side_by_side, verdict


def nim_product(a: int, b: int, bits: int = 64) -> int:
    """By halves, straight from the rule for the square of a Fermat power."""
    if a < 2 or b < 2:
        return a * b
    half = bits // 2
    times = short_product if half <= 8 else nim_product
    (a1, a0), (b1, b0) = divmod(a, 1 << half), divmod(b, 1 << half)
    high = times(a1, b1, half)
    mixed = times(a1, b0, half) ^ times(a0, b1, half)
    return (high ^ mixed) << half ^ times(a0, b0, half) ^ times(high, 1 << (half - 1), half)


@cache
def short_product(a: int, b: int, bits: int) -> int:
    return nim_product(a, b, bits)


def nim_products(scratch: Path) -> None:
    count = 10**6
    draw = partial(random.Random(1).getrandbits, 64)
    cases = scratch / "cases.txt"
    with cases.open("w") as file:
        file.write(f"{count}\n")
        file.writelines(f"{draw()} {draw()}\n" for _ in range(count))
    copied, ours = side_by_side(
        partial(run, [plain("copy_numbers")], cases),
        partial(run, [GRUNDY, "judge", "nim_product_64"], cases),
        rounds=7,
    )
    products = ours.output.split()
    require_equal("the number of products", len(products), count)
    for line, product in zip(cases.read_text().splitlines()[1::997], products[::997], strict=True):
        require_equal(line, int(product), nim_product(*map(int, line.split())))
    heading("Nim-products", "Input", "Reading and writing alone", "nim_product_64", "Ratio")
    ratio = ours.seconds / copied.seconds
    row(f"{count:,} pairs", f"{copied.seconds:.3f} s", f"{ours.seconds:.3f} s", f"{ratio:.2f}")
    verdict("At most 2 wanted", ratio <= 2)


def path(edges: int) -> Iterator[tuple[int, int]]:
    return ((v, v + 1) for v in range(edges))


def beaded_ring(edges: int) -> Iterator[tuple[int, int]]:
    """One long cycle with stalks on it, so that each of its cuts has a value of its own."""
    draw = random.Random(2)
    on_ring = 0
    for v in range(1, edges):
        if draw.random() < 0.5:
            yield on_ring, v
            on_ring = v
        else:
            yield v - 1, v
    yield on_ring, 0


def hackenbush(scratch: Path) -> None:
    def written(shape: Callable[[int], Iterator[tuple[int, int]]], edges: int) -> str:
        listing = scratch / f"{edges}.txt"
        with listing.open("w") as file:
            file.writelines(f"{a} {b}\n" for a, b in shape(edges))
        return f"file:{listing}"

    graphs: dict[str, Callable[[int], str]] = {
        "`path:N`": lambda edges: f"path:{edges + 1}",
        "`cycle:N`": lambda edges: f"cycle:{edges + 1}",
        "a path, from a file": partial(written, path),
        "a cycle with stalks, from a file": partial(written, beaded_ring),
    }
    heading("Hackenbush, with all winning cuts", "Graph", "100,000 edges", "1,000,000", "Ratio")
    solve = [GRUNDY, "solve", "--json", "--count-moves"]
    ratios = []
    for title, graph in graphs.items():
        small, large = side_by_side(
            *(partial(run, [*solve, "hackenbush", graph(edges)]) for edges in (10**5, 10**6))
        )
        answer = json.loads(large.output)
        require_equal(title, bool(answer["moves"]), answer["outcome"] == "win")
        for move in answer["moves"]:
            require_equal(title, json.loads(run([*solve, move["to"]]).output)["outcome"], "loss")
        ratios.append(large.seconds / small.seconds)
        row(title, f"{small.seconds:.3f} s", f"{large.seconds:.3f} s", f"{ratios[-1]:.1f}")
    verdict("At most 15 wanted", max(ratios) <= 15)
