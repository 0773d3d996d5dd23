"""Why the numbers are wrong: hypotheses, each offered only if it fits every answer tested.

Floats are enough here, since a diagnosis never changes a verdict.
"""

import numpy as np

from exactgame.judge.digits import Digits
from exactgame.judge.early_stop import early_stop
from exactgame.judge.error_bounds import ErrorBounds
from exactgame.judge.mixups import Mixup, Suspect, tested_rows
from exactgame.judge.states import Mask, RowNumbers, States
from exactgame.numbers.balls import Floats
from exactgame.numbers.tolerance import Tolerance
from exactgame.values.game_values import GameValues
from exactgame.values.mistakes import Evidence


def diagnose(
    game: GameValues, states: States, column: ErrorBounds, wrong: Mask, tolerance: Tolerance
) -> list[str]:
    with np.errstate(all="ignore"):
        evidence = _collect(states, column, wrong) if wrong.any() else None
        if evidence is None:
            return []
        # This comes first, since a small remaining error can look like single precision.
        if column.name == "value" and (found := early_stop(game, evidence)):
            return found
        digits = Digits(evidence.answers)
        found = digits.diagnose(evidence.true, tolerance)
        if found or column.name != "value":
            return found

        def fits(mixup: Mixup, rows: RowNumbers) -> bool:
            meant = mixup.answers(_floats, evidence.states[rows])
            return bool((abs(evidence.answers[rows] - meant) <= evidence.blur).all())

        suspect = Suspect(game, evidence.states, evidence.answers, evidence.witnesses, fits)
        if mixup := suspect.mixup():
            meant = mixup.answers(_floats, evidence.states)
            return [mixup.text, *digits.diagnose(meant, tolerance)]
        return game.known_mistakes(evidence) or suspect.partial_mixup()


def _floats(game: GameValues, states: States) -> Floats:
    return game.balls(states).high


def _collect(states: States, column: ErrorBounds, wrong: Mask) -> Evidence | None:
    """None if some of the numbers are beyond floats."""
    rows, worst = tested_rows(states, wrong, column.has_number), column.lower.argmax()
    if column.lower[worst] > 0 and worst not in rows:
        rows = np.append(rows, worst)
    answers, true = column.floats[rows], column.true_balls(rows)
    if not (np.isfinite(answers) & np.isfinite(true.radius)).all():
        return None
    return Evidence(states[rows], answers, true.high, wrong[rows], Digits(answers).blur())
