"""The float solver against the true values: its worst errors, and where it first fails."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from flint import fmpq
from numpy.typing import NDArray

from exactgame.guess_it.routes.diagonals import Diagonal
from exactgame.guess_it.routes.exact_values import fitting_fractions
from exactgame.limits import DEFAULT_MAX_DIGITS
from exactgame.numbers.balls import Balls, Floats
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.text import format_bound, format_short
from exactgame.states import State, format_state
from exactgame.values.game_values import GameValues
from exactgame.values.verify_report import FailedState, FloatError, mismatch, smallest_failure

_TINY_TOTAL = 2


@dataclass
class _Largest:
    bound: float = -1.0
    state: State = (0, 0)

    def add(self, diagonal: Diagonal, bounds: Floats) -> None:
        index = int(bounds.argmax())
        if bounds[index] > self.bound:
            self.bound, self.state = float(bounds[index]), diagonal.state(index)

    @property
    def fraction(self) -> Fraction | None:
        return Fraction(self.bound) if math.isfinite(self.bound) else None


class FloatErrors:
    """Fed every diagonal in turn, smallest first."""

    def __init__(self, precision: str, tolerance: Fraction) -> None:
        self._precision, self._tolerance = precision, tolerance
        # A lower bound on the tolerance and an upper bound on an error can prove a pass.
        capped = Enclosure.of(min(tolerance, Fraction(1)))
        self._surely_passes = Balls.of_enclosures([capped]).size_bounds()[0][0]
        self._surely_fails = Balls.of_enclosures([Enclosure.of(tolerance)]).size_bounds()[1][0]
        self._absolute, self._ulps = _Largest(), _Largest()
        self._suspects: dict[State, np.floating[Any]] = {}
        self._has_sure_failure = False

    def add(self, diagonal: Diagonal, floats: NDArray[np.floating[Any]]) -> None:
        least, most = (diagonal.values - Balls.of_floats(floats)).size_bounds()
        if diagonal.total <= _TINY_TOTAL:
            # Up to (1, 1) the floats are exact, so their error is 0 and not a ball's radius.
            most[self._is_exact(diagonal, floats)] = 0.0
        self._absolute.add(diagonal, most)
        # An ulp is a power of two, so dividing by it rounds nothing.
        ulps = most / np.spacing(abs(floats)).astype(np.float64)
        self._ulps.add(diagonal, np.where(np.isnan(ulps), np.inf, ulps))
        if not self._has_sure_failure:  # only the smallest failing state is reported
            for index in np.flatnonzero(most > self._surely_passes):
                self._suspects[diagonal.state(index)] = floats[index]
            self._has_sure_failure = bool(
                ((least > self._surely_fails) | ~np.isfinite(floats)).any()
            )

    @staticmethod
    def _is_exact(diagonal: Diagonal, floats: NDArray[np.floating[Any]]) -> NDArray[np.bool_]:
        exact = fitting_fractions((_TINY_TOTAL, _TINY_TOTAL), DEFAULT_MAX_DIGITS)
        return np.array(
            [
                np.isfinite(computed)
                and fmpq(*computed.as_integer_ratio()) == exact.get(diagonal.state(index))
                for index, computed in enumerate(floats)
            ]
        )

    def worst(self) -> FloatError:
        return FloatError(
            self._precision,
            self._tolerance,
            self._absolute.fraction,
            self._absolute.state,
            self._ulps.fraction,
            self._ulps.state,
        )

    def first_failure(self, values: GameValues) -> FailedState | None:
        return smallest_failure(values, self._suspects, self._judge)

    def _judge(self, state: State, value: Enclosure) -> FailedState | None:
        computed = self._suspects[state]
        if not np.isfinite(computed):
            return FailedState(state, f"the {self._precision} solver gives {computed}")
        stored = Fraction(*computed.as_integer_ratio())
        if abs(value - stored) <= self._tolerance:
            return None
        reason = f"the error is over the tolerance of {format_short(self._tolerance)}"
        return mismatch(state, reason, {"true value": value, self._precision: stored})


def format_ulps(ulps: Fraction) -> str:
    return format_bound(ulps) if ulps <= 99 else str(math.ceil(ulps))


def summary(error: FloatError) -> str:
    if error.absolute is None or error.ulps is None:
        return f"{error.precision}: no bound on the error at {format_state(error.absolute_state)}"
    return (
        f"{error.precision}: error <= {format_bound(error.absolute)} at "
        f"{format_state(error.absolute_state)}, {format_ulps(error.ulps)} ulps at "
        f"{format_state(error.ulps_state)}; tolerance {format_short(error.tolerance)}"
    )
