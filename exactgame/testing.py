"""Assertions for your own test suite."""

import warnings
from typing import cast

from exactgame import limits
from exactgame.commands.certify import certify
from exactgame.commands.check import check
from exactgame.commands.open_game import GameLike, Parameters, users_game
from exactgame.errors import InputError
from exactgame.formats.results import is_path
from exactgame.numbers.text import NumberLike
from exactgame.reports.check import check_text
from exactgame.reports.policy import policy_text
from exactgame.rules.game import Game
from exactgame.values.selection import FixLike, MaxLike, StateLike, StatesLike

__all__ = ["assert_matches", "assert_optimal"]


class _Default(int):
    """A default that can be told from the same number given by the caller."""


_DEFAULT_MAX = _Default(limits.DEFAULT_MAX)


def assert_matches(
    solver: object,
    max: MaxLike | None = _DEFAULT_MAX,
    tolerance: NumberLike = limits.DEFAULT_TOLERANCE,
    *,
    states: StatesLike | None = None,
    start: StateLike | None = None,
    fix: FixLike | None = None,
    sample: int | None = None,
    relative: NumberLike | None = None,
    mod: int | None = None,
    of: str = "value",
    column: str | None = None,
    game: GameLike | None = None,
    set: Parameters | None = None,
) -> None:
    """Raise `AssertionError`, with the report of `check`, unless the solver is right.

    `solver` is a function of a state's coordinates, or its results: an array, a frame or a dict
    of states. The keywords are those of `check`. The default `max` is for a function with no
    `states`, `start` or `sample`; `max=None` asks it the states that `check` does.
    """
    __tracebackhide__ = True  # pytest then points at the caller's line
    if solver is None or is_path(solver):
        raise InputError(
            "the solver must be a function, an array, a frame or a dict; "
            "for a program or a file, use check()"
        )
    run = solver if callable(solver) else None
    if max is _DEFAULT_MAX and (run is None or any(x is not None for x in (states, start, sample))):
        max = None
    report = check(
        solver if run is None else None,
        run=run,
        max=max,
        states=states,
        start=start,
        fix=fix,
        sample=sample,
        tolerance=tolerance,
        relative=relative,
        mod=mod,
        of=of,
        column=column,
        game=game,
        set=set,
    )
    if not report.ok:
        raise AssertionError(check_text(report))
    if report.unjudged:  # nobody reads the report of a test that passes
        warnings.warn(check_text(report).partition("\n")[0], stacklevel=2)


def assert_optimal(
    policy: object,
    tolerance: NumberLike = limits.DEFAULT_TOLERANCE,
    *,
    game: GameLike,
    set: Parameters | None = None,
    max: MaxLike | None = None,
    states: StatesLike | None = None,
    start: StateLike | None = None,
    fix: FixLike | None = None,
) -> None:
    """Raise `AssertionError`, with the report of `certify`, if the policy can lose more than
    `tolerance` over the whole game. The keywords are those of `certify`."""
    __tracebackhide__ = True
    own = cast(Game, users_game(game, set))
    report = certify(own, policy, tolerance=tolerance, max=max, states=states, start=start, fix=fix)
    if not report.ok:
        raise AssertionError(policy_text(report))
