"""The theorems hold for the code as it is, and fail when the code or a step is changed."""

import dataclasses
import inspect
import sys
from fractions import Fraction

import pytest

from exactgame.commands.prove import prove
from exactgame.errors import UndecidedError
from exactgame.guess_it import definition, float_solver
from exactgame.guess_it.theorems import exact_steps, rounding_steps
from exactgame.guess_it.theorems.tracing import trace
from exactgame.guess_it.theorems.vocabulary import VOCABULARY
from exactgame.matrix import two_by_two

NAMES = ["equilibrium", "guessing", "passing", "rounding"]


def failures(report):
    steps = (step for theorem in report.theorems for step in theorem.steps)
    return {step.name: step.failure for step in steps if not step.ok}


@pytest.fixture
def edit(monkeypatch):
    """Replace a piece of a function's source, as a careless edit would."""

    def apply(module, name, old, new):
        source = inspect.getsource(getattr(module, name))
        assert old in source
        edited = {}
        exec(source.replace(old, new), vars(module), edited)
        monkeypatch.setattr(module, name, edited[name])

    return apply


@pytest.fixture
def change_step(monkeypatch):
    def apply(name, **changes):
        steps = [
            dataclasses.replace(step, **changes) if step.name == name else step
            for step in exact_steps.EQUILIBRIUM
        ]
        monkeypatch.setattr(exact_steps, "EQUILIBRIUM", steps)

    return apply


def test_all_four_theorems_hold():
    seen = []
    report = prove(progress=lambda task, done, total: seen.append((done, total)))
    assert failures(report) == {}
    assert report.ok
    assert [theorem.name for theorem in report.theorems] == NAMES
    assert seen == [(0, 4), (1, 4), (2, 4), (3, 4)]


def test_a_false_lemma_fails_its_theorem_and_those_that_rest_on_it(change_step):
    change_step("diagonal", claim="F(x+1, y-1, P, A) <= F(x, y, A, B)")
    report = prove()
    assert list(failures(report)) == ["diagonal"]
    assert not report.ok
    assert not any(theorem.ok for theorem in report.theorems)
    assert report.theorems[1].unproven_premises == ("equilibrium",)


@pytest.mark.parametrize(
    ("certificate", "reason"),
    [
        ("1 <= x, 3 <= y, 0 < P, P <= A, A <= B", "the certificate assumes 3 <= y"),
        ("1 <= x, 2 <= y, 0 < P, P < A, A <= B", "the certificate assumes P < A"),
        ("1 <= x, 2 <= y, 0 < P, P <= A, 0 < B", "not shown"),
        ("1 <= x, 2 <= y, 0 < P, P <= A", "B has no meaning"),
    ],
)
def test_a_tampered_certificate_is_rejected(change_step, certificate, reason):
    change_step("diagonal", certificate=certificate)
    assert reason in failures(prove())["diagonal"]


@pytest.mark.parametrize(
    ("module", "function", "old", "new", "step"),
    [
        (definition, "stage_matrix", "1 - B", "1 - B / 2", "equals-closed-form"),
        (definition, "stage_matrix", "hit + miss", "hit - miss", "no-saddle"),
        (definition, "stage_matrix", "[1, 1 - B]", "[1.0, 1 - B]", "payoffs"),
        (definition, "stage_matrix", "1 - B", "1 - B if y != 5000 else 0", "payoffs"),
        (definition, "stage_matrix", "1 - B", "1 - B if y < 5000 else 0", "payoffs"),
        (definition, "stage", "return 1", "return 0", "no-cards-opposite"),
        (definition, "stage", "x == 0", "x == 0 or x == 5000", "payoffs"),
        (definition, "guess_chance", "/ (y + 1)", "/ (y + 2)", "no-cards-in-hand"),
        (definition, "successors", "f(y - 1, x)", "f(x, y - 1)", "payoffs"),
        (definition, "successors", "f(y - 1, x)", "f(y - 1, x + 1)", "payoffs"),
        (definition, "closed_value", "y * A", "y * B", "equals-closed-form"),
        (definition, "closed_value", "1 / B", "1 / B + Fraction(1, 10**40)", "closed-form"),
        (definition, "closed_form", "return 1", "return 0", "no-cards-opposite"),
        (definition, "closed_bluff", "(y + 1)", "y", "equals-closed-form"),
        (definition, "closed_call", "y * A", "A", "equals-closed-form"),
        (definition, "closed_call", "y * A", "undefined_name", "equals-closed-form"),
        (two_by_two, "mixed_equilibrium", "(top, 1 - top)", "(1 - top, top)", "indifference"),
    ],
)
def test_a_changed_payoff_or_closed_form_is_rejected(edit, module, function, old, new, step):
    edit(module, function, old, new)
    report = prove()
    assert step in failures(report)
    assert not report.ok


