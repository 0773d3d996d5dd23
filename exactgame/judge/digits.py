"""Diagnoses from the answers' digits: rounded too early, or computed as float32.

Floats are enough here, since a diagnosis never changes a verdict.
"""

from decimal import Decimal
from fractions import Fraction

import numpy as np

from exactgame.numbers.balls import Floats
from exactgame.numbers.tolerance import Tolerance

_DOUBLE_NOISE = 1e-14  # what binary64 solvers lose, with room to spare
_SINGLE_NOISE = 4e-6  # likewise for binary32
_SINGLE_GAP = 2.0**-24  # the gap between binary32 numbers just below 1
_MOST_DIGITS = 15  # the answers are floats here, which hold no more
_COINCIDENCE = 1e-4  # a pattern less likely than this to arise by chance counts as real
_HUGE = Fraction(10**300)


class Digits:
    """How finely a solver's answers were printed."""

    def __init__(self, answers: Floats) -> None:
        self._answers = answers
        spellings = [Decimal(repr(answer)).as_tuple() for answer in answers.tolist()]
        figures = ["".join(map(str, spelling.digits)) for spelling in spellings]
        significant = np.array([len(text.rstrip("0")) for text in figures])
        leading = np.array([len(s.digits) + int(s.exponent) for s in spellings])
        decimals = np.where(answers == 0, 0, significant - leading)
        self._last_place: Floats = 10.0**-decimals
        most_decimals, most_significant = int(decimals.max()), int(significant.max())
        # Each way of printing that would give these answers, with the unit of its last place.
        self._formats: dict[str, Floats] = {}
        if 2 <= most_decimals <= _MOST_DIGITS:
            units = np.full(len(answers), 10.0**-most_decimals)
            self._formats[f"{most_decimals} decimals"] = units
        if 2 <= most_significant <= _MOST_DIGITS:
            units = 10.0 ** (leading - most_significant)
            self._formats[f"{most_significant} significant digits"] = units
        self._scale = np.maximum(abs(answers), 1.0)

    def blur(self) -> float:
        """How far printing and float arithmetic may have moved an answer from what was meant."""
        units = [unit for unit in self._formats.values() if unit.min() < 1e-3]
        noise = _SINGLE_NOISE if self._are_single() else 100 * _DOUBLE_NOISE
        return noise * float(self._scale.max()) + min((float(u.max()) for u in units), default=0)

    def diagnose(self, meant: Floats, tolerance: Tolerance) -> list[str]:
        """Say why the answers miss what was `meant`, if their digits explain all of it."""
        absolute, relative = (
            float(min(t, _HUGE)) for t in (tolerance.absolute, tolerance.relative)
        )
        errors, allowed = abs(self._answers - meant), np.maximum(absolute, relative * abs(meant))
        failing = errors > allowed
        if not failing.any():
            return []
        formats = {
            name: unit
            for name, unit in self._formats.items()
            # Keep a format only if right answers, so rounded, would mostly fail here too.
            if np.mean((abs(np.round(meant / unit) * unit - meant) > allowed)[failing]) >= 0.5
        }
        shortfall = abs(meant) - abs(self._answers)
        noise = _DOUBLE_NOISE * self._scale
        for name, unit in formats.items():
            if (errors <= unit / 2 + noise).all():
                return [f"Too few digits: the answers are right but rounded to {name}. Print more."]
            if ((errors <= unit + noise) & (shortfall >= -noise)).all():
                return [f"Too few digits: the answers are right but cut to {name}. Print more."]
        noise = _SINGLE_NOISE * self._scale
        if self._are_single() and (errors <= noise).all():
            return [
                "Single precision: the answers are 32-bit floats, good to 7 digits. Use double."
            ]
        for name, unit in formats.items():
            if (errors <= unit / 2 + np.minimum(noise, 4 * unit)).all():
                return [
                    f"Too few digits: {name} cannot meet the tolerance. Print more, and check "
                    "again: some answers are a little further off than rounding explains."
                ]
        for name, unit in formats.items():
            if unit.max() > _SINGLE_GAP and (errors <= unit / 2 + noise).all():
                return [
                    f"Too few digits, and perhaps single precision: {name} cannot meet the "
                    "tolerance, and the errors are as large as 32-bit floats make. Print more, "
                    "and use double."
                ]
        return []

    def _are_single(self) -> bool:
        """Whether each answer is a float32 to its last digit, and that can hardly be chance."""
        nearest = self._answers.astype(np.float32)
        slack = self._last_place / 2 + 2 * np.spacing(abs(self._answers))
        chances = np.minimum(2 * slack / np.spacing(abs(nearest)), 1.0)
        return bool((abs(self._answers - nearest) <= slack).all() and chances.prod() < _COINCIDENCE)
