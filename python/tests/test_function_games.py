import gc
import itertools
import pickle
import time
import weakref

import pytest

import grundy
from grundy import Game, Position, Sum


@grundy.game
def pins(row):
    """Kayles on a string, which falls apart where pins are knocked down."""
    for taken in (1, 2):
        for i in range(len(row) - taken + 1):
            yield Sum(row[:i], row[i + taken :])


@grundy.game
def heap(n):
    return [n - k for k in (1, 3, 4) if k <= n]


def dominoes(cells):
    for x, y in sorted(cells):
        for other in ((x + 1, y), (x, y + 1)):
            if other in cells:
                yield cells - {(x, y), other}


@pytest.mark.parametrize("misere", [False, True])
def test_it_agrees_with_the_built_in_game_in_sums(misere):
    for n, other in itertools.product(range(9), range(3)):
        ours = grundy.solve(pins("|" * n) + f"nim {other}", misere=misere)
        theirs = grundy.solve(f"kayles {n} + nim {other}", misere=misere)
        assert (ours.outcome, ours.nimber) == (theirs.outcome, theirs.nimber)


def test_moves_give_states_back_and_print_their_reprs():
    move = grundy.solve(pins("abc")).moves[0]
    assert str(move) == "pins 'abc' -> pins 'a' + pins 'c'"
    assert [part.state for part in move.to.parts] == ["a", "c"]


def test_hints_change_no_answer():
    def to_corner(cells):
        left = min((x for x, _ in cells), default=0)
        return frozenset((x - left, y) for x, y in cells)

    board = frozenset(itertools.product(range(4), range(3)))
    hinted = Game(dominoes, canonical=to_corner, weight=len)
    expected = grundy.solve("cram 3x4", need_nimber=True).nimber
    for game in (Game(dominoes), hinted):
        assert grundy.solve(game(board), need_nimber=True).nimber == expected
    with pytest.raises(ZeroDivisionError):
        grundy.solve(Game(dominoes, canonical=lambda cells: 1 // 0)(board))


def test_moves_into_other_games():
    def door(state):
        if state == "shut":
            yield Position("nim 1")
            yield Sum("open", Game(lambda n: range(n))(2))
            yield Position("t 4", rules="t(n) -> t(n-1)")

    answer = grundy.solve(Game(door)("shut") + "nim 1", moves="all")
    gc.collect()
    assert answer.nimber == 3 ^ 1
    assert grundy.solve(answer.moves[0].result).outcome == "loss"


def test_tables_and_laws_of_a_function():
    assert grundy.table(heap, 50).tolist() == grundy.table("subtract:1,3,4", 50).tolist()
    assert grundy.check(heap, to=100, losing="n % 7 == 0 or n % 7 == 2").holds
    assert grundy.period(heap, to=200).status == "observed"
    rook = Game(lambda p: [(a, p[1]) for a in range(p[0])] + [(p[0], b) for b in range(p[1])])
    assert grundy.table(rook, (5, 6))[5, 6] == 5 ^ 6
    assert str(Game(heap.options, numbers=1)(7)) == "heap 7"
    with pytest.raises(ValueError, match="at least 0"):
        grundy.table(Game(lambda n: [n - 1]), 5)


@pytest.mark.parametrize(
    "wrap",
    [lambda x: x, lambda x: ((x,), 0), lambda x: frozenset({x}), lambda x: frozenset({(x,)})],
)
def test_equal_states_of_different_types_stay_apart(wrap):
    heaps = {repr(wrap(one)): Position("nim", n) for n, one in enumerate((1, 1.0, True))}
    game = Game(lambda state: [heaps[repr(state)]])
    assert [grundy.solve(game(wrap(one))).nimber for one in (1, 1.0, True)] == [1, 0, 0]
    assert game(wrap(1)) == game(wrap(1)) != game(wrap(True))


@pytest.mark.parametrize("kind", [KeyError, StopIteration, KeyboardInterrupt, MemoryError])
def test_exceptions_come_through_unchanged(kind):
    error = kind("mine")

    def options(n):
        if n == 3:
            raise error
        return [n - 1]

    context = grundy.Context()
    with pytest.raises(kind) as raised:
        grundy.solve(Game(options)(9), context=context)
    assert raised.value is error
    assert raised.traceback[-1].name == "options"
    assert grundy.solve("nim 1", context=context).outcome == "win"


def test_mistakes_are_named():
    with pytest.raises(TypeError, match="unhashable"):
        grundy.solve(Game(lambda state: [[1]])(0))
    with pytest.raises(TypeError, match="must return or yield"):
        grundy.solve(Game(lambda state: None)(0))
    with pytest.raises(ValueError, match="'ab'"):
        grundy.solve(Game(lambda state: [state[::-1]])("ab"))


def test_endless_and_slow_games_meet_a_limit():
    def slow(n):
        time.sleep(0.02)
        return [n + 1]

    assert grundy.solve(Game(slow)(0), time=0.1).stop.limit == "time"
    answer = grundy.solve(Game(lambda n: itertools.count(n + 1))(0), memory="2M")
    assert (answer.outcome, answer.stop.limit) == ("unknown", "memory")


def test_a_deep_game_needs_no_recursion():
    assert grundy.solve(Game(lambda n: [n - 1] if n else [])(50_001)).nimber == 1


def test_a_cycle_through_an_answer_is_collected():
    def make():
        kept = []
        game = Game(lambda n: range(n) if kept is not None else [])
        context = grundy.Context(progress=kept.append)
        kept += [context, grundy.solve(game(3), context=context), grundy.tabulate(game, 3)]
        return weakref.ref(game)

    reference = make()
    gc.collect()
    assert reference() is None


def test_pickles():
    answer = grundy.solve(pins("abcd") + Game(dominoes)(frozenset()))
    copy = pickle.loads(pickle.dumps(answer))
    assert (str(copy), copy.position.parts) == (str(answer), answer.position.parts)
    assert grundy.solve(copy.moves[0].result).outcome == "loss"
    refuted = pickle.loads(pickle.dumps(grundy.check(heap, to=9, nimber="n")))
    assert refuted.counterexample.position.parts[0].state == 2
