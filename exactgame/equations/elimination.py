"""Sparse Gaussian elimination for x = Jx + b, over floats, decimals, fractions or residues.

Most of a cycle is acyclic once a few states are cut, so the cheapest unknowns go first. If a
tangled core remains, the field solves it as a dense matrix.
"""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from exactgame.checkers.fixed_point import Form
from exactgame.errors import LimitError

SparseRows: TypeAlias = dict[int, dict[int, Any]]
"""For each unknown, its row of J."""

CoreSolver: TypeAlias = Callable[[list[Any]], list[Any]]

MOST_TANGLED_STATES = 5000

# Eliminating an unknown costs the entries in its row times those in its column. Each round takes
# the unknowns up to some cost, since taking a costly one early fills the rows of many others.
_FIRST_COST = 24  # enough for chains and trees, which then never load a dense solver
_MOST_COST = 40_000  # 200 rows of 200 entries: sparse steps have stopped paying
_DENSE_SPEEDUP = 400  # measured: a compiled dense step, for each entry, against one in Python
_WORTH_DENSE = 100_000  # less work than this is done before a dense solver is even loaded
_COST_OF_A_CORE = 100  # what remains after this round is tangled, and stays so


class PivotError(ArithmeticError):
    """A pivot is zero, or the field has no use for it."""


class Field(NamedTuple):
    """A kind of number. Its solver for a core is made from the core's rows of J."""

    accepts: Callable[[Any], bool]  # whether to divide by this pivot
    dense: Callable[[list[dict[int, Any]]], CoreSolver] | None = None
    largest_core: float = math.inf  # a larger tangled core is a `PivotError`


class Elimination:
    """Uses up `rows`, and then solves for any number of vectors b."""

    def __init__(self, rows: SparseRows, field: Field) -> None:
        self._rows, self._field = rows, field
        self._steps: list[tuple[int, Any, list[tuple[int, Any]], dict[int, Any]]] = []
        self._users: dict[int, set[int]] = {unknown: set() for unknown in rows}
        for unknown, row in rows.items():
            for other in row:
                self._users[other].add(unknown)
        self._core = list(rows)
        self._solve_core = self._shrink_core()

    def _shrink_core(self) -> CoreSolver | None:
        """Eliminate ever costlier unknowns, until none is left or the field takes the rest."""
        (_, dense, largest_core), cost = self._field, _FIRST_COST
        while self._core:
            size = len(self._core)
            if cost > _COST_OF_A_CORE and size > largest_core:
                raise PivotError
            if dense and _is_better_dense(size, cost):
                return dense(self._core_rows())
            if cost > _MOST_COST and size > MOST_TANGLED_STATES:
                raise LimitError(
                    f"the cycle is too tangled: over {MOST_TANGLED_STATES:,} of its states "
                    "remain when the sparse part is solved"
                )
            self._core, cost = self._eliminate_cheap(self._core, cost), cost * 3 // 2
        return None

    def _core_rows(self) -> list[dict[int, Any]]:
        places = {unknown: place for place, unknown in enumerate(self._core)}
        return [{places[j]: entry for j, entry in self._rows[k].items()} for k in self._core]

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
        if self._solve_core:
            x.update(zip(self._core, self._solve_core([x[k] for k in self._core]), strict=True))
        for unknown, _, _, row in reversed(self._steps):
            for other, entry in row.items():
                x[unknown] += entry * x[other]
        return x


def rows_of(forms: Mapping[int, Form], ratio: Callable[[int, int], Any]) -> SparseRows:
    return {
        unknown: {other: ratio(weight, form.denominator) for other, weight in form.terms.items()}
        for unknown, form in forms.items()
    }


def _is_better_dense(size: int, cost: int) -> bool:
    """For so many unknowns, of which none costs less than `cost` to eliminate."""
    is_slow = cost > _FIRST_COST and size * min(cost, size**2) > _WORTH_DENSE
    dense_cost = min(size**2 / _DENSE_SPEEDUP, _MOST_COST / 2)  # capped, so the last round is dense
    return is_slow and size <= MOST_TANGLED_STATES and dense_cost < cost


def flint_core(matrix: Callable[[int, int], Any], rows: list[dict[int, Any]]) -> CoreSolver:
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
