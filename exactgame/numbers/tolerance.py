"""When an answer is close enough to the true number: within a tolerance, or equal as residues."""

from dataclasses import dataclass
from fractions import Fraction
from typing import SupportsIndex, TypeAlias

from exactgame.errors import InputError, placed
from exactgame.limits import DEFAULT_TOLERANCE
from exactgame.numbers.choice import maximum, minimum
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.residue import require_prime
from exactgame.numbers.text import NumberLike, format_short, read_tolerance


@dataclass(frozen=True)
class Tolerance:
    """An error passes if it is at most `absolute`, or `relative` times the true number's size."""

    absolute: Fraction
    relative: Fraction = Fraction(0)

    prime = None

    def allowance(self, true: Enclosure) -> Enclosure:
        """The largest error that passes."""
        return Enclosure.of(maximum(self.absolute, self.relative * abs(true)))

    def accepts(self, claimed: Fraction, true: Enclosure) -> bool:
        """Raises `UndecidedError` if the bounds on `true` allow both answers."""
        # `true` occurs once in each end, so that its bounds are not widened.
        ends = [true + sign * self.absolute for sign in (-1, 1)]
        ends += [true * (1 + sign * self.relative) for sign in (-1, 1)]
        return bool(minimum(ends) <= claimed and maximum(ends) >= claimed)

    @property
    def settings(self) -> dict[str, str]:
        """The options that ask for this, by name."""
        relative = {"relative": format_short(self.relative)} if self.relative else {}
        return {"tolerance": format_short(self.absolute), **relative}

    def __str__(self) -> str:
        absolute, relative = (
            format_short(self.absolute),
            f"a relative {format_short(self.relative)}",
        )
        if not self.relative:
            return f"within {absolute}"
        return f"within {absolute} or {relative}" if self.absolute else f"within {relative}"


@dataclass(frozen=True)
class Congruence:
    """Only the true number's residue passes, as a contest judge wants it: from 0 to `prime` - 1."""

    prime: int

    absolute = relative = Fraction(0)

    @property
    def settings(self) -> dict[str, str]:
        return {"mod": str(self.prime)}

    def __str__(self) -> str:
        return f"equal modulo {self.prime}"


Closeness: TypeAlias = Tolerance | Congruence


def read_closeness(
    tolerance: NumberLike, relative: NumberLike | None, mod: SupportsIndex | None
) -> Closeness:
    """From `--tolerance`, `--relative` and `--mod`."""
    absolute = read_tolerance(tolerance)
    with placed("--relative"):
        share = read_tolerance(0 if relative is None else relative)
    if mod is None:
        return Tolerance(absolute, share)
    if share or absolute not in (0, read_tolerance(DEFAULT_TOLERANCE)):
        raise InputError("with --mod an answer is equal or not; drop --tolerance and --relative")
    return Congruence(require_prime(mod))
