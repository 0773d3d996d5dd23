"""The decimals in a contest's answer files: enough for an absolute or a relative tolerance."""

from collections.abc import Callable, Collection
from contextlib import suppress

from flint import fmpq

from exactgame.errors import UndecidedError
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import NEGLIGIBLE, bits_to_round
from exactgame.numbers.quantity import Quantity
from exactgame.states import State
from exactgame.values.game_values import GameValues

DIGITS = 20

_TINY = fmpq(1, 10**5)  # below this, 20 decimals hold fewer than a double's 16 significant digits


def decimal_answers(
    values: GameValues, states: Collection[State], width: int, *, is_costly: bool = False
) -> tuple[dict[State, list[str]], tuple[str, ...]]:
    """f at each state, then 1 - f if `width` is 2; and a note if some may be too short.

    Where more precision `is_costly`, the leading digits of a negligible number are not sought.
    """

    def spelled(
        among: Collection[State], spell: Callable[[Enclosure], str]
    ) -> dict[State, list[str]]:
        return values.decide(
            among, lambda _, f: [spell(n) for n in (f, 1 - f)[:width]], bits_to_round(DIGITS)
        )

    found = spelled(states, _significant_or_blank if is_costly else _significant)
    answers = {state: numbers for state, numbers in found.items() if all(numbers)}
    # Bounds alone never prove that a number is 0, and then its first digit is never found.
    unresolved = [state for state in states if state not in answers]
    if not unresolved:
        return answers, ()
    answers |= spelled(unresolved, _significant_if_known)
    for state in unresolved:
        if state not in answers:
            raise UndecidedError(
                f"cannot decide how the value at {values.format_state(state)} rounds; "
                f"leave that {values.unit} out"
            )
    others = f" and {len(unresolved) - 1:,} more" * (len(unresolved) > 1)
    note = (
        f"At {values.format_state(unresolved[0])}{others}, a number is 0 or tiny, and no precision "
        f"tried settles its leading digits. It is rounded to {DIGITS} decimals: judge it by an "
        "absolute tolerance."
    )
    return answers, (note,)


def _significant(number: Enclosure) -> str:
    """`DIGITS` decimals; for a tiny number, that many after the zeros that it starts with."""
    size = abs(number).upper
    zeros = len(str((1 / size).ceil() - 1)) - 1 if 0 < size < _TINY else 0
    return Quantity.of(number, zeros + DIGITS).decimal


def _significant_or_blank(number: Enclosure) -> str:
    if abs(number).upper < NEGLIGIBLE:
        with suppress(UndecidedError):
            return _significant(number)
        return ""
    return _significant(number)


def _significant_if_known(number: Enclosure) -> str:
    with suppress(UndecidedError):
        return _significant(number)
    return Quantity.of(number, DIGITS).decimal
