"""Rules over lists, bags and strings, and the move `win`."""

import pickle

import pytest

import grundy
from grundy import Part, Position

RULES = grundy.Rules(
    """
    candy(a: bag) -> candy(a - [max(a)]) if a
    flip(s: str) -> flip(s[:i]) + flip(s[i+2:]) for i in 0..len(s)-2 if s[i:i+2] == "xx"
    mixed(n, a: list, s: str, b: bag) -> mixed(n-1, a[1:], s[1:], b)
    hot(n) -> hot(n-k) for k in 1..3
    hot(n) -> win if n == 3
    """
)


def test_lists_and_strings_come_back_as_such() -> None:
    candy = Position("candy", [3, 1, 2], rules=RULES)
    assert candy.parts == (Part("candy", (1, 2, 3)),)
    assert (
        candy == Position("candy", 2, (1, 3), rules=RULES) == Position("candy 1 2 3", rules=RULES)
    )
    assert Position("candy", [], rules=RULES).parts[0].state == ()
    mixed = Position("mixed", 1, (5, 4), "0 黑+", {9, 8}, rules=RULES)
    assert mixed.parts[0].state == (1, (5, 4), "0 黑+", (8, 9))
    assert mixed.legal_moves()[0].to.parts[0].state == (0, (4,), " 黑+", (8, 9))
    (move,) = grundy.solve("flip", "xxo", rules=RULES).moves
    assert [part.state for part in move.to.parts] == ["", "o"]
    for position in (candy, mixed, move.to, Position("candy", [], rules=RULES)):
        assert pickle.loads(pickle.dumps(position)) == position
        assert Position(str(position), rules=RULES) == position


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("flip", 11), "s of flip must be a str"),
        (("flip", "x", "x"), r"flip takes \(s\)"),
        (("candy", "12"), "an item of a of candy must be an int"),
        (("mixed", 1, 2, "x"), "a of mixed must be a list or a tuple"),
        (("candy", [1, -1]), "the bag a of candy takes no negative number"),
        (("flip", "\ud800"), "no letter's code"),
    ],
)
def test_a_wrong_argument_is_named(arguments: tuple[str], complaint: str) -> None:
    with pytest.raises((TypeError, grundy.InputError), match=complaint):
        Position(*arguments, rules=RULES)


def test_win_ends_the_whole_sum() -> None:
    answer = grundy.solve("hot 3 + nim 2", need_nimber=True, rules=RULES)
    assert (answer.outcome, answer.nimber) == ("win", None)
    assert [str(move.to) for move in answer.moves] == ["win", "hot 2"]
    move = answer.moves[0]
    assert str(move.result) == "end"
    assert move == answer.position.read_move("win") == pickle.loads(pickle.dumps(move))
    assert grundy.solve(move.to).outcome == "loss"


def test_a_function_that_moves_into_win_is_never_wrong() -> None:
    hot = Position("hot", 3, rules=RULES)
    door: grundy.Game[int] = grundy.Game(lambda _: [grundy.Sum(hot, hot)])
    assert grundy.solve(door(0)).outcome == "unknown"
