"""Why the answers are wrong: hypotheses, each offered only if it fits every answer tested.

Floats are enough here, since a diagnosis never changes a verdict.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

import numpy as np

from exactgame.errors import ExactGameError
from exactgame.judge.digits import Digits
from exactgame.judge.judge import CODES, Judge
from exactgame.judge.records import Reason
from exactgame.judge.states import States, smallest
from exactgame.numbers.balls import Floats
from exactgame.recursive.mistakes import ENOUGH_WITNESSES, Evidence
from exactgame.recursive.values import GameValues

Model = Callable[[States], Floats]

_TESTED = 1000  # of each: the smallest states, the smallest wrong ones, and a spread of all
_FIRST_LOOK = 5


def diagnose(judge: Judge) -> list[str]:
    wrong = judge.codes == CODES[Reason.WRONG]
    if not wrong.any():
        return []
    index = int(wrong.any(axis=1).argmax())
    tolerance = float(min(judge.tolerance, Fraction(10**300)))
    with np.errstate(all="ignore"):
        evidence = _collect(judge, index)
        if evidence is None:
            return []
        digits = Digits(evidence.answers)
        found = digits.diagnose(evidence.true, tolerance)
        if index > 0:
            column = judge.screens[index].name
            meaning = "the second number, 1 - f," if column == "complement" else "the fraction"
            return [f"No value is wrong, but {meaning} is.", *found]
        if found:
            return found
        for text, model in _models(judge.truth):
            if (meant := _fit(evidence, model)) is not None:
                return [text, *digits.diagnose(meant, tolerance)]
        return judge.truth.known_mistakes(evidence)


def _collect(judge: Judge, index: int) -> Evidence | None:
    screen, wrong = judge.screens[index], judge.codes[index] == CODES[Reason.WRONG]
    numbered = np.flatnonzero(screen.has_number)
    rows = np.concatenate(
        [
            smallest(judge.states, wrong, _TESTED),
            smallest(judge.states, screen.has_number, _TESTED),
            numbered[:: len(numbered) // _TESTED + 1],
            [screen.lower.argmax()] if screen.lower.any() else numbered[:1],
        ]
    )
    rows = rows[np.sort(np.unique(rows, return_index=True)[1])]
    answers, true = screen.floats[rows], judge.values.high[rows]
    if not (np.isfinite(answers) & np.isfinite(judge.values.radius[rows])).all():
        return None
    true = 1 - true if screen.name == "complement" else true
    return Evidence(judge.states[rows], answers, true, wrong[rows], Digits(answers).blur())


def _models(truth: GameValues) -> Iterator[tuple[str, Model]]:
    """Other functions of the state that a solver may have computed instead."""

    def true(states: States) -> Floats:
        return truth.balls(states).high

    def swapped(states: States) -> Floats:
        return true(np.ascontiguousarray(states[:, ::-1]))

    name = "f" if truth.of == "value" else truth.of
    usual = f"{name}({', '.join(truth.coordinates)})"
    backwards = f"{name}({', '.join(reversed(truth.coordinates))})"
    opponent = "The opponent's probability" if name == "f" else "The other move's probability"
    yield f"{opponent}: the answers are 1 - {usual}.", lambda states: 1 - true(states)
    if usual != backwards:
        yield f"Swapped arguments: the answers are {backwards}, not {usual}.", swapped
        both = f"Swapped arguments and {opponent.lower()}: the answers are 1 - {backwards}."
        yield both, lambda states: 1 - swapped(states)
    for other in truth.quantities:
        if other != truth.of:
            text = (
                f"These answers are the {other} table, not the {truth.of} table: use --of {other}."
            )
            yield text, partial(_other_table, truth.asking(other))


def _other_table(other: GameValues, states: States) -> Floats:
    if states.min() < other.least:
        return np.full(len(states), np.nan)  # some of the states do not have this quantity
    return other.balls(states).high


def _fit(evidence: Evidence, model: Model) -> Floats | None:
    """The model's values, if they are the answers. A few small states rule out most models."""
    witnesses = np.flatnonzero(evidence.witnesses)
    if len(witnesses) < ENOUGH_WITNESSES:
        return None
    for rows in (witnesses[:_FIRST_LOOK], np.arange(len(evidence.states))):
        try:
            meant = model(evidence.states[rows])
        except ExactGameError:
            return None  # a user's game need not have the swapped states
        if not (abs(evidence.answers[rows] - meant) <= evidence.blur).all():
            return None
    return meant
