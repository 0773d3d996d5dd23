"""An iteration that was stopped early is told so, and a wrong recurrence is not."""

import math
from fractions import Fraction
from functools import cache, partial

import numpy as np
import pytest

from exactgame import Game, check, maximum, minimum
from exactgame.engine import float_updates
from exactgame.judge import early_stop

# pymdptoolbox's `example.small()`: CHANCES[move][state][next] in tenths, and REWARDS[state][move].
CHANCES, REWARDS = [[[5, 5], [8, 2]], [[0, 10], [1, 9]]], [[5, 10], [-1, 2]]


def process(f, s, discount=Fraction(99, 100), bonus=0, pick=maximum, chances=CHANCES):
    futures = (sum(p * f(t) for t, p in enumerate(move[s])) / 10 for move in chances)
    return pick(
        r + bonus + discount * future for r, future in zip(REWARDS[s], futures, strict=True)
    )


def gambler(f, n):
    """A reward only at the end, and a choice within a formula."""
    if n in (0, 10):
        return n // 10
    stakes = range(1, min(n, 10 - n) + 1)
    return 99 * maximum((2 * f(n + k) + 3 * f(n - k)) / 5 for k in stakes) / 100


def walk(f, n):
    """A reward both on the way and at the end."""
    return 7 if n == 0 else 1 + (f(n - 1) + f(min(n + 1, 10))) / 2


def iterated(stage, size, stop, *, in_place=False, order=1, start=None):
    """Value iteration until `stop(sweeps, change)`; the values, and the number of sweeps."""
    values = list(start or [0.0] * size)
    for sweeps in range(1, 10_000):
        before = list(values)
        read = values if in_place else before
        for s in range(size)[::order]:
            values[s] = float(stage(read.__getitem__, s))
        if stop(sweeps, np.subtract(values, before)):
            break
    return values, sweeps


def diagnosis(stage, values, spell=repr, **options):
    report = check({(s,): spell(v) for s, v in enumerate(values)}, game=Game(stage), **options)
    assert "wrong" in report.reasons
    return " ".join(report.diagnosis)


def test_pymdptoolboxs_value_iteration():
    # From its issue 39: `ValueIteration(P, R, 0.99)` stops on the span, after 47 sweeps.
    report = check({(0,): 150.86673787890174, (1,): 144.72830416664837}, game=Game(process))
    assert report.failures[0].expected == Fraction(87875, 224)
    assert report.stage is None
    assert report.diagnosis == (
        "Stopped early: the answers are those of value iteration from 0, after 47 sweeps.",
        "One more sweep moves them by up to 2.4, and such steps add up: sweep longer.",
        "All states move nearly alike, which a test on the span does not see.",
    )


STOPS = {
    "span": lambda sweeps, change: np.ptp(change) < 1e-3,
    "delta": lambda sweeps, change: abs(change).max() < 1e-5,
    "count": lambda sweeps, change: sweeps == 3,
}


@pytest.mark.parametrize("stop", STOPS)
@pytest.mark.parametrize(("stage", "size"), [(process, 2), (gambler, 11), (walk, 11)])
@pytest.mark.parametrize(
    ("manner", "words"),
    [
        ({}, "sweeps."),
        ({"in_place": True}, "sweeps in place."),
        ({"in_place": True, "order": -1}, "sweeps in place, from the last state to the first."),
    ],
)
def test_each_usual_form(stage, size, stop, manner, words):
    values, _ = iterated(stage, size, STOPS[stop], **manner)
    found = diagnosis(stage, values)
    assert found.startswith("Stopped early")
    assert words in found


def test_base_cases_may_start_at_their_values():
    values, _ = iterated(walk, 11, STOPS["count"], start=[7.0] + [0.0] * 10)
    assert "after 3 sweeps." in diagnosis(walk, values)


@pytest.mark.parametrize("spell", ["{:.6f}".format, "{:.9g}".format])
def test_rounded_answers_are_not_blamed_on_single_precision(spell):
    values, _ = iterated(process, 2, STOPS["delta"])
    assert diagnosis(process, values, spell).startswith("Stopped early")


def test_one_state_is_enough_unless_its_answer_is_round():
    values, _ = iterated(process, 2, STOPS["span"])
    assert diagnosis(process, values[:1]).startswith("Stopped early")
    assert check({(5,): 5}, game=Game(lambda f, n: 1 + f(n - 1) if n else 1)).diagnosis == ()


def test_shapleys_iteration():
    value = 0
    for _ in range(4):
        value = 1 / (2 - value / 2)  # the value of the matrix below
    assert "after 4 sweeps" in diagnosis(lambda f, n: [[f(0) / 2, 1], [1, 0]], [value])


def test_states_that_do_not_depend_on_each_other_must_all_fit():
    def stage(f, n):
        return n + 1 + 9 * f(n) / 10

    values, _ = iterated(stage, 3, lambda sweeps, change: sweeps == 30)
    assert "after 30 sweeps" in diagnosis(stage, values)
    assert diagnosis(stage, [*values[:2], values[2] + 0.01]) == ""


WRONG_RECURRENCES = {
    "a smaller discount": {"discount": 0.98},
    "a slightly smaller discount": {"discount": 0.9899},
    "no future": {"discount": 0},
    "smaller rewards": {"bonus": -1},  # the error is the same at each state, as after a span test
    "larger rewards": {"bonus": 0.01},
    "min for max": {"pick": minimum},
    "the moves' chances swapped": {"chances": CHANCES[::-1]},
}


@pytest.mark.parametrize("name", WRONG_RECURRENCES)
@pytest.mark.parametrize("stop", [STOPS["span"], lambda sweeps, change: abs(change).max() < 1e-13])
def test_a_wrong_recurrence_is_not_called_an_early_stop(name, stop):
    def wrong(f, s):
        return process(f, s, **WRONG_RECURRENCES[name])

    values, _ = iterated(wrong, 2, stop)
    for spell in (repr, "{:.6f}".format):
        assert diagnosis(process, values, spell) == ""


def test_an_iteration_that_settles_elsewhere_was_not_stopped_early(monkeypatch):
    other = partial(process, bonus=-1)
    replayed = float_updates.float_updates(Game(other), [(0,)])
    monkeypatch.setattr(float_updates, "float_updates", lambda game, roots: replayed)
    values, _ = iterated(other, 2, lambda sweeps, change: abs(change).max() < 1e-9)
    assert diagnosis(process, values) == ""


def test_a_game_that_keeps_results_of_f_keeps_its_verdict():
    best = cache(lambda f: maximum(f(0), f(1)))

    def stage(f, n):
        return n + 1 if n < 2 else best(f) + (f(n - 1) if n > 2 else 0)

    assert diagnosis(stage, [1, 2, 2, math.pi]) == ""


def test_a_game_that_cannot_be_replayed_keeps_its_verdict():
    def stage(f, n):
        return f(n - 1) * f(n - 1) / 3 + 1 if n else 1

    assert diagnosis(stage, [1, math.e, math.pi]) == ""


@pytest.mark.parametrize(
    ("module", "limit"), [(early_stop, "_BUDGET"), (float_updates, "MOST_STATES")]
)
def test_the_replay_has_limits(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 1)
    assert diagnosis(process, iterated(process, 2, STOPS["span"])[0]) == ""
