"""How far from a probability distribution a claimed strategy may be, and still be repaired."""

from fractions import Fraction

import pytest
from flint import fmpq

from exactgame.checkers.strategies import check_strategies
from exactgame.numbers.given import ClaimedStrategy


def problems(*chances):
    numbers = [chance if chance == "NaN" else Fraction(chance) for chance in chances]
    claims = [("row", ClaimedStrategy(numbers, rounded=True), len(numbers))]
    return check_strategies(claims, lambda _: (fmpq(0), fmpq(0)), None, Fraction(0)).problems


def test_a_negative_chance_is_repaired_up_to_a_millionth():
    assert not problems("1", "-0.000001")
    assert problems("1", "-0.0000011") == ("row has a negative chance, -1.1e-6, as entry 2",)


def test_nan_is_no_chance():
    assert problems("1", "NaN") == ("row has NaN as entry 2",)


@pytest.mark.parametrize(("last", "repaired"), [("0.049", True), ("0.05", False)])
def test_printing_never_explains_a_twentieth(last, repaired):
    assert bool(problems(*["0.005"] * 200, last)) is not repaired
