"""One token on a large graph with cycles: the memory, and how the time grows with the edges."""

import json
import random
from functools import partial
from pathlib import Path

from measure import GRUNDY, Run, heading, require_equal, row, run, side_by_side, verdict

# Vertices and edges. The last has ten times the edges of each of the others.
SIZES = [(10**5, 5 * 10**6), (10**6, 5 * 10**6), (10**6, 5 * 10**7)]
LINES_AT_ONCE = 10**5


def write_graph(path: Path, vertices: int, edges: int) -> None:
    """Random edges in random order, in a graph that has no draw, so that all of it is worked on.

    Vertex v has a move to v - 1. The random edges lead to odd vertices, and from an even vertex
    only downwards. So the odd vertices are won, and best play from v takes v moves.
    """
    chance = random.Random(vertices + edges)
    with path.open("w") as file:
        file.write("from to\n")
        file.writelines(f"{v} {v - 1}\n" for v in range(1, vertices))
        for done in range(vertices - 1, edges, LINES_AT_ONCE):
            count = min(LINES_AT_ONCE, edges - done)
            sources = chance.choices(range(1, vertices), k=count)
            targets = chance.choices(range(1, vertices, 2), k=count)
            pairs = zip(sources, targets, strict=True)
            file.write("".join(f"{a} {b if a % 2 else b % a}\n" for a, b in pairs))


def solve_last(path: Path, vertices: int) -> Run:
    return run([GRUNDY, "solve", f"graph:{path}", str(vertices - 1), "--json"])


def one_token(scratch: Path) -> None:
    heading("One token on a graph with cycles", "Vertices", "Edges", "Time", "Memory")
    sides = []
    for vertices, edges in SIZES:
        path = scratch / f"{vertices}-{edges}.txt"
        write_graph(path, vertices, edges)
        sides.append(partial(solve_last, path, vertices))
    runs = side_by_side(*sides)
    for (vertices, edges), each in zip(SIZES, runs, strict=True):
        answer = json.loads(each.output)
        require_equal("the outcome", answer["outcome"], "win")
        require_equal("the length of best play", answer["length"], str(vertices - 1))
        row(f"{vertices:,}", f"{edges:,}", f"{each.seconds:.2f} s", f"{each.megabytes:.0f} MB")
    verdict("Under 1 GB wanted", runs[-1].megabytes < 1000)
    for (vertices, _), each in zip(SIZES[:-1], runs, strict=False):
        growth = runs[-1].seconds / each.seconds
        claim = f"From {vertices:,} vertices, ten times the edges take {growth:.1f} times as long"
        verdict(f"{claim}; at most 15 wanted", growth <= 15)
