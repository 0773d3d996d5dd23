"""Trying again with more precision, until a question about enclosed numbers is decided."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from exactgame.numbers.rational import bits_for

Answer = TypeVar("Answer")

DEFAULT_BITS = 72
_PRECISION_CAP = 20_000  # bits beyond the first attempt
_LAST_RESORT_DIGITS = 200_000


class Effort(NamedTuple):
    """Carry fractions up to `max_digits` exactly, and the rest to about `bits` binary places."""

    bits: int
    max_digits: int


def efforts(least: Effort) -> Iterator[Effort]:
    """Raise the precision up to a cap, then try exact arithmetic."""
    extra = 0
    while extra <= _PRECISION_CAP:
        yield Effort(least.bits + extra, least.max_digits)
        extra = 4 * extra or 64
    if least.max_digits < _LAST_RESORT_DIGITS:
        yield Effort(least.bits, _LAST_RESORT_DIGITS)


def first_decided(attempt: Callable[[Effort], Answer | None], least: Effort) -> Answer | None:
    """Call `attempt` with rising effort until it gives an answer. None means undecided."""
    answers = (attempt(effort) for effort in efforts(least))
    return next((answer for answer in answers if answer is not None), None)


def bits_to_round(digits: int) -> int:
    """A precision at which `digits` decimals are nearly always settled at the first attempt."""
    return bits_for(digits) + 8
