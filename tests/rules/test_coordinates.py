"""What `stage` gets for each kind of coordinate, and what is refused."""

from collections import namedtuple
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from fractions import Fraction

import numpy as np
import pytest

import exactgame
from exactgame import Game, InputError
from exactgame.numbers.choice import keeping_choices
from exactgame.rules.coordinates import as_state

Left, Right = namedtuple("Left", "steps"), namedtuple("Right", "steps")
Suit = Enum("Suit", "HEARTS")


@dataclass(frozen=True)
class Score:
    lead: int


def asking(*coordinates):
    """A game that asks for each of the coordinates in turn, and has a base case at all of them."""
    return Game(lambda f, x: sum(map(f, coordinates)) if x == "start" else 1)


@pytest.mark.parametrize(
    ("given", "received"),
    [
        (True, 1),
        (np.True_, 1),
        (np.int64(-3), -3),
        (np.str_("a"), "a"),
        (Fraction(4, 2), 2),
        (Fraction(1, 2), Fraction(1, 2)),
        ((np.int8(1), (Fraction(2), np.True_), None), (1, (2, True), None)),
        (frozenset({np.int64(1)}), frozenset({1})),
        (Left(np.int64(1)), Left(1)),
        (Score(1), Score(1)),
        (Suit.HEARTS, Suit.HEARTS),
    ],
)
def test_a_whole_number_arrives_as_an_int(given, received):
    assert repr(as_state((given,), 1)) == repr((received,))


def test_the_result_of_a_choice_is_a_plain_int_at_any_depth():
    with keeping_choices():
        chosen = exactgame.maximum(1, 2)
    first, (second,) = as_state((chosen, (chosen,)), 2)
    assert type(chosen) is not int
    assert type(first) is type(second) is int


@pytest.mark.parametrize(
    ("known", "asked", "message"),
    [
        (1, 1.0, "the float 1.0"),
        ((1,), (1.0,), "the float 1.0"),
        (frozenset({1}), frozenset({np.float32(1)}), "the float 1.0"),
        (1, Decimal(1), "the Decimal 1"),
        ((1,), (True,), "different types"),
        ((0, (True, 2)), (0, (1, 2)), "different types"),
        (frozenset({0, 1}), frozenset({0, True}), "different types"),
        (Left(1), Right(1), "different types"),
        ((1,), [1], "a list; make it a tuple"),
        ((1,), (1, {2}), "a set; make it a tuple"),
        ((1,), iter([1]), "make it a tuple"),
    ],
)
def test_equal_states_of_other_types_are_not_mixed_up(known, asked, message):
    assert exactgame.value("start", game=asking(known, known)).value.fraction == 2
    with pytest.raises(InputError, match=message):
        exactgame.value("start", game=asking(known, asked))


def test_a_chosen_state_is_not_mixed_up_with_one_that_play_reached():
    with pytest.raises(InputError, match="different types"):
        list(exactgame.table(states=["start", ((1,),)], game=asking((True,))))


def test_true_within_a_tuple_stays_true():
    game = Game(lambda f, cells: int(cells[0] is True) if cells else f((True, None)))
    assert exactgame.value((), game=game).value.fraction == 1


def test_a_value_is_no_coordinate():
    with pytest.raises(InputError, match="what f returns cannot be a coordinate"):
        exactgame.value(1, game=Game(lambda f, n: f((f(0),)) if n == 1 else 0))


def test_a_stage_may_have_no_coordinates_but_must_name_those_that_it_has():
    assert exactgame.value(game=Game(lambda f: 1 + f() / 3)).value.fraction == Fraction(3, 2)
    for stage in (lambda: 0, lambda f, *state: 0):
        with pytest.raises(InputError, match="one named parameter for each"):
            Game(stage)


def test_a_stage_that_would_tell_true_from_1_gets_a_warning(recwarn):
    Game(lambda f, mine, cells: int(mine == 1 and cells[0] is True))
    assert not recwarn
    with pytest.warns(UserWarning, match="mine is never False"):
        Game(lambda f, n, mine: 0 if mine is False else f(n, not mine))


def test_a_list_does_not_merge_equal_states_of_other_types():
    states = [((1,),), ((True,),)]
    assert len(exactgame.table(states=states[:1] * 2, game=asking())) == 1
    with pytest.raises(InputError, match=r"state number 2: .*different types"):
        exactgame.table(states=states, game=asking())
    with pytest.raises(InputError, match=r"row 2: .*different types"):
        exactgame.check([(state, 1) for state in states], game=asking())