@pytest.mark.parametrize(
    ("function", "old", "new", "step"),
    [
        ("float_step", "a + 1 / (y + 1)", "a + y / (y + 1)", "rounding-w4"),
        ("float_step", "d = 1 - B", "d = 1 - A", "rounding-w6"),
        ("float_step", "a - c + d - b", "a - b + d - c", "rounding-w8"),  # equal, if not rounded
        ("float_step", "(1 - p) * b", "(1 - p) * d", "rounding-w14"),
        ("float_step", "p * a + (1 - p) * b", "(p * a + (1 - p) * b, p)[1]", "own-error"),
        ("float_step", "1 - B", "1 - B + 2**40 - 2**40", "remaining-steps"),
        ("float_step", "d = 1 - B", "d = B", "remaining-steps"),
        ("float_step", "b = 1", "b = 1.0000001", "remaining-steps"),
        ("float_step", "b = 1", "b = 0 if y == 5000 else 1", "remaining-steps"),
        ("float_edge", "1 / (y + 1)", "1 / y", "edge-error"),
        ("float_edge", "y + 1", "y + 2", "remaining-steps"),
    ],
)
def test_a_changed_float_solver_fails_only_the_error_theorem(edit, function, old, new, step):
    edit(float_solver, function, old, new)
    report = prove()
    assert step in failures(report)
    assert [theorem.ok for theorem in report.theorems] == [True, True, True, False]
    assert not report.ok


@pytest.mark.parametrize("name", rounding_steps.ESTIMATES)
def test_no_rounding_bound_could_be_a_quarter_of_what_it_is(monkeypatch, name):
    target, error = rounding_steps.ESTIMATES[name]
    monkeypatch.setitem(rounding_steps.ESTIMATES, name, (target, f"{error}/4"))
    assert list(failures(prove())) == [f"rounding-{name}"]


@pytest.mark.parametrize(("per_card", "holds"), [(56, True), (50, False)])
def test_the_own_error_is_what_the_page_adds_up(monkeypatch, per_card, holds):
    monkeypatch.setattr(rounding_steps, "ERROR_PER_CARD", per_card)  # 44 + 12 on the page
    assert ("own-error" not in failures(prove())) == holds


def test_the_error_theorem_is_proven_for_the_floats_and_hands_that_it_names():
    assert VOCABULARY["u"] == Fraction(sys.float_info.epsilon) / 2
    assert VOCABULARY["N"] == 10**6
    assert "for x, y <= 10^6," in prove().theorems[-1].statement


def test_a_constant_that_a_float_cannot_hold_is_refused():
    assert trace(lambda y: y * 2**53, "y").operations == {"w1": f"y * {2**53}"}
    for constant in 2**53 + 1, -(2**53) - 1:
        with pytest.raises(UndecidedError, match="not a small integer"):
            trace(lambda y, c=constant: y * c, "y")


@pytest.mark.parametrize("y", [1, 2, 1000, 10**6])
@pytest.mark.parametrize(("A", "B"), [(1e-6, 1e-6), (1.3e-6, 1e-6), (0.3, 0.7), (1.0, 1.0)])
def test_real_floats_keep_the_bound_on_one_state(y, A, B):
    exact = definition.closed_value(Fraction(A), Fraction(B), y)
    error = abs(Fraction(float_solver.float_step(A, B, float(y))) - exact)
    assert error <= Fraction(rounding_steps.ERROR_PER_CARD, 2**53)


def test_the_command_reports_every_theorem_as_json(cli):
    outcome = cli("prove", "--json")
    assert (outcome.status, outcome.json["ok"]) == (0, True)
    assert [(t["name"], t["ok"]) for t in outcome.json["theorems"]] == [(n, True) for n in NAMES]


def test_the_command_spells_out_steps_on_request(cli):
    assert "no-saddle" not in cli("prove").out
    assert "then a < b, a < c, d < b, d < c." in " ".join(cli("prove", "--steps").out.split())


def test_the_command_fails_and_names_the_step(cli, edit):
    edit(definition, "closed_bluff", "(y + 1)", "y")
    outcome = cli("prove")
    assert outcome.status == 1
    assert "FAIL  equals-closed-form" in outcome.out
    assert "Reason: not shown: bluff == closed_bluff(A, B, y)" in outcome.out
    assert outcome.out.endswith(f"Not proven: {', '.join(NAMES)}.\n")
    assert cli("prove", "--json").json["ok"] is False
