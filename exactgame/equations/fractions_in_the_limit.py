"""Raising proven bounds to the short fractions just above them, where players mix in endless play.

At some states a strategy earns the fraction. At others, strategies only come as near to it as one
likes. `checkers.endless` has a test for each.
"""

from collections.abc import Iterator, Mapping, Sequence

from flint import fmpq

from exactgame.checkers import endless
from exactgame.checkers.endless import Guarantee
from exactgame.checkers.fixed_point import Equation, System
from exactgame.equations.best_reply import is_free
from exactgame.equations.graphs import lasting, successors, users_in
from exactgame.equations.ranks import is_proven, ranks_for
from exactgame.matrix.integer_games import as_odds
from exactgame.matrix.solver import solve_matrix
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.rational import to_fmpq, to_fraction

_BONUS = fmpq(1, 2**200)  # any positive number is sound; a smaller one proves more


def raised(seats: System, claim: Guarantee, bits: int, *, as_limit: bool) -> Guarantee:
    """A guarantee, or a limit for `claim`, that the checker has accepted; at worst `claim`."""
    near = {
        node: fraction
        for node, bound in claim.bounds.items()
        if 0 < ((fraction := _short(bound, bits)) - bound) * 2 ** (bits * 7 // 8) < 1
    }
    bounds, odds = {**claim.bounds, **near}, dict(claim.odds)
    better = Guarantee(bounds, odds)
    sides = (claim, better) if as_limit else (better, None)
    users = users_in({node: successors(seats[node].forms) for node in near})

    def holds(node: int) -> bool:
        for strategy in _strategies(seats[node], claim.odds[node], bounds, bits):
            odds[node] = strategy
            if endless.level_replies(node, seats[node], *sides) is not None:
                return True
        return False

    def give_up(node: int) -> None:
        del near[node]
        bounds[node], odds[node] = claim.bounds[node], claim.odds[node]
        unsure.update(users[node])

    unsure = set(near)
    while near:
        while unsure:
            if (node := unsure.pop()) in near and not holds(node):
                give_up(node)
        if not (stalling := near.keys() - ranks_for(seats, *sides).keys()):
            break
        for node in stalling:
            give_up(node)
    return better if near and is_proven(seats, *sides) else claim


def unattained(seats: System, limit: Guarantee) -> set[int]:
    """States where the row player is shown to have no optimal strategy.

    There, a strategy that uses any row outside the limit's loses at once. Against the limit's rows
    one reply keeps play going for ever, which earns 0, among states of one positive value.
    """
    values = {k: bound for k, bound in limit.bounds.items() if bound == -limit.bounds[~k]}
    stalls: dict[int, dict[int, set[int]]] = {node: {} for node in seats}
    for node, (forms, columns) in seats.items():
        if values.get(node, 0) <= 0:
            continue
        rows = [i for i, share in enumerate(limit.odds[node]) if share]
        for j in range(columns):
            cells = [forms[i * columns + j] for i in rows]
            ends = {end for cell in cells for end in cell.terms}
            if all(map(is_free, cells)) and all(values.get(end) == values[node] for end in ends):
                stalls[node][j] = ends
        if stalls[node] and not _only_rows_are_optimal(seats[node], rows, values):
            stalls[node] = {}
    return set(lasting(stalls))


def _only_rows_are_optimal(equation: Equation, rows: list[int], values: Mapping[int, fmpq]) -> bool:
    """An optimal strategy that used another row would raise the value by a bonus on that row."""
    for form in equation.forms:
        if not (form.terms.keys() <= values.keys() and Enclosure.of(form.constant).is_exact):
            return False
    matrix = _matrix(equation, values)
    favoured = [[e + _BONUS * int(i not in rows) for e in row] for i, row in enumerate(matrix)]
    return solve_matrix(favoured).value == solve_matrix(matrix).value


def _strategies(
    equation: Equation, odds: Sequence[int], bounds: Mapping[int, fmpq], bits: int
) -> Iterator[Sequence[int]]:
    """The short fractions near the old chances come first: they are the ones that end play."""
    if any(short := [_short(fmpq(share, sum(odds)), bits // 2) for share in odds]):
        yield as_odds(short)
    yield as_odds(solve_matrix(_matrix(equation, bounds)).row)


def _matrix(equation: Equation, bounds: Mapping[int, fmpq]) -> list[list[fmpq]]:
    entries = [endless.least_of(form, bounds) for form in equation.forms]
    return [entries[i : i + equation.columns] for i in range(0, len(entries), equation.columns)]


def _short(number: fmpq, bits: int) -> fmpq:
    """So short that few numbers are within 2^-bits of such a fraction by chance."""
    return to_fmpq(to_fraction(number).limit_denominator(1 << bits // 3))
