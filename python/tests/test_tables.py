import gc
import pickle

import numpy as np
import pytest

import grundy


@pytest.mark.parametrize(
    "game", ["kayles", "nim", "lasker", "bash:300", "officers", "subtract:2,7"]
)
@pytest.mark.parametrize("first", [0, 3, 167, 10**6 + 1, 2**64 - 100, 10**30])
@pytest.mark.parametrize("outcomes", [False, True])
def test_the_array_agrees_with_single_cells(game, first, outcomes):
    if game == "officers":
        first %= 1000
    for cells in (1, 700):
        table = grundy.tabulate(game, first + cells - 1, from_=first, outcomes=outcomes)
        heaps = range(first, first + cells)
        plain = [table.outcome(n) == "win" if outcomes else table.nimber(n) for n in heaps]
        assert table.array.tolist() == plain
        assert (table.array.dtype == bool) == outcomes


def test_an_array_is_the_table_itself_and_outlives_it():
    context = grundy.Context()
    first = grundy.table("officers", 500, context=context)
    assert np.shares_memory(first, grundy.table("officers", 400, context=context))
    assert not first.flags.writeable
    before = first.tolist()
    longer = grundy.table("officers", 50_000, context=context)
    del context
    gc.collect()
    assert first.tolist() == before == longer[:501].tolist()


def test_grids_and_misere():
    grid = grundy.table("wythoff", (3, 5))
    assert grid.shape == (4, 6)
    assert grid[2, 4] == grundy.solve("wythoff 2 4", need_nimber=True).nimber
    assert grundy.tabulate("wythoff", 5, from_=1).losing() == [(1, 2), (2, 1), (3, 5), (5, 3)]
    assert grundy.table("nim", 3, misere=True).tolist() == [True, False, True, True]


def test_a_table_cut_short_never_passes_for_whole():
    with pytest.raises(grundy.LimitReached) as raised:
        grundy.table("grundy", 10**8, time=0.05)
    partial = raised.value.partial
    assert not partial.complete
    assert len(partial.finished_cells) == partial.size < 10**8
    with pytest.raises(grundy.LimitReached):
        np.asarray(partial)
    assert pickle.loads(pickle.dumps(raised.value)).limit == raised.value.limit


def test_a_period_reaches_past_any_array():
    with pytest.raises(grundy.LimitReached, match="tabulate"):
        grundy.table("kayles", 10**18)
    table = grundy.tabulate("kayles", 10**18)
    assert (table.summary.max, table.period.period) == (8, 12)
    assert table.nimber(10**18) == grundy.solve("kayles 1e18").nimber


def test_draws_are_masked(tmp_path):
    (tmp_path / "g.txt").write_text("a b\nb a\nc d\n")
    graph = f"graph:{tmp_path / 'g.txt'}"
    assert grundy.table(graph).tolist() == [None, None, 1, 0]
    table = grundy.tabulate(graph, outcomes=True)
    assert table.array.tolist() == [None, None, True, False]
    assert (table.outcome(0), table.summary.drawn, table.losing()) == ("draw", 2, [3])
    answer = grundy.solve(f"{graph} a")
    assert (answer.outcome, answer.drawing_moves[0].to.parts[0].state) == ("draw", "b")


def test_formats_plots_and_pickles(tmp_path):
    table = grundy.tabulate("kayles", 30)
    assert table.render("bfile").splitlines()[-1] == f"30 {table.array[30]}"
    assert "<svg" in table._repr_html_()
    table.save(tmp_path / "plot.svg")
    with pytest.raises(ValueError, match="png"):
        table.save(tmp_path / "plot.svg", "png")
    assert (tmp_path / "plot.svg").read_text() == table.render("svg")
    assert str(pickle.loads(pickle.dumps(table))) == str(table)


def test_a_checkpoint_resumes(tmp_path):
    grundy.table("officers", 3000, checkpoint=tmp_path / "saved")
    table = grundy.tabulate("officers", 5000, checkpoint=tmp_path / "saved")
    assert table.resumed_from > 3000
    assert np.array_equal(table, grundy.table("officers", 5000))
