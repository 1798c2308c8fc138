"""Guesses the laws of contest games from their rules, and compares them with the known ones."""

import json
import resource
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

from measure import GRUNDY, ROOT, WrongResultError, heading, row, verdict

GAMES = ROOT / "bench" / "contest_games.tsv"
SECONDS = 10


@dataclass(frozen=True)
class Game:
    group: str
    name: str
    rule: str
    options: list[str]
    check_options: list[str]
    kind: str
    known: str


def read_games() -> list[Game]:
    rows = [line.split("\t") for line in GAMES.read_text().splitlines()[1:]]
    return [
        Game(group, name, rule, shlex.split(options), shlex.split(further), kind, known)
        for group, name, rule, options, further, kind, known in rows
    ]


def ask(command: str, game: Game, *options: str) -> str:
    line = [GRUNDY, command, "--rule", game.rule, "--threads", "1", "--json", *options]
    return subprocess.run(line, capture_output=True, check=False, text=True).stdout


def holds(game: Game, formula: str) -> bool:
    answer = json.loads(ask("check", game, *game.check_options, f"--{game.kind}", formula))
    return answer.get("holds") is True


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def contests(_scratch: Path) -> None:
    heading("Guesses", "Game", "Law found", "Status", "Length", "Known law's", "Time")
    found: dict[str, list[bool]] = {}
    for game in read_games():
        if not holds(game, game.known):
            raise WrongResultError(f"{game.name}: the rule does not have its known law")
        start = processor_seconds()
        guesses = json.loads(ask("guess", game, *game.options))["guesses"]
        seconds = processor_seconds() - start
        law = next((each for each in guesses if each["kind"] == game.kind), None)
        formula, status = (law["formula"], law["status"]) if law else ("", "none")
        if law and not holds(game, formula):
            raise WrongResultError(f"{game.name}: {formula} is false")
        shown = "`" + formula.replace("|", "\\|") + "`" if law else ""
        row(game.name, shown, status, str(len(formula)), str(len(game.known)), f"{seconds:.1f} s")
        found.setdefault(game.group, []).append(law is not None and seconds <= SECONDS)
    for group, results in found.items():
        print(f"\n{group}: {sum(results)} of {len(results)} within {SECONDS} s")
    verdict("11 of the 14 target games", sum(found["target"]) >= 11)
