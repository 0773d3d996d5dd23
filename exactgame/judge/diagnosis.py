"""Why the answers are wrong: hypotheses, each offered only if it fits every answer tested.

Floats are enough here, since a diagnosis never changes a verdict.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import numpy as np
from numpy.typing import NDArray

from exactgame.commands.open_game import open_game
from exactgame.errors import ExactGameError
from exactgame.guess_it.definition import closed_value, stage_matrix
from exactgame.judge.digits import Digits
from exactgame.judge.judge import CODES, Judge
from exactgame.judge.records import Reason
from exactgame.judge.states import States, each_state, smallest
from exactgame.limits import SUBJECTS
from exactgame.numbers.balls import Floats
from exactgame.recursive.values import GameValues

Model = Callable[[States], Floats]

_TESTED = 1000  # of each: the smallest states, the smallest wrong ones, and a spread of all
_FIRST_LOOK = 5
_ENOUGH_WITNESSES = 2  # one wrong answer can fit by chance


@dataclass(frozen=True)
class _Evidence:
    states: States
    answers: Floats
    true: Floats
    wrong: NDArray[np.bool_]
    digits: Digits
    blur: float

    @property
    def witnesses(self) -> NDArray[np.bool_]:
        """The wrong answers that neither printing nor float arithmetic accounts for."""
        return self.wrong & (abs(self.answers - self.true) > 4 * self.blur)


def diagnose(judge: Judge, *, cards_of: str | None) -> list[str]:
    """`cards_of` is what is asked of the card game, or None for a user's game."""
    wrong = judge.codes == CODES[Reason.WRONG]
    if not wrong.any():
        return []
    index = int(wrong.any(axis=1).argmax())
    tolerance = float(min(judge.tolerance, Fraction(10**300)))
    with np.errstate(all="ignore"):
        evidence = _collect(judge, index)
        if evidence is None:
            return []
        found = evidence.digits.diagnose(evidence.true, tolerance)
        if index > 0:
            column = judge.screens[index].name
            meaning = "the second number, 1 - f," if column == "complement" else "the fraction"
            return [f"No value is wrong, but {meaning} is.", *found]
        if found:
            return found
        for text, model in _models(judge.truth, cards_of):
            if (meant := _fit(evidence, model)) is not None:
                return [text, *evidence.digits.diagnose(meant, tolerance)]
        return _card_game_mistakes(evidence) if cards_of == "value" else []


def _collect(judge: Judge, index: int) -> _Evidence | None:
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
    digits = Digits(answers)
    true = 1 - true if screen.name == "complement" else true
    return _Evidence(judge.states[rows], answers, true, wrong[rows], digits, digits.blur())


def _models(truth: GameValues, cards_of: str | None) -> Iterator[tuple[str, Model]]:
    """Other functions of the state that a solver may have computed instead."""

    def true(states: States) -> Floats:
        return truth.balls(states).high

    def swapped(states: States) -> Floats:
        return true(np.ascontiguousarray(states[:, ::-1]))

    name = "f" if cards_of in (None, "value") else cards_of
    usual = f"{name}({', '.join(truth.coordinates)})"
    backwards = f"{name}({', '.join(reversed(truth.coordinates))})"
    opponent = "The opponent's probability" if name == "f" else "The other move's probability"
    yield f"{opponent}: the answers are 1 - {usual}.", lambda states: 1 - true(states)
    if usual != backwards:
        yield f"Swapped arguments: the answers are {backwards}, not {usual}.", swapped
        both = f"Swapped arguments and {opponent.lower()}: the answers are 1 - {backwards}."
        yield both, lambda states: 1 - swapped(states)
    for other in SUBJECTS if cards_of else ():
        if other != cards_of:
            text = (
                f"These answers are the {other} table, not the {cards_of} table: use --of {other}."
            )
            yield text, partial(_card_table, other)


def _card_table(of: str, states: States) -> Floats:
    if not states.all() and of != "value":
        return np.full(len(states), np.nan)  # nobody bluffs or calls at an edge
    return open_game(None, of=of).balls(states).high


def _fit(evidence: _Evidence, model: Model) -> Floats | None:
    """The model's values, if they are the answers. A few small states rule out most models."""
    witnesses = np.flatnonzero(evidence.witnesses)
    if len(witnesses) < _ENOUGH_WITNESSES:
        return None
    for rows in (witnesses[:_FIRST_LOOK], np.arange(len(evidence.states))):
        try:
            meant = model(evidence.states[rows])
        except ExactGameError:
            return None  # a user's game need not have the swapped states
        if not (abs(evidence.answers[rows] - meant) <= evidence.blur).all():
            return None
    return meant


def _card_game_mistakes(evidence: _Evidence) -> list[str]:
    """Mistakes that spread: test each answer against the solver's own A and B."""
    x, y = evidence.states.T
    answer_at = dict(zip(each_state(evidence.states), evidence.answers.tolist(), strict=True))
    A, B = (
        np.array([answer_at.get(state, np.nan) for state in each_state(np.column_stack(pair))])
        for pair in ((y - 1, x), (y, x - 1))
    )
    inner, witnesses = (x > 0) & (y > 0), evidence.witnesses

    def follows(step: Floats, rows: NDArray[np.bool_]) -> bool:
        return bool((abs(evidence.answers - step)[rows] <= 3 * evidence.blur).all())

    (called, doubted), (_, bluffed) = stage_matrix(A, B, y)
    if not (witnesses & ~inner).any():
        tested = inner & ~np.isnan(A)
        # The opponent replies best, or never calls; the mover may also guess at once.
        variants = (called, doubted, np.maximum(called, 1 / (y + 1)))
        if (tested & witnesses).sum() >= _ENOUGH_WITNESSES and any(
            follows(variant, tested) for variant in variants
        ):
            return [
                "No bluffing: the answers are those of a mover who always asks honestly. "
                "Naming one's own card is the stage game's second row."
            ]
        return []
    spread = inner & witnesses
    tested = spread & ~np.isnan(A + B)
    # With wrong edges a saddle point may arise, which a solver may or may not look for.
    mixed: Floats = closed_value(A, B, y)
    steps = (mixed, np.where(np.greater_equal(bluffed, doubted), bluffed, mixed))
    if tested.any() == spread.any() and any(follows(step, tested) for step in steps):
        return [_wrong_edges(evidence.states[witnesses & ~inner], spreads=bool(spread.any()))]
    return []


def _wrong_edges(states: States, *, spreads: bool) -> str:
    x, y = states.T
    rules = {
        "f(x, 0) is 1": ((x > 0) & (y == 0)).any(),
        "f(0, y) is 1/(y+1)": (y > 0).any(),
    }
    broken = " and ".join(rule for rule, is_broken in rules.items() if is_broken)
    rest = " The other wrong answers follow from the wrong edge." if spreads else ""
    return f"A wrong edge case: {broken or 'f(0, 0) is 1'}.{rest}"
