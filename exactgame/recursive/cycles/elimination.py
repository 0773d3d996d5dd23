"""Sparse Gaussian elimination for x = Jx + b, over floats, decimals, fractions or residues.

Most of a cycle is acyclic once a few states are cut, so the cheapest unknowns go first. If a
tangled core remains, it is solved as a dense matrix.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from exactgame.checkers.fixed_point import Form
from exactgame.errors import LimitError

Rows: TypeAlias = dict[int, dict[int, Any]]
"""For each unknown, its row of J."""

DenseSolver: TypeAlias = Callable[[list[Any]], list[Any]]

MOST_TANGLED_STATES = 5000
_FIRST_COST = 24  # of eliminating one unknown: the entries in its row, times those in its column
_MOST_COST = 40_000
_WORTH_DENSE = 100_000


class PivotError(ArithmeticError):
    """A pivot is zero, or the field has no use for it."""


class Field(NamedTuple):
    accepts: Callable[[Any], bool]  # whether to divide by this pivot
    dense: Callable[[list[dict[int, Any]]], DenseSolver] | None = None  # given the rows of J


class Elimination:
    """Uses up `rows`, and then solves for any number of vectors b."""

    def __init__(self, rows: Rows, field: Field) -> None:
        self._rows, self._field = rows, field
        self._steps: list[tuple[int, Any, list[tuple[int, Any]], dict[int, Any]]] = []
        self._users: dict[int, set[int]] = {unknown: set() for unknown in rows}
        for unknown, row in rows.items():
            for other in row:
                self._users[other].add(unknown)
        core, cost = list(rows), _FIRST_COST
        while core and not (field.dense and _is_better_dense(len(core), cost)):
            if cost > _MOST_COST and len(core) > MOST_TANGLED_STATES:
                raise LimitError(
                    f"the cycle is too tangled: over {MOST_TANGLED_STATES:,} of its states "
                    "remain when the sparse part is solved"
                )
            core, cost = self._eliminate_cheap(core, cost), cost * 3 // 2
        self._core = core
        if core and field.dense:
            places = {unknown: place for place, unknown in enumerate(core)}
            self._solve_core = field.dense(
                [{places[other]: entry for other, entry in rows[k].items()} for k in core]
            )

    def _eliminate_cheap(self, unknowns: list[int], most_cost: int) -> list[int]:
        """Put each cheap unknown's row into the rows that use it. Return the other unknowns."""
        rows, all_users, later = self._rows, self._users, []
        for unknown in unknowns:
            row, users = rows[unknown], all_users[unknown]
            if len(row) * len(users) > most_cost:
                later.append(unknown)
                continue
            pivot = self._remove_loop(unknown, row) if unknown in row else None
            uses = []
            for user in users:
                target = rows[user]
                weight = target.pop(unknown)
                uses.append((user, weight))
                for other, entry in row.items():
                    if other in target:
                        target[other] += weight * entry
                    else:
                        target[other] = weight * entry
                        all_users[other].add(user)
            for other in row:
                all_users[other].remove(unknown)
            self._steps.append((unknown, pivot, uses, row))
        return later

    def _remove_loop(self, unknown: int, row: dict[int, Any]) -> Any:
        pivot = 1 - row.pop(unknown)
        if not self._field.accepts(pivot):
            raise PivotError
        self._users[unknown].remove(unknown)
        for other in row:
            row[other] /= pivot
        return pivot

    def solve(self, constants: Mapping[int, Any]) -> dict[int, Any]:
        x = dict(constants)
        for unknown, pivot, uses, _ in self._steps:
            if pivot is not None:
                x[unknown] /= pivot
            known = x[unknown]
            for user, weight in uses:
                x[user] += weight * known
        if self._core:
            x.update(zip(self._core, self._solve_core([x[k] for k in self._core]), strict=True))
        for unknown, _, _, row in reversed(self._steps):
            for other, entry in row.items():
                x[unknown] += entry * x[other]
        return x


def rows_of(forms: Mapping[int, Form], ratio: Callable[[int, int], Any]) -> Rows:
    return {
        unknown: {other: ratio(weight, form.denominator) for other, weight in form.terms.items()}
        for unknown, form in forms.items()
    }


def _is_better_dense(size: int, cost: int) -> bool:
    """A compiled dense step is some hundreds of times quicker than a sparse one in Python."""
    is_slow = cost > _FIRST_COST and size * min(cost, size**2) > _WORTH_DENSE
    return is_slow and size <= MOST_TANGLED_STATES and min(size**2 / 400, _MOST_COST / 2) < cost


def flint_core(matrix: Callable[[int, int], Any], rows: list[dict[int, Any]]) -> DenseSolver:
    """A dense solver on one of FLINT's matrices; `matrix(m, n)` makes one of zeros."""
    left = matrix(len(rows), len(rows))
    for i, row in enumerate(rows):
        left[i, i] = 1
        for j, entry in row.items():
            left[i, j] -= entry

    def solve(constants: list[Any]) -> list[Any]:
        right = matrix(len(rows), 1)
        for i, constant in enumerate(constants):
            right[i, 0] = constant
        try:
            return list(left.solve(right).entries())
        except ZeroDivisionError:
            raise PivotError from None

    return solve
