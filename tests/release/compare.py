"""compare.py PROGRAM [ANSWERS] fails unless the program still gives a release's answers.

Fields may be added. The prose of an explanation, a reason or a game's entry may change.
"""

import json
import sys
from pathlib import Path

from record import ask

PROSE = ("explanation", "reason", "theorem", "limits", "example")


def keeps(new, old):
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and (key in PROSE or keeps(new[key], old[key])) for key in old)
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(keeps, new, old))
    return new == old


def faults(program, answers):
    for row in answers.read_text(encoding="utf-8").splitlines():
        line, status, old = json.loads(row)
        new_status, output = ask(program, line)
        new = [json.loads(each) for each in output.splitlines()]
        if new_status != status or (old and not keeps(new, old)):
            yield f"{line}\n  was {status} {old}\n  now {new_status} {new}"


if __name__ == "__main__":
    file = Path(sys.argv[2]) if sys.argv[2:] else Path(__file__).with_name("answers.jsonl")
    sys.exit("\n".join(faults(str(Path(sys.argv[1]).resolve()), file)) or None)
