"""Any state comes back whole from each way of writing it, and any two states compare."""

import json
from enum import Enum
from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from exactgame import InputError, LimitError
from exactgame.formats.json_text import parse_json
from exactgame.formats.state_json import state_from_json, state_json
from exactgame.states import Selection, format_state, listing_order, state_order
from exactgame.states.parsing import parse_coordinate, parse_state
from exactgame.states.spelling import as_cell, state_words

AWKWARD = ["1", "None", "", " ", "1.5", "True", "a b", "(1,", "it's", '"', "1#2", "-x", "\n", "\\"]
SCALARS = (
    st.integers()
    | st.none()
    | st.booleans()
    | st.fractions().filter(lambda number: number.denominator > 1)
    | st.sampled_from(AWKWARD)
    | st.text(max_size=4)
    | st.text("01.-e,'() #", max_size=4)
)
COORDINATES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3).map(tuple) | st.frozensets(inner, max_size=3)
)
STATES = st.lists(COORDINATES, max_size=3).map(tuple)


@given(STATES)
@example(tuple(AWKWARD))
@example(((1,),))
def test_a_state_comes_back_from_text_and_from_json(state):
    names, text = ["x"] * len(state), json.dumps(state_json(state))
    for found in (
        parse_state(state_words(state), names),
        tuple(parse_coordinate(as_cell(coordinate)) for coordinate in state),
        state_from_json(parse_json(text, "text")),
        state_from_json(json.loads(text)),
    ):
        assert (found, format_state(found)) == (state, format_state(state))  # True is not 1


@given(STATES, STATES)
def test_any_two_states_are_in_one_order(first, second):
    for key in (state_order, listing_order):
        outcomes = [key(first) < key(second), first == second, key(second) < key(first)]
        assert sum(outcomes) == 1


def test_the_smallest_state_is_nearest_to_zero_and_a_listing_counts_up():
    states = [(-3,), (0,), (2,), (-1,)]
    assert sorted(states, key=state_order) == [(0,), (-1,), (2,), (-3,)]
    assert sorted(states, key=listing_order) == [(-3,), (-1,), (0,), (2,)]
    assert state_order(((9,),)) < state_order(((5, 5),))


@pytest.mark.parametrize(
    ("text", "count", "state"),
    [
        ("-2", 1, (-2,)),
        ("007", 1, (7,)),
        ("deuce", 1, ("deuce",)),
        ("'1'", 1, ("1",)),
        ("...", 1, ("...",)),
        ("15-30", 1, ("15-30",)),
        ("1#2", 1, ("1#2",)),
        ("exit()", 1, ("exit()",)),
        ("(10, 80)", 1, ((10, 80),)),
        ("10,80", 1, ((10, 80),)),
        ("(5,)", 1, ((5,),)),
        ("{2, 1}", 1, (frozenset({1, 2}),)),
        ("Fraction(1, 2)", 1, (Fraction(1, 2),)),
        ("(10, 80)", 2, (10, 80)),
        ("10, 80", 2, (10, 80)),
        ("(3, deuce)", 2, (3, "deuce")),
        ("[1, 2] 'a b' None", 3, ((1, 2), "a b", None)),
        ("()", 0, ()),
        ("", 0, ()),
    ],
)
def test_a_state_as_people_type_it(text, count, state):
    assert parse_state(text, ["x"] * count) == state


@pytest.mark.parametrize("text", ["1.0", "-0.5", "(1, 2.0)", "1e3"])
def test_a_float_is_neither_a_coordinate_nor_a_string(text):
    with pytest.raises(InputError, match="not a whole number"):
        parse_coordinate(text)


def test_text_past_the_limits_is_refused_or_stays_text():
    with pytest.raises(LimitError):
        parse_coordinate("a" * 1_000_001)
    for text in ("(" * 10_000, "-" * 100_000 + "1", "1+" * 100_000 + "1"):
        assert parse_coordinate(text) == text


@pytest.mark.parametrize("text", ["[0.5]", '[{"a": 1}]', "3", "[" * 200 + "]" * 200])
def test_json_that_is_no_state_is_refused(text):
    with pytest.raises(InputError):
        state_from_json(parse_json(text, "text"))


def test_an_object_with_no_literal_is_found_again_among_the_chosen_states():
    state = (Enum("Suit", "HEARTS").HEARTS, 1)
    stored = state_from_json(state_json(state))
    assert stored == parse_state(state_words(state), "xy") != state
    assert Selection(None, listed=(state,)).own(stored) == state
