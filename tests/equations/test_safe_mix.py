"""Of two close options in a cycle, a player is shown the one that is better at its worst."""

import pytest

from exactgame.checkers.fixed_point import Box, Equation, Form
from exactgame.equations.box import safe_mix


@pytest.mark.parametrize(("columns", "expected"), [(1, ([0, 1], [1])), (2, ([1], [0, 1]))])
def test_a_sure_amount_beats_one_that_may_be_either_side_of_it(columns, expected):
    equation = Equation([Form({0: 1}, 0, 1, 0), Form({}, 5, 1, 0)], columns)
    assert safe_mix(equation, Box({0: 4}, {0: 6}, 1, {})) == expected
