"""Grids of whole numbers, which look like rows of states, and a grid for each quantity."""

import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import exactgame
from exactgame.errors import InputError
from exactgame.formats.results import ResultsSpec, read_results

OWN = ResultsSpec(("a", "b"))
CARDS = ResultsSpec(("x", "y"), ("value", "bluff", "call"), of="all")
GAME = "from fractions import Fraction\n\ndef stage(f, a, b):\n    return Fraction(a, b + 2)\n"


@pytest.fixture
def game(tmp_path):
    (path := tmp_path / "game.py").write_text(GAME)
    return path


@pytest.mark.parametrize("width", [3, 4])
def test_zeros_do_not_pass_as_one_state_repeated(game, saved, width):
    with pytest.raises(InputError, match=r"most lines would repeat.*dict of the columns.*--max"):
        exactgame.check(np.zeros((101, width)), game=game)
    with pytest.raises(InputError, match=r"most lines would repeat|could be an index"):
        exactgame.check(saved(("0 " * width + "\n") * 101), game=game)
    assert not exactgame.check(np.zeros((101, width)), game=game, max=(100, width - 1)).ok


@pytest.mark.parametrize("container", [np.array, pd.DataFrame, list])
@pytest.mark.parametrize("last", [1, 2, 3, 4])
def test_a_table_with_the_shape_that_was_asked_for_is_a_grid(game, container, last):
    grid = [[a * pow(b + 2, -1, 1009) % 1009 for b in range(last + 1)] for a in range(9)]
    report = exactgame.check(container(grid), game=game, max=(8, last), mod=1009)
    assert (report.ok, report.checked) == (True, 9 * (last + 1))


def test_different_states_that_were_asked_for_are_rows_in_any_shape():
    claims = read_results([[3, 2, 7], [1, 1, 7], [2, 0, 7], [0, 2, 7]], replace(OWN, shape=(4, 3)))
    assert claims.states.tolist() == [[3, 2], [1, 1], [2, 0], [0, 2]]


def test_each_quantity_may_have_a_grid_of_its_own(saved):
    value = np.arange(6).reshape(2, 3)
    grids = {"call": value + 20, "value": value, "bluff": value + 10}
    np.savez(stream := io.BytesIO(), **grids)
    for results in grids, {k: v.tolist() for k, v in grids.items()}, saved(stream.getvalue()):
        claims = read_results(results, CARDS)
        assert claims.states.tolist()[5] == [1, 2]
        assert [c.exact(5) for c in (claims.value, *claims.others.values())] == [5, 15, 25]
    with pytest.raises(InputError, match=r"the shape \(2, 3\) and \(3, 2\)"):
        read_results(grids | {"bluff": value.T}, CARDS)
