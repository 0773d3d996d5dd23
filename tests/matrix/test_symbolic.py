import re
from fractions import Fraction
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactgame.checkers.matrix import RejectedError
from exactgame.commands.certify import certify
from exactgame.commands.solve import solve
from exactgame.errors import InputError, LimitError
from exactgame.matrix import symbolic

ENTRIES = "0 1 -2 1/2 p -p q 1-p p*q p/p 1/p q/(q+1) (p-q)**2 -p**2 2*p/3 p**-2 1/(1/q-p) p-q-1"
POINTS = list(product(map(Fraction, ["-2", "-1", "0", "1/2", "1"]), repeat=2))


def at(text, p, q):
    """Python's own reading of a formula, with Fractions: the second route."""
    return eval(re.sub(r"\d+", r"F(\g<0>)", text), {"F": Fraction, "p": p, "q": q})


@given(
    st.lists(st.sampled_from(ENTRIES.split()), min_size=4, max_size=4).filter(
        lambda entries: re.search("[pq]", "".join(entries))
    )
)
def test_cases_agree_with_the_numeric_solver(entries):
    game = [entries[:2], entries[2:]]
    cases = solve(game).cases
    for point in POINTS:
        holding = [c for c in cases if all(at(condition, *point) for condition in c.conditions)]
        try:
            numbers = [[at(entry, *point) for entry in line] for line in game]
        except ZeroDivisionError:
            assert holding == []
            continue
        assert len({case.kind for case in holding}) == 1
        for case in holding:
            assert at(case.value, *point) == solve(numbers).value
            row, column = ([at(x, *point) for x in chances] for chances in (case.row, case.column))
            assert certify(numbers, {"row": row, "column": column}).ok


def value_of(entry):
    return solve([[entry, entry], [entry, entry]]).cases[0].value


@pytest.mark.parametrize("name", ["E", "I", "S", "N", "pi", "lambda", "β", "p_1", "__import__"])
def test_every_name_is_a_plain_symbol(name):
    assert value_of(f"{name}*{name} + 1") == f"{name}**2 + 1"


@pytest.mark.parametrize(
    ("entry", "value"),
    [("0.1*p", "p/10"), ("1e2*p", "100*p"), ("1 − 2×p", "1 - 2*p"), ("p^2^3", "p**8")],
)
def test_spellings(entry, value):
    assert value_of(entry) == value


@pytest.mark.parametrize(
    "entry",
    [
        *["nan", "-inf", "NA", "N/A", "#DIV/0!", "#N/A", "NULL", "TRUE", "1/2/2024", "p%", ""],
        *["2p", "p q", "p+", "(p", "p)", "sqrt(p)", "p.real", "p^q", "p^0.5", "p²", "p/(q-q)"],
        "__import__('os').getcwd()",
    ],
)
def test_bad_entries_are_refused_with_their_place(entry):
    with pytest.raises(InputError, match="row 2, column 1: "):
        solve([["p", 0], [entry, 1]])


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("p+" * 200 + "1", "characters"),
        ("(" * 100 + "p" + ")" * 100, "deep"),
        ("-" * 100 + "p", "deep"),
        ("p^9^9^9", "exponent"),
        ("(p^12)^12", "degree"),
        ("(a+b+c+d)^5", "terms"),
        ("((9^12)^12)^12*p", "digits"),
        ("a+b+c+d+e+f+g+h+i", "symbols"),
    ],
)
def test_limits(entry, message):
    with pytest.raises(LimitError, match=message):
        value_of(entry)


def test_factors_with_long_coefficients():
    assert at(value_of("1/(p + 1e30)/(p + 2e30)"), 0, 0) == Fraction(1, 2 * 10**60)


def test_small_entries_with_a_huge_answer_are_refused():
    sums = ["+".join(f"{name}^{k}" for name in "abcdefgh") for k in range(1, 6)]
    entries = [f"({top})/({bottom})" for top, bottom in pairwise(sums)]
    with pytest.raises(LimitError, match="200,000 terms"):
        solve([entries[:2], entries[2:]])


@given(st.text("pq019.e+-*/^() ", max_size=12))
def test_any_text_is_solved_or_refused(text):
    try:
        assert solve([[text, "r"], [0, 1]]).cases
    except InputError as error:
        assert "row 1, column 1" in str(error)  # noqa: PT017


def test_a_faulty_formula_gives_no_answer(monkeypatch):
    right = symbolic.mixed_equilibrium
    monkeypatch.setattr(
        symbolic, "mixed_equilibrium", lambda m: right(m)._replace(row=right(m).row[::-1])
    )
    with pytest.raises(RejectedError):
        solve([["p", 0], [0, 1]])


def test_json_has_cases_in_place_of_a_value(cli, tmp_path):
    (tmp_path / "game.csv").write_text("p,0\n0,1\n")
    answer = cli("solve", tmp_path / "game.csv", "--json").json
    assert "value" not in answer
    # A diagonal game: the value is ab / (a + b), and each chance is the value over its entry.
    assert answer["cases"][-1] == {
        "kind": "fully mixed",
        "conditions": ["p > 0"],
        "value": "p/(p + 1)",
        "row": ["1/(p + 1)", "p/(p + 1)"],
        "column": ["1/(p + 1)", "p/(p + 1)"],
    }
