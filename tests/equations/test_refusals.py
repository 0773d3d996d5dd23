"""A cycle that cannot be shown to fix one value is refused, with its states, line and cause."""

import functools
from fractions import Fraction

import pytest

import exactgame
from exactgame import Game, InputError
from exactgame.engine import open_equations
from exactgame.equations import box, exact, solve
from exactgame.numbers.enclosure import Enclosure

ENDLESS = "(2) -> (2); play can go on for ever"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1 - f(n)", ENDLESS),
        ("1 + f(n)", ENDLESS),
        ("max(f(n), 1)", ENDLESS),
        ("max(f(n) + 1, 5)", ENDLESS),
        ("min(f(n), 1) + 0", ENDLESS),
        ("max(1, min(f(n), 2))", ENDLESS),
        ("max(1, min(f(n), 1 + Fraction(1, 10**12)))", ENDLESS),
        ("[[f(n), f(n), f(n) / 2], [1 + f(n) / 2, -1, 0]]", "go on for ever"),
        ("[[1, 0], [f(n), f(n)]]", ENDLESS),
        ("[[1 + f(n) / 2, 1 + Fraction(1, 10**6)], [1 + f(n) / 2, f(n)]]", ENDLESS),
        ("[[f(n) + 2, f(n)], [0, f(n) + 1]]", ENDLESS),
        ("[[f(n) + 1, f(n)], [0, 10**9]]", ENDLESS),
        ("(f(3) + f(0)) / 2 if n == 2 else f(3) if n == 3 else 0", "(3) -> (3); play can go on"),
        ("2 * f(3 - n) + 1", "(2) -> (1) -> (2); it expands"),
        ("max(1, 2 * f(n) - 2)", "it expands"),
        ("f(n) * f(3 - n) / 2", "the cycle through (2), (1) multiplies two of its values"),
        ("(1 + f(n) ** 2) / 4", "the cycle through (2) takes a power"),
        ("1 / (1 + f(n))", "divides by one of its values, so it is not linear"),
        ("int(f((n + 1) % 3) > 0)", "the cycle through (2), (0), (1) compares one of its values"),
        ("1 if f(n) else 0", "compares one of its values"),
        ("int(f(0) <= f(n)) if n else 1", "compares one of its values"),
        ("max([1, f(n) / 2], key=abs)", "compares one of its values"),
        ("f(n) * 0.5", "the float 0.5 is not exact"),
        ("float(f(n)) / 2", "What f returns is no float"),
        ("[[f(n) / 2], [1, 2]]", "ragged"),
    ],
)
def test_the_refusal_names_the_line_and_the_cause(cli, game, line, message):
    outcome = cli("value", 2, "--game", game(f"def stage(f, n):\n    return {line}"))
    assert (outcome.status, outcome.out) == (2, "")
    assert outcome.err.startswith("exactgame: game.py, line 3, at state (")
    assert message in outcome.err


def test_a_handler_cannot_hide_a_comparison():
    def stage(f, n):
        try:
            return int(f(n) > 0)
        except Exception:
            return 1

    with pytest.raises(InputError, match=r"compares .* exactgame\.maximum"):
        exactgame.value(0, game=Game(stage))


def test_an_unknown_kept_in_a_memo_is_not_taken_for_a_value():
    @functools.cache
    def half(f):
        return f(0) / 2

    with pytest.raises(InputError, match="keep no result of f"):
        exactgame.table(max=1, game=Game(lambda f, n: 1 + half(f) + f(n) / 4)).to_records()


def test_a_cycle_without_end_runs_away(monkeypatch):
    monkeypatch.setattr(open_equations, "MAX_OPEN_EQUATIONS", 200)
    with pytest.raises(exactgame.LimitError, match=r"runs away .* 200 states in a cycle"):
        exactgame.value(1, game=Game(lambda f, n: f(1) / 2 + (f(n + 1) / 2 if n < 999 else 0)))


CHOICE = Game(lambda f, n: exactgame.maximum(f(n) / 2 + 1, f(n) / 3))  # worth 2


def test_a_solver_that_guesses_wrong_gives_no_answer(monkeypatch):
    def beside_the_truth(low, high, *rest):
        return true_box(high, {k: 2 * high[k] - low[k] for k in high}, *rest)

    true_box = box.Box
    monkeypatch.setattr(box, "Box", beside_the_truth)
    with pytest.raises(exactgame.UndecidedError, match="cannot show that its equations fix one"):
        exactgame.value(0, game=CHOICE)


def test_a_solver_with_a_false_fraction_gives_only_bounds(monkeypatch):
    def off_by_a_hair(values, unit, *rest):
        return exact_point({k: v + 1 for k, v in values.items()}, unit, *rest)

    exact_point = exact.Point
    monkeypatch.setattr(exact, "Point", off_by_a_hair)
    found = exactgame.value(0, game=CHOICE).value
    assert (found.fraction, Fraction(found.decimal)) == (None, 2)


def test_a_self_loop_needs_the_checkers_word_too(monkeypatch):
    def one_too_many(system):
        return solve.CycleSolution({k: Enclosure.of(3) for k in system}, {})

    monkeypatch.setattr(solve, "solve_self_loop", one_too_many)
    assert exactgame.value(0, game=Game(lambda f, n: 1 + f(n) / 2)).value == 2
