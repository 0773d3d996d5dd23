"""Assertions for your own test suite."""

from collections.abc import Callable

from exactgame import limits
from exactgame.commands.check import check
from exactgame.commands.open_game import GameLike
from exactgame.errors import InputError
from exactgame.numbers.text import NumberLike
from exactgame.reports.check import check_text

__all__ = ["assert_matches"]


def assert_matches(
    solver: Callable[..., object],
    max: int | None = limits.DEFAULT_MAX,
    tolerance: NumberLike = limits.DEFAULT_TOLERANCE,
    *,
    of: str = "value",
    game: GameLike | None = None,
) -> None:
    """Raise `AssertionError`, with the report of `check`, unless `solver(x, y)` is right.

    The solver returns a number, or for the card game's value also the pair (f, 1 - f). It is
    called at every state up to `max`, smallest first; `max=None` asks the sample that `check` does.
    """
    __tracebackhide__ = True  # pytest then points at the caller's line
    if not callable(solver):
        raise InputError("the solver must be a function; for a program, use check(run=...)")
    report = check(run=solver, max=max, tolerance=tolerance, of=of, game=game)
    if not report.ok:
        raise AssertionError(check_text(report))
