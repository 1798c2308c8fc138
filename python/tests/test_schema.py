"""The package's signatures and classes agree with the schema, and its modules import one way."""

import ast
import dataclasses
import graphlib
import inspect
import json
import pickle
from pathlib import Path

import pytest

import grundy
from grundy._options import keywords_of

FUNCTIONS = {
    grundy.solve: "solve",
    grundy.solve_batch: "solve",
    grundy.tabulate: "table",
    grundy.period: "period",
    grundy.quotient: "quotient",
    grundy.guess: "guess",
    grundy.check: "check",
    grundy.prove: "prove",
    grundy.count: "count",
}
# What a question is about, rather than how it is asked.
SUBJECTS = {"position", "positions", "opening", "numbers", "game", "misere", "options"}


def answers():
    return [
        grundy.solve("nim 3 4 5", explain=True),
        grundy.tabulate("kayles", 200),
        grundy.period("kayles"),
        grundy.quotient("kayles"),
        grundy.guess("nim", to=50),
        grundy.check("kayles", to=9, nimber="n"),
        grundy.prove("nim"),
        grundy.count("nim", to=9),
    ]


def parameters(function):
    return set(inspect.signature(function).parameters)


@pytest.mark.parametrize("function", FUNCTIONS)
def test_each_question_has_its_commands_options(function):
    expected = set(keywords_of(FUNCTIONS[function]))
    if function is grundy.solve_batch:
        expected -= {"checkpoint", "checkpoint_every"}  # A checkpoint belongs to one search.
    # The program writes a certificate to a file, while Python returns it.
    assert parameters(function) - SUBJECTS - {"certificate"} == expected


def test_a_context_has_the_options_of_every_command():
    own = {"rules", "constants", "progress"}
    common = set(keywords_of("")) - {"misere"}
    assert parameters(grundy.Context) - own - {"rest"} == common
    assert set(grundy.Options.__annotations__) - own - {"context"} == common
    assert parameters(grundy.survey) >= set(keywords_of("survey")) | common - {"header"}


def test_each_class_has_its_answers_fields():
    for answer in answers():
        annotated = {each.name for each in dataclasses.fields(answer) if each.name[0] != "_"}
        assert {name for name in vars(answer) if name[0] != "_"} == annotated


def test_any_command_can_be_asked_by_name():
    reply = grundy.ask("solve", "nim", 3, 4, 5, moves="all", time=5)
    assert (reply.nimber, reply.moves) == (2, grundy.solve("nim 3 4 5").moves)
    assert grundy.ask("period", "kayles").period == 12
    assert grundy.ask("period", "kayles") != grundy.ask("period", "nim")
    assert json.loads(grundy.ask("nimber", "product", 2, 2).render("json"))["nimber"] == "3"
    assert pickle.loads(pickle.dumps(reply)) == reply
    with pytest.raises(grundy.InputError, match="cannot be asked"):
        grundy.ask("play", "nim 3")
    with pytest.raises(TypeError, match="'heaps'"):
        grundy.ask("period", "kayles", heaps=3)


def test_an_answer_is_an_ordinary_dataclass():
    answer = grundy.solve("nim 3 4 5")
    fields = dataclasses.asdict(answer)
    assert (fields["nimber"], fields["moves"]) == (2, answer.moves)
    assert not any(name.startswith("_") for name in fields)
    assert str(dataclasses.replace(answer, length=3)) == str(answer)


def test_modules_import_one_way():
    imports = {}
    for path in Path(grundy.__file__).parent.glob("*.py*"):
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        imports[path.stem] = {
            node.module or alias.name
            for node in nodes
            if isinstance(node, ast.ImportFrom) and node.level
            for alias in node.names
        }
    assert "_core" in imports["_words"]
    graphlib.TopologicalSorter(imports).prepare()  # Raises CycleError, which names the circle.
