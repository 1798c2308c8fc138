"""Ranges of positions: lengths, alphabets and filters, and functions as laws."""

import dataclasses
import functools
import itertools
import operator
import pickle

import pytest

import grundy


@grundy.game
def front(heaps):
    """Take from the first heap, which goes when it is empty."""
    if heaps:
        yield heaps[1:]
        yield from ((left, *heaps[1:]) for left in range(1, heaps[0]))


@grundy.game
def pairs(row):
    """Take two neighbouring x's."""
    for i in range(len(row) - 1):
        if row[i : i + 2] == "xx":
            yield grundy.Sum(row[:i], row[i + 2 :])


def xor(numbers):
    return functools.reduce(operator.xor, numbers, 0)


def test_a_length_is_a_number_a_range_or_a_pair():
    for length in (range(1, 3), (1, 2)):
        table = grundy.tabulate("nim", 2, from_=1, length=length)
        assert table.positions == [(1,), (2,), (1, 1), (1, 2), (2, 1), (2, 2)]
        assert table.values == table.array.tolist() == [1, 2, 0, 3, 3, 0]
        assert table.losing() == [(1, 1), (2, 2)]
        assert table.nimber(1, 2) == table.nimber([2, 1]) == table.summary.max == 3
        assert pickle.loads(pickle.dumps(table)).positions == table.positions
    assert grundy.table("nim", 2, length=2).shape == (3, 3)
    assert grundy.tabulate("wythoff", 1).positions == [(0, 0), (0, 1), (1, 0), (1, 1)]
    with pytest.raises(grundy.InputError, match="not among"):
        table.nimber(1, 1, 1)
    for bad in (range(1, 9, 2), (1, 2, 3), (2, 1), -1):
        with pytest.raises(grundy.InputError):
            grundy.table("nim", 2, length=bad)


@pytest.mark.parametrize("where", ["a < b", lambda a, b: a < b, lambda pair: pair[0] < pair[1]])
def test_where_is_text_or_a_function(where):
    assert grundy.tabulate("wythoff", 5, where=where).losing() == [(1, 2), (3, 5)]
    assert grundy.count("wythoff", to=5, where=where).winning == 13


def test_a_function_may_shrink_its_tuple():
    table = grundy.tabulate(front, 3, from_=1, length=(0, 3))
    assert table.positions == [
        each for length in range(4) for each in itertools.product((1, 2, 3), repeat=length)
    ]
    assert table.values == [grundy.solve(front(each)).nimber for each in table.positions]
    assert grundy.table(front, 3, from_=1, length=3).flatten().tolist() == table.values[-27:]
    found = grundy.check(front, to=3, length=(0, 3), losing=lambda heaps: not heaps).counterexample
    assert found.position.parts[0].state == (0, 0)
    assert pickle.loads(pickle.dumps(found.position)).parts == found.position.parts


def test_a_function_may_have_strings():
    table = grundy.tabulate(pairs, length=range(6), alphabet="xo")
    assert table.positions[:5] == ["", "o", "x", "oo", "ox"]
    assert table.values == [grundy.solve(pairs(each)).nimber for each in table.positions]
    assert table.nimber("xxxx") == 2
    rows = grundy.table(pairs, length=(0, 20), alphabet="x")
    assert rows.tolist() == grundy.table("octal:0.07", 20).tolist()
    assert grundy.count(pairs, length=3, alphabet="ox", where=lambda s: "xx" in s).winning == 3
    with pytest.raises(grundy.InputError, match="must be a str"):
        grundy.table(grundy.Game(lambda row: [len(row)]), length=1, alphabet="x")


def test_a_function_may_be_the_law():
    assert grundy.check("nim", to=4, length=(1, 3), nimber=xor).checked == 5 + 25 + 125
    assert grundy.check("nim", to=4, length=2, losing=lambda a, b: a == b)
    wrong = grundy.check("nim", to=4, length=2, nimber=sum)
    assert (str(wrong.counterexample.position), wrong.counterexample.claimed) == ("nim 1 1", 2)
    assert "a function" in str(wrong)
    with pytest.raises(ZeroDivisionError):
        grundy.check("nim", to=4, nimber=lambda n: 1 // n)
    with pytest.raises(TypeError, match="must be an int"):
        grundy.check("nim", to=4, nimber=lambda n: None)


def test_every_answer_works_with_asdict():
    wrong = grundy.check(front, to=3, length=2, nimber=sum)
    assert dataclasses.asdict(wrong)["counterexample"]["position"] == wrong.counterexample.position
    solved = grundy.solve(front((3, 1)))
    assert dataclasses.asdict(solved)["moves"] == solved.moves
    table = grundy.tabulate("kayles", 200)
    for answer, name, value in [
        (table, "size", 201),
        (table.summary, "max", 8),
        (grundy.period("kayles"), "period", 12),
        (grundy.ask("period", "kayles"), "period", 12),
        (grundy.count("nim", to=9), "losing", 1),
        (grundy.guess("nim", to=3), "names", ("n",)),
        (grundy.advise("nim 3"), "outcome", "win"),
    ]:
        fields = dataclasses.asdict(answer)
        assert fields[name] == value
        assert not any(each.startswith("_") for each in fields)


def test_a_rule_gives_its_parameters():
    rules = grundy.Rules("g(k, a: bag) -> g(k, a - [x]) for x in a if x <= k")
    table = grundy.tabulate(rules, (1, 2), from_=1, length=(0, 2))
    assert table.positions[:4] == [(1, ()), (1, (1,)), (1, (2,)), (1, (1, 1))]
    assert (table.nimber(1, [2, 1]), table.summary.max_at) == (1, (1, (1,)))
    assert grundy.check(rules, to=3, length=3, nimber=lambda k, a: sum(x <= k for x in a) % 2)
    assert grundy.count(rules, to=3, length=2, where=lambda k, a: a == [k, k]).losing == 4


def test_the_move_win_leaves_no_nimber():
    table = grundy.tabulate(grundy.Rules("t(n) -> t(n-1) | t(n-2); t(n) -> win if n == 3"), 5)
    assert table.values == table.array.tolist() == [0, 1, 2, None, 0, 1]
    assert (table.nimber(3), table.outcome(3), table.summary.sudden_wins) == (None, "win", 1)
    assert table.losing() == [0, 4]


def test_a_law_is_given_the_variables():
    take = grundy.Rules("K = 3; t(n) -> t(n-k) for k in 1..K", {"K": range(1, 9)})
    assert grundy.check(take, to=9, nimber=lambda n, k: n % (k + 1)).checked == 80
    assert grundy.check(take, to=9, nimber="n", where=lambda n, k: n <= k).checked == 44
    assert grundy.check(take, to=9, nimber="n % 2").counterexample.constants == {"K": 2}


@pytest.mark.parametrize(
    ("declared", "value", "size", "expected"),
    [
        ('"x"', "0101", 'C.count("1")', 2),
        ("[[0]]", [[1, 2], (3, 4)], "C[1][0]", 3),
        ('["x"]', ['#"\\', "..#"], "len(C[0]) + len(C)", 5),
    ],
)
def test_constants_are_strings_and_rows(declared, value, size, expected):
    rules = f"C = {declared}; t(n) -> t(n-k) for k in 1..{size}"
    assert grundy.table("t", 20, rules=rules, constants={"C": value}).max() == expected
