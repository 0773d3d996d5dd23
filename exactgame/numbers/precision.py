"""Trying again with more precision, until a question about enclosed numbers is decided."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from flint import fmpq

from exactgame.numbers.rational import bits_for

Answer = TypeVar("Answer")

DEFAULT_BITS = 72

# A little above the least radius of a ball. To see into it, a large game must leave compiled code.
NEGLIGIBLE = fmpq(1, 10**130)


class Effort(NamedTuple):
    """Carry fractions up to `max_digits` exactly, and the rest to about `bits` binary places."""

    bits: int
    max_digits: int


MOST_EFFORT = Effort(16_384, 200_000)


def efforts(least: Effort, most: Effort = MOST_EFFORT) -> Iterator[Effort]:
    """Raise the precision by up to `most.bits`, then try fractions of `most.max_digits`."""
    extra = 0
    while extra <= most.bits:
        yield Effort(least.bits + extra, least.max_digits)
        extra = 4 * extra or 64
    if least.max_digits < most.max_digits:
        yield Effort(least.bits, most.max_digits)


def first_decided(
    attempt: Callable[[Effort], Answer | None], least: Effort, most: Effort = MOST_EFFORT
) -> Answer | None:
    """Call `attempt` with rising effort until it gives an answer. None means undecided."""
    answers = (attempt(effort) for effort in efforts(least, most))
    return next((answer for answer in answers if answer is not None), None)


def bits_to_round(digits: int) -> int:
    """A precision at which `digits` decimals are nearly always settled at the first attempt."""
    return bits_for(digits) + 8
