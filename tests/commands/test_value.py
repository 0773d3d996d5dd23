from fractions import Fraction

import pytest

import exactgame
from exactgame.numbers.text import format_decimal


@pytest.mark.parametrize(
    ("state", "value", "bluff", "call"),
    [  # small enough to solve by hand, as proofs/1-equilibrium.md does in general
        ((1, 1), "1/2", "1/3", "1/2"),
        ((1, 2), "1/2", "1/4", "1/2"),
        ((2, 1), "2/3", "1/2", "1/3"),
        ((2, 2), "5/9", "1/3", "1/3"),
        ((3, 3), "23/42", "2/7", "29/105"),
    ],
)
def test_values_and_both_strategies(cli, state, value, bluff, call):
    answer = cli("value", *state, "--json").json
    assert answer["state"] == list(state)
    assert [answer[of]["fraction"] for of in ("value", "bluff", "call")] == [value, bluff, call]


@pytest.mark.parametrize(("state", "value"), [((0, 3), "1/4"), ((1, 0), "1"), ((0, 0), "1")])
@pytest.mark.parametrize("flags", [[], ["--exact"]])
def test_edges_have_no_strategies(cli, state, value, flags):
    answer = cli("value", *state, *flags, "--json").json  # the first two are the contest's samples
    assert (answer["value"]["fraction"], answer["bluff"], answer["call"]) == (value, None, None)


@pytest.mark.parametrize(
    ("n", "decimal"),
    [  # from the contest's recursion on the decimal module, at 40 digits
        (30, "0.511754297772697300601774167114"),
        (1000, "0.500484359201440917577566105700"),
    ],
)
def test_enclosed_states_to_thirty_digits(n, decimal):
    found = exactgame.value(n, n, digits=30).value
    assert (found.fraction, found.decimal) == (None, decimal)


@pytest.mark.parametrize("digits", [0, 1, 15, 5000])
@pytest.mark.parametrize("state", [(1, 1), (1, 4), (3, 1), (9, 10), (2, 60)])
def test_digits_are_right_even_when_no_fraction_is_carried(reference, state, digits):
    answer = exactgame.value(*state, digits=digits, max_digits=1)  # the first three have ties
    for of in ("value", "bluff", "call"):
        quantity, exact = getattr(answer, of), reference(*state, of)
        assert quantity.decimal == format_decimal(exact, digits)
        assert quantity.lower <= exact <= quantity.upper
        assert quantity.fraction is None or exact.denominator < 10


def test_exact_prints_a_fraction_past_the_interpreters_limit(cli):
    fraction = cli("value", 14, 14, "--exact", "--json").json["value"]["fraction"]
    assert len(fraction.partition("/")[2]) == 72_287  # from the recursion on GMP's rationals
    assert fraction in cli("value", 14, 14, "--exact").out
    assert cli("value", 14, 14, "--json").json["value"]["fraction"] is None


@pytest.mark.parametrize(
    ("state", "size"),
    [((30, 30), "about 2.5e11"), ((1000, 1000), "more than 1.0e18"), ((2, 6000), "about 1.4e7")],
)
def test_a_hopeless_fraction_is_refused_with_its_size(cli, state, size):
    outcome = cli("value", *state, "--exact")
    assert outcome.status == 2
    assert f"{size} digits" in outcome.err


def test_the_library_returns_fractions():
    assert exactgame.value(4, 4).value.fraction == Fraction(15672908, 28858795)


def test_a_quantity_is_never_silently_unequal_to_its_number():
    assert exactgame.value(3, 3).value == Fraction(23, 42) != exactgame.value(3, 3).call
    enclosed = exactgame.value(30, 30).value
    assert enclosed != Fraction(1, 2)
    assert {enclosed} == {exactgame.value(30, 30).value}
    with pytest.raises(exactgame.UndecidedError):
        assert enclosed == enclosed.lower


@pytest.mark.parametrize(
    "state",
    [(1.0, 1), ("1", 1), (True, 1), (-1, 1), (1,), (10**5000, 1)],
    ids=lambda s: type(s[0]).__name__,
)
def test_the_library_refuses_bad_states(state):
    with pytest.raises(exactgame.InputError):
        exactgame.value(*state)


def test_a_residue(cli):
    assert 118838614 * 42 % 998244353 == 23  # f(3, 3) = 23/42
    assert cli("value", 3, 3, "--mod", 998244353).out == "f(3, 3) = 118838614 (mod 998244353)\n"
    assert cli("value", 3, 3, "--mod", 998244353, "--json").json["residue"] == "118838614"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--mod 561", "3 divides 561"),
        ("--mod 1", "2 or more"),
        ("--mod 7", "7 divides"),
        ("--mod 11 --exact", "drop one"),
        ("--set goal", "NAME=NUMBER"),
        ("--set a=1 --set a=2", "set twice"),
    ],
)
def test_a_bad_modulus_or_parameter_is_refused(cli, options, cause):
    outcome = cli("value", 3, 3, *options.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
