"""Solutions as people type them, for rock-paper-scissors: by symmetry, thirds and the value 0."""

import pytest

from exactgame.commands.certify import certify
from exactgame.errors import InputError

GAME = [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]
RIGHT = {"row": ["1/3"] * 3, "column": ["1/3"] * 3}


@pytest.mark.parametrize("third", [0.33, 0.333, 0.3333, 0.33333])
def test_a_slip_that_the_printed_digits_explain_is_repaired(third):
    certificate = certify(GAME, RIGHT | {"row": [third] * 3})
    assert certificate.ok
    assert "divided by its sum" in certificate.repairs[0]


@pytest.mark.parametrize("row", [[0.3] * 3, [0.3332] * 3, [0.34] * 3, ["33/100"] * 3])
def test_a_larger_slip_fails_with_a_way_out(row):
    (problem,) = certify(GAME, RIGHT | {"row": row}, tolerance=1).problems
    assert "divide it by its sum" in problem


def test_many_short_chances_do_not_excuse_any_sum():
    assert not certify([[0]] * 100, {"row": [0.01] * 90 + [0.0] * 10, "column": [1]}).ok


def test_keys_are_read_in_any_case():
    assert certify(GAME, {key.upper(): row for key, row in RIGHT.items()}).ok
    assert "stated value is wrong" in certify(GAME, RIGHT | {"Value": 5}).problems[0]
    with pytest.raises(InputError, match='"value" occurs twice'):
        certify(GAME, RIGHT | {"Value": 5, "value": 0})
