"""`--mod`: answers are residues, made here from plain Fractions."""

from fractions import Fraction

import numpy as np
import pytest

from exactgame import InputError, check
from exactgame.reports.check import check_text
from exactgame.testing import assert_matches

P = 998244353


def reduced(number, prime=P):
    return number.numerator * pow(number.denominator, -1, prime) % prime


@pytest.mark.parametrize("prime", [P, 2**63 - 25])
def test_right_residues_pass_alone_and_in_pairs(exact, prime):
    assert_matches(lambda x, y: reduced(exact(x, y), prime), max=6, mod=prime)
    assert_matches(
        lambda x, y: (reduced(exact(x, y), prime), reduced(1 - exact(x, y), prime)), 6, mod=prime
    )


def test_a_wrong_residue_is_unequal_and_has_no_error(cli, results, exact, paste):
    path = results(lambda x, y: reduced(exact(x, y)) + (x == y == 2), 3, "x,y,residue")
    found, true = cli("check", path, "--mod", P, "--json").json, str(reduced(Fraction(5, 9)))
    assert (found["reasons"], found["max_error"], found["mod"]) == ({"wrong": 1}, None, str(P))
    (failure,) = found["failures"]
    assert (failure["expected"], failure["error"]) == ({"residue": true}, None)
    assert true in paste(found["replay"]).stdout
    text = cli("check", path, "--mod", P).out
    assert f"unequal modulo {P}" in text
    assert "error" not in text.replace(str(path), "")


def test_a_neighbour_that_floats_cannot_tell_apart_is_unequal():
    prime = 2**63 - 25
    half = (prime + 1) // 2  # f(1, 1) = 1/2
    assert check(np.array([[1, 1, half], [2, 0, 1]]), mod=prime).ok
    assert check(np.array([[1, 1, half + 1], [2, 0, 1]]), mod=prime).failed == 1


@pytest.mark.parametrize(
    ("answer", "reasons"),
    [
        ("4", {}),
        ("4.0", {}),
        ("4 4", {}),
        ("4 -3", {"wrong": 1}),
        ("11", {"wrong": 1}),
        ("-3", {"wrong": 1}),
        ("4.0000000000000000000001", {"malformed": 1}),
        ("0.5", {"malformed": 1}),
        ("1/2", {"malformed": 1}),
    ],
)
def test_only_the_reduced_whole_number_passes(answer, reasons):
    assert check(run=lambda x, y: answer, states=[(1, 1)], mod=7).reasons == reasons  # 2·4 = 1


@pytest.mark.parametrize(
    ("solver", "diagnosis"),
    [
        (lambda f, x, y: reduced(f(x, y)) - P * (x > y), "Not reduced"),
        (lambda f, x, y: float(f(x, y)), "Not residues"),
        (lambda f, x, y: reduced(f(y, x)), "Swapped arguments:"),
        (lambda f, x, y: reduced(1 - f(x, y)), "The opponent's probability:"),
        (lambda f, x, y: reduced(f(x, y), 10**9 + 7), "Another prime"),
        (lambda f, x, y: reduced(f(y, x)) + x * y, "Swapped arguments, it seems"),
        (lambda f, x, y: reduced(f(x, y)) + x * y, None),
    ],
)
def test_diagnoses(exact, solver, diagnosis):
    report = check(run=lambda x, y: solver(exact, x, y), max=4, mod=P)
    assert not report.ok
    assert [text.startswith(diagnosis) for text in report.diagnosis] == [True] * bool(diagnosis)


def test_a_column_of_fractions_is_reduced_and_an_absent_state_has_its_residue(tmp_path):
    (tmp_path / "r.csv").write_text("x,y,value,fraction\n0,0,1,\n0,1,4,1/2\n1,1,4,1/3\n")
    report = check(tmp_path / "r.csv", max=1, mod=7)
    found = [(f.state, f.column, f.reason, f.expected) for f in report.failures]
    assert found == [((1, 0), "value", "missing", 1), ((1, 1), "fraction", "wrong", 4)]
    assert np.array_equal(report.error_map.errors, [0, 0, 1, np.nan], equal_nan=True)


def test_a_residue_of_zero_is_shown():
    report = check(run=lambda x, y: (1, 1), max=0, mod=7)
    assert "expected  0 for 1 - f" in check_text(report)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mod": 10**9 + 8}, "must be a prime"),
        ({"mod": 3}, "3 divides"),  # f(0, 2) = 1/3
        ({"mod": P, "tolerance": 1}, "equal or not"),
        ({"mod": P, "relative": "1e-6"}, "equal or not"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        check(run=lambda x, y: 1, max=2, **options)
