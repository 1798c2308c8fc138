"""Each folder of the source may include only those that come before it in LAYERS."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# Each folder, with the public headers that declare what it offers.
LAYERS = {
    "src/system": "",
    "src/base": "message error integer io version context nimbers",
    "src/io": "checkpoint",
    "src/model": "game position detail/codec define catalog period solve spots",
    "src/lang": "",
    "src/engines/tables/kernels": "",
    "src/engines/tables": "",
    "src/engines/dense": "",
    "src/engines/machine": "",
    "src/engines/proof": "",
    "src/engines/proof/automata": "",
    "src/engines/search": "",
    "src/engines/boards": "",
    "src/engines/graphs": "",
    "src/engines/misere": "",
    "src/solve": "",
    "src/games": "",
    "src/games/heaps": "",
    "src/games/boards": "",
    "src/games/graphs": "",
    "src/games/coins": "",
    "src/games/rules": "",
    "src/laws": "",
    "src/laws/guess": "",
    "src/laws/prover": "",
    "src/service/notation": "",
    "src/service/questions": "range table laws prove quotient count rules batch",
    "src/service/play": "play",
    "src/service/judges": "judge",
    "src/service/survey": "survey",
    "src/service/schema": "style",
    "src/render": "render picture grundy",
}
FRONT_ENDS = ("cli", "python/src", "web/bridge")
ORDER = list(LAYERS)
HOMES = {
    ROOT / f"include/grundy/{header}.hpp": folder
    for folder, headers in LAYERS.items()
    for header in headers.split()
}


def folder_of(path):
    return HOMES.get(path, path.parent.relative_to(ROOT).as_posix())


def faults():
    for top in ("src", "include", *FRONT_ENDS):
        for path in sorted((ROOT / top).rglob("*.[ch]pp")):
            own = folder_of(path)
            if own not in ORDER and own not in FRONT_ENDS:
                yield f"{path.relative_to(ROOT)} has no layer"
                continue
            allowed = ORDER[: ORDER.index(own) + 1] if own in ORDER else [*ORDER, own]
            for name in re.findall(r'#include "(.+\.[ch]pp)"', path.read_text(encoding="utf-8")):
                places = (path.parent / name, ROOT / "src" / name, ROOT / "include" / name)
                found = next((each.resolve() for each in places if each.exists()), None)
                if found is None or folder_of(found) not in allowed:
                    yield f"{path.relative_to(ROOT)} includes {name}, which is not below it"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
