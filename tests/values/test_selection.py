from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactgame import Game, InputError, LimitError
from exactgame.commands.open_game import open_game
from exactgame.states.parsing import TypedState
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


WALK = open_game(Game(lambda f, x: int(x == 3) if x in (3, -2) else (f(x + 1) + f(x - 1)) / 2))
ROW = open_game(Game(lambda f, row: row[0] - f(row[1:]) if row else 0))
RACE = open_game(Game(lambda f, n, who: 1 - f(n - 1, "ab"[who == "a"]) if n else 0))


def test_from_chooses_the_states_that_play_reaches_and_no_others():
    assert list(select(WALK, start=0)) == [(x,) for x in range(-2, 4)]
    assert list(select(WALK, start=3)) == [(3,)]  # though the game now knows more


def test_what_is_reached_may_depend_on_a_value():
    game = open_game(Game(lambda f, n: (f(5) if f(1) > 0 else f(6)) if n == 0 else n))
    assert list(select(game, start=0)) == [(0,), (1,), (5,)]


@pytest.mark.parametrize("start", [(4, 5), [4, 5], ((4, 5),), TypedState("(4, 5)")])
def test_a_lone_coordinate_needs_no_tuple_around_it(start):
    assert list(select(ROW, start=start)) == [((),), ((4, 5),), ((5,),)]


def test_a_string_from_python_is_a_string():
    assert list(select(ROW, states=["1", "None", ""])) == [("1",), ("None",), ("",)]
    assert select(RACE, start="2 a").start == (2, "a")


def test_a_sample_of_reached_states_has_the_smallest_and_the_largest():
    sample = select(RACE, start=(99, "a"), sample=10)
    assert (sample.count, sample.sampled_from, sample.is_sample) == (10, 100, True)
    assert {(0, "b"), (99, "a")} <= set(sample) <= set(select(RACE, start=(99, "a")))


def test_fix_holds_coordinates_in_a_range_and_filters_a_list():
    assert list(select(THREE, max=(1, 0), fix={"b": -7})) == [(0, -7, 0), (1, -7, 0)]
    assert list(select(RACE, start=(3, "a"), fix={"who": "b"})) == [(0, "b"), (2, "b")]
    assert list(select(CARDS, states=[(1, 2), (2, 1)], fix={"y": 1})) == [(2, 1)]
    assert list(select(CARDS, fix={"y": 1, "x": 2})) == [(2, 1)]
    assert {b for _, b, _ in select(THREE, max=10**9, sample=9, fix={"b": None})} == {None}
    assert select(THREE, fix={"c": 0}).count == 31 * 31


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        (CARDS, {"start": (1, 1)}, "--from is for --game"),
        (CARDS, {"fix": {"y": -1}}, "--fix: y must be 0 or more"),
        (WALK, {"start": 0, "max": 3}, "drop --max"),
        (WALK, {"start": 0.5}, "--from: a coordinate cannot be the float"),
        (WALK, {"start": TypedState("0 0")}, "has 1 coordinate"),
        (WALK, {"fix": {"y": 0}}, "--fix y: the coordinates of game are: x"),
        (WALK, {"fix": [0]}, "takes a mapping"),
        (WALK, {"start": 0, "fix": {"x": 9}}, "none of the 6 chosen states has x = 9"),
        (THREE, {"max": (1, 2, 3), "fix": {"a": 0}}, "besides those of --fix, b c"),
    ],
)
def test_a_bad_start_or_fixed_coordinate_is_refused(game, options, cause):
    with pytest.raises(InputError, match=cause):
        select(game, **options)
