"""The checker accepts true steps and rejects false ones. Comments give a counterexample."""

import operator
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exactgame.checkers.proof_step import Step, check
from exactgame.errors import InputError, UndecidedError


def run(hypotheses, claim, certificate=None, where="", **vocabulary):
    check(Step("test", hypotheses, claim, certificate or hypotheses, where), vocabulary)


@pytest.mark.parametrize(
    ("hypotheses", "claim"),
    [
        ("0 <= p <= 1", "0 <= p*(1-p) < 1"),
        ("0 < p < 1", "0 < p*(1-p)"),
        ("0 < p <= 1", "1 <= 1/p"),
        ("0 <= p < 1", "1/(p-1) <= -1"),
        ("1 <= y", "y/(y+1) + 1/(y+1) == 1"),
        ("0 < A, A < B", "1/B < 1/A"),
        ("2 <= p <= 3", "-3 <= -p <= -2"),
    ],
)
def test_true_claims_pass_and_their_reverses_fail(hypotheses, claim):
    run(hypotheses, claim)
    reverse = " < ".join(reversed(claim.replace("<=", "<").replace("==", "<").split(" < ")))
    with pytest.raises(UndecidedError, match="not shown"):
        run(hypotheses, reverse)


@pytest.mark.parametrize(
    ("hypotheses", "claim"),
    [
        ("0 <= p", "0 < p"),  # p = 0
        ("0 <= p < 1", "0 < p"),  # p = 0
        ("0 < p <= 1", "p < 1"),  # p = 1
        ("0 <= p <= 1", "0 < p*(1-p)"),  # either end
        ("0 <= p <= 1, 0 <= q <= 1", "0 < p*q + (1-p)*(1-q)"),  # p = 0, q = 1
        ("0 < A, A <= B", "A < B"),  # A = B
        ("0 <= p", "p <= 1000000000"),  # p = 10^9 + 1
        ("2 <= p <= 3", "p < 3"),  # p = 3
        ("0 <= p <= 3", "p <= 2"),  # p = 3
        ("0 <= p", "0 <= -p"),  # p = 1
        ("0 <= p <= 1", "p*p == p"),  # p = 1/2
        ("0 <= p < 1", "0 <= 1/(p-1)"),  # p = 0
        ("0 <= p", "0 <= p, 0 <= p + 1 <= p"),  # only the last link is false
    ],
)
def test_a_false_lemma_is_rejected(hypotheses, claim):
    with pytest.raises(UndecidedError, match="not shown"):
        run(hypotheses, claim)


@pytest.mark.parametrize("claim", ["p/p == 1", "0/(1-p) == 0", "0 <= 1/(1/p)", "1/(p-p) == 1"])
def test_a_division_by_zero_is_found_even_if_it_cancels(claim):
    with pytest.raises(UndecidedError, match="divisor"):
        run("0 <= p <= 1", claim)


@pytest.mark.parametrize(
    "certificate",
    ["0 < A <= 1, A <= B", "1 <= A, A <= B", "0 <= A <= 1/2, A <= B", "0 <= A, A < B"],
)
def test_a_certificate_that_misses_part_of_the_region_is_rejected(certificate):
    run("0 <= A <= B <= 1", "0 <= B", "0 <= A <= 1, A <= B")
    with pytest.raises(UndecidedError, match="the certificate assumes"):
        run("0 <= A <= B <= 1", "0 <= B", certificate)


@pytest.mark.parametrize(
    ("hypotheses", "where", "claim"),
    [
        ("0 <= A, 1 <= A", "", "1 <= A"),  # one variable, two substitutions
        ("B <= A, 0 <= B", "", "0 <= A"),  # a bound in a later variable
        ("0 <= A", "", "0 <= B"),
        ("0 <= A", "A = 1", "1 <= A"),
        ("0 <= A", "A += 1", "1 <= A"),
        ("0 <= A <= 1 <= 2", "", "0 <= A"),
        ("0 >= A", "", "0 <= A"),
        ("0 <= 2*A", "", "0 <= A"),
        ("0 <= A", "", "A"),
        ("0 <= A", "", "0 <= 0.1*A"),
    ],
)
def test_a_malformed_step_is_rejected(hypotheses, where, claim):
    with pytest.raises(InputError):
        run(hypotheses, claim, where=where)


def test_a_sign_that_points_the_other_way_is_not_misread():
    with pytest.raises(InputError, match="not a chain"):
        run("0 <= A >= 1", "A <= 1")  # A = 2


def test_a_certificate_may_cover_more_than_the_hypotheses():
    run("0 < A <= B", "0 <= A, 0 < B", "0 <= A, 0 < B")


@pytest.mark.parametrize(
    "code",
    [
        lambda p: 3 + p,
        lambda p: 3 - p,
        lambda p: 3 * p,
        lambda p: 3 / p,
        lambda p: 3 / (1 - p),
        lambda p: p * Fraction(1, 2) - Fraction(2, 3),
    ],
)
def test_code_computes_on_terms_as_on_fractions(code):
    run("0 <= p", "code(7) == expected", code=code, expected=code(Fraction(7)))


def test_several_names_take_as_many_values():
    def pair(p):
        return p, p + 1

    run("0 <= p", "a == p, b == p + 1", where="a, b = pair(p)", pair=pair)
    with pytest.raises(ValueError, match="zip"):
        run("0 <= p", "a == p", where="a, = pair(p)", pair=pair)


def test_code_may_branch_only_where_the_whole_region_agrees():
    def g(y):
        return 0 if y == 7 else 1

    run("7 < y", "g(y) == 1, g(7) == 0", g=g)
    with pytest.raises(UndecidedError, match="branches"):
        run("7 <= y", "g(y) == 1", g=g)


def test_running_out_of_parameters_is_a_failure():
    run(", ".join(f"0 <= v{i}" for i in range(16)), "0 <= v15")
    with pytest.raises(UndecidedError, match="16 parameters"):
        run(", ".join(f"0 <= v{i}" for i in range(17)), "0 <= v0")


SIGNS = {"<": operator.lt, "<=": operator.le}
EXPRESSIONS = st.recursive(
    st.sampled_from(["A", "B", "one", "(B - A)", "(one - B)"]),
    lambda part: st.tuples(part, st.sampled_from("+-*/"), part).map(lambda t: f"({''.join(t)})"),
    max_leaves=5,
)


@settings(max_examples=400)
@given(EXPRESSIONS, st.tuples(*[st.sampled_from(list(SIGNS))] * 5))
def test_what_is_accepted_holds_on_a_grid_with_the_corners(expression, signs):
    hypotheses = "0 {} A {} 1, A {} B {} 1".format(*signs[:4])
    try:
        run(hypotheses, f"0 {signs[4]} {expression}", one=1)
    except UndecidedError:
        return
    # The second route is Python's own evaluation, on fractions.
    for A, B in product([Fraction(i, 4) for i in range(5)], repeat=2):
        point = {"A": A, "B": B, "one": Fraction(1)}
        if all(eval(hypotheses, point)):
            assert SIGNS[signs[4]](0, eval(expression, point))
