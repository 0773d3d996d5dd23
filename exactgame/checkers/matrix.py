"""The checker that every answer must pass. It imports no solver and does no search.

Against a row strategy p no column pays less than min(pA), and against a column strategy q no row
earns more than max(Aq). So min(pA) ≤ the value ≤ max(Aq), and where the two meet, both strategies
are optimal.
"""

from collections.abc import Sequence
from typing import TypeAlias

from flint import fmpq, fmpq_mat, fmpz

from exactgame.errors import ExactGameError, InputError

Payoffs: TypeAlias = Sequence[Sequence[fmpq]]


class RejectedError(ExactGameError):
    """A solver's last word did not pass the check."""

    def __str__(self) -> str:
        return (
            "the checker rejected the solver's answer, so none is given;"
            " this is a bug in exactgame: please report it with the game"
        )


def guarantees(rows: Payoffs, row: Sequence[fmpq], column: Sequence[fmpq]) -> tuple[fmpq, fmpq]:
    """The least that `row` earns and the most that `column` concedes, whatever the reply.

    Raises `InputError` unless each is a probability distribution of the right length.
    """
    payoffs = fmpq_mat(rows)
    row_weights, row_total = _weights("row", row, payoffs.nrows())
    column_weights, column_total = _weights("column", column, payoffs.ncols())
    lower = min((row_weights * payoffs).entries()) / row_total
    upper = max((payoffs * column_weights.transpose()).entries()) / column_total
    return lower, upper


def _weights(player: str, strategy: Sequence[fmpq], length: int) -> tuple[fmpq_mat, fmpz]:
    """The strategy as whole numbers and their total, which spares a long gcd for each reply."""
    if len(strategy) != length:
        raise InputError(f"the {player} strategy has {len(strategy)} entries, not {length}")
    weights, total = fmpq_mat([list(strategy)]).numer_denom()
    entries = weights.entries()
    if sum(entries) != total or min(entries) < 0:
        raise InputError(f"the {player} strategy is not a probability distribution")
    return fmpq_mat(weights), total
