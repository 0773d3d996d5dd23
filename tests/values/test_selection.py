from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactgame import Game, InputError, LimitError
from exactgame.commands.open_game import open_game
from exactgame.values.selection import select

CARDS = open_game()
THREE = open_game(Game(lambda f, a, b, c: 0))


@given(st.tuples(*[st.integers(0, 6)] * 3), st.integers(1, 120))
def test_a_sample_is_so_many_distinct_states_of_the_range(bounds, size):
    whole = set(product(*(range(bound + 1) for bound in bounds)))
    sample = list(select(THREE, max=bounds, sample=size))
    assert len(set(sample)) == len(sample) == min(size, len(whole))
    assert set(sample) <= set(select(THREE, max=bounds, sample=size + 1)) <= whole


def test_a_sample_has_small_states_corners_edges_and_a_spread():
    sample = set(select(CARDS, max=(1000, 500), sample=100))
    assert {*product(range(3), repeat=2), *product((0, 1000), (0, 500))} <= sample
    assert all(
        sum(state[place] == end and 10 < state[1 - place] < 500 for state in sample) >= 2
        for place, end in [(0, 0), (0, 1000), (1, 0), (1, 500)]
    )
    inner = {(x // 334, y // 167) for x, y in sample if 10 < x < 1000 and 10 < y < 500}
    assert len(inner) == 9


def test_a_sample_of_one_is_the_far_corner():
    assert list(select(THREE, max=(5, 2**100, 7), sample=1)) == [(5, 2**100, 7)]


def test_a_sample_may_come_from_a_range_too_large_to_visit():
    assert select(THREE, max=10**9, sample=50).count == 50
    with pytest.raises(LimitError):
        select(THREE, max=10**9)
    with pytest.raises(LimitError, match="at most 20,000"):
        select(CARDS, max=20_001, sample=5)


def test_only_states_that_have_the_quantity_are_sampled():
    assert min(map(min, select(open_game(of="call"), sample=200))) == 1


def test_without_a_range_the_selection_says_that_it_is_a_default():
    assert (select(THREE).is_default, select(THREE).max) == (True, 9)
    assert (select(CARDS, sample=5).is_default, select(CARDS, sample=5).max) == (True, 1000)
    assert not select(THREE, max=9).is_default


def test_arrays_serve_as_bounds_and_as_states():
    assert select(CARDS, max=np.array([2, 3])).max == (2, 3)
    assert select(CARDS, max=np.int64(2)).max == 2
    assert list(select(CARDS, states=np.array([[5, 1], [0, 2]]))) == [(5, 1), (0, 2)]
    assert list(select(open_game(Game(lambda f, n: 0)), states=range(2))) == [(0,), (1,)]


def test_a_frame_gives_its_states_by_the_names_of_its_columns():
    assert list(select(CARDS, states=pd.DataFrame({"y": [1, 2], "x": [5, 0]}))) == [(5, 1), (0, 2)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"max": (1, 2, 3)}, "--max has 3 bounds"),
        ({"max": (1, -2)}, "0 or more"),
        ({"max": "12"}, "whole number"),
        ({"sample": 0}, "1 or more"),
        ({"states": [(1, 1)], "sample": 1}, "drop --max and --sample"),
        ({"states": []}, "empty"),
        ({"states": 5}, "a list of states"),
        ({"states": [(1, 1), (1, 0.5)]}, "state number 2: y must be a whole number"),
    ],
)
def test_a_bad_choice_of_states_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        select(CARDS, **options)


def test_a_comma_between_thousands_is_not_two_bounds(cli):
    assert "no comma between the thousands" in cli("table", "--max", "1,000").err
