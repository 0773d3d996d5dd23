import subprocess
import sys
from fractions import Fraction

import pytest

from exactgame.commands.audit import audit
from exactgame.errors import InputError, LimitError
from exactgame.guess_it import definition
from exactgame.guess_it.limits import MAX_CARDS
from exactgame.guess_it.rules.strategy import Mark, SolverStrategy
from exactgame.matrix import two_by_two

stage_matrix, solve_2x2 = definition.stage_matrix, two_by_two.solve_2x2


def closed_form(x, y):
    """The audit never runs the closed form, so this is a second route to each value."""
    return Fraction(definition.closed_form(closed_form, x, y))


def change_payoff(monkeypatch, row, column, change):
    def changed(A, B, y):
        matrix = stage_matrix(A, B, y)
        matrix[row][column] += change
        return matrix

    monkeypatch.setattr(definition, "stage_matrix", changed)


@pytest.mark.parametrize(
    ("x", "y"),
    [
        *((x, y) for x in range(5) for y in range(5)),
        (5, 5),
        (1, 12),
        (12, 1),
        (0, MAX_CARDS),
        (MAX_CARDS, 0),
    ],
)
def test_the_solver_cannot_be_exploited(x, y):
    report, value = audit(x, y), closed_form(x, y)
    assert report.ok
    assert (report.state, report.value, report.exploitability) == ((x, y), value, (0, 0))
    assert {rules.repeats: rules.guarantee for rules in report.rule_sets} == {
        True: (value, 1 - value),
        False: (value, 1 - value),
    }


@pytest.mark.parametrize("change", [Fraction(1, 10**30), Fraction(-1, 10), -1, 5])
@pytest.mark.parametrize(("row", "column"), [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_a_changed_payoff_fails(monkeypatch, row, column, change):
    change_payoff(monkeypatch, row, column, change)
    report = audit(2, 2)
    assert not report.ok
    assert max(report.exploitability) > 0
    for lower, upper in (rules.bounds for rules in report.rule_sets):
        assert lower <= Fraction(5, 9) <= upper  # the true value, whatever the solver says


def test_a_wrong_value_fails_even_with_the_right_strategy(monkeypatch):
    monkeypatch.setattr(definition, "guess_chance", lambda y: Fraction(1, y + 2))
    report = audit(0, 3)
    assert not report.ok
    # A blind guess among four cards wins 1/4, and the solver now says 1/5.
    assert report.exploitability == (Fraction(-1, 20), Fraction(1, 20))
    assert report.rule_sets[0].bounds == (Fraction(1, 4), Fraction(1, 4))


@pytest.mark.parametrize(
    "fault",
    [
        lambda found: found._replace(row=found.row[::-1]),
        lambda found: found._replace(column=found.column[::-1]),
        lambda found: found._replace(row=(Fraction(2), Fraction(-1))),
        lambda found: found._replace(value=found.value + Fraction(1, 1000)),
    ],
    ids=["rows swapped", "columns swapped", "not probabilities", "value off"],
)
def test_a_faulty_matrix_solver_fails(monkeypatch, fault):
    monkeypatch.setattr(two_by_two, "solve_2x2", lambda matrix: fault(solve_2x2(matrix)))
    assert not audit(2, 2).ok


def test_a_fault_under_one_rule_set_fails_the_whole_audit(monkeypatch):
    next_note = SolverStrategy.next_note

    def fooled_by_repeats(self, note, question, *, named):
        if named and note == Mark.SPENT:
            return Mark.FOUND
        return next_note(self, note, question, named=named)

    monkeypatch.setattr(SolverStrategy, "next_note", fooled_by_repeats)
    report = audit(2, 2)
    allowed, forbidden = report.rule_sets
    assert (allowed.ok, forbidden.ok, report.ok) == (False, True, False)
    assert report.exploitability == allowed.exploitability


@pytest.mark.parametrize("hands", [(10, 11), (1, 60), (40, 2), (1000, 1000), (0, MAX_CARDS + 1)])
def test_hands_out_of_reach_are_refused_before_any_work(hands):
    with pytest.raises(LimitError, match="at most"):
        audit(*hands, progress=lambda *step: pytest.fail("the search began"))


@pytest.mark.parametrize("hands", [(-1, 2), (2, 1.5), (True, 1), ("2", 2)])
def test_a_hand_is_a_whole_number(hands):
    with pytest.raises(InputError, match="must be"):
        audit(*hands)


def test_the_search_reports_progress():
    steps = []
    audit(1, 1, progress=lambda task, done, total: steps.append(done))
    assert steps[:3] == [1, 2, 3]


@pytest.mark.parametrize(
    ("module", "strangers"),
    [
        ("audit", ["numpy", "sympy"]),
        (
            "best_response",
            [
                "exactgame.engine",
                "exactgame.guess_it.definition",
                "exactgame.guess_it.routes",
                "exactgame.matrix",
            ],
        ),
    ],
)
def test_what_is_never_imported(module, strangers):
    code = f"import sys, exactgame.guess_it.rules.{module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert set(strangers).isdisjoint(loaded)


def test_json(cli):
    outcome = cli("audit", 2, 2, "--json")
    # f(2, 2) = 5/9, worked by hand from f(1, 2) = 1/2 and f(2, 1) = 2/3.
    figures = {"ok": True, "guarantee": ["5/9", "4/9"], "exploitability": ["0", "0"]}
    assert outcome.status == 0
    assert outcome.json == {
        "ok": True,
        "state": [2, 2],
        "value": "5/9",
        "exploitability": ["0", "0"],
        "rule_sets": [{"repeats": "allowed", **figures}, {"repeats": "forbidden", **figures}],
    }


def test_a_failure_exits_with_1_and_says_what_the_rules_establish(cli, monkeypatch):
    monkeypatch.setattr(definition, "guess_chance", lambda y: Fraction(1, y + 2))
    outcome = cli("audit", 0, 3)
    assert outcome.status == cli("audit", 0, 3, "--json").status == 1
    assert "FAIL" in outcome.out
    assert "With repeats allowed, the game's value is 1/4." in outcome.out


def test_a_tiny_exploitability_is_not_printed_as_zero(cli, monkeypatch):
    change_payoff(monkeypatch, 0, 0, Fraction(1, 10**30))
    assert "e-31" in cli("audit", 1, 1).out


@pytest.mark.parametrize(
    ("arguments", "cause"), [((30, 30), "at most 121"), ((-1, 2), "0 or more"), ((2,), "Missing")]
)
def test_bad_usage_exits_with_2(cli, arguments, cause):
    outcome = cli("audit", *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
