"""Terms compute as fractions do, and take no number that is not exact."""

import operator
from fractions import Fraction

import pytest

from exactgame.checkers.proof_step import Step, check
from exactgame.checkers.terms import Space
from exactgame.errors import InputError, UndecidedError


@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul, operator.truediv])
def test_unlike_denominators(operation):
    space, a, b = Space(), Fraction(2, 3), Fraction(-5, 7)
    assert (operation(space.term(a), space.term(b)) - operation(a, b)).shows_zero()


def test_a_float_is_refused():
    with pytest.raises(TypeError, match="exact number"):
        Space().term(0.5)


def test_a_defined_name_means_its_expression():
    check(Step("test", "0 <= p", "p < q", "0 <= p", "q = p + 1"), {})
    with pytest.raises(UndecidedError, match="not shown"):
        check(Step("test", "0 <= p", "p < q", "0 <= p", "q = p - 1"), {})


def test_a_substitution_bounds_one_variable():
    with pytest.raises(InputError, match="one variable"):
        check(Step("test", "0 <= p <= 1 <= 2", "0 <= p", "0 <= p <= 1 <= 2"), {})
