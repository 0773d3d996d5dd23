"""Any game tree, exactly: ever more careful attempts, until the checker accepts one."""

from collections.abc import Iterator
from contextlib import suppress

from flint import fmpq

from exactgame.checkers.matrix import RejectedError
from exactgame.checkers.tree import Decision, best_responses
from exactgame.errors import InputError
from exactgame.formats.trees.solution import TreeSolution, TreeStrategy
from exactgame.formats.trees.tree import GameTree
from exactgame.lp.optimum import vertices
from exactgame.numbers.rational import to_fraction
from exactgame.progress import Progress, silent
from exactgame.trees.induction import settle_ends
from exactgame.trees.sequence_form import sequence_form

_SAMPLE = 1000
_TYPICAL_BITS, _OUTLIER_BITS = 4, 10


def solve_tree(tree: GameTree, progress: Progress = silent) -> TreeSolution:
    """The value and optimal strategies of a tree whose first player maximises."""
    for strategies in _candidates(tree, progress):
        with suppress(InputError):  # a wrong guess can give negative chances
            lower, upper = best_responses(tree.nodes, strategies)
            if lower.payoff == upper.payoff:
                both = _strategy(tree, strategies, 0), _strategy(tree, strategies, 1)
                return TreeSolution(to_fraction(lower.payoff), both, tree)
    raise RejectedError


def _strategy(tree: GameTree, strategies: dict[Decision, list[fmpq]], player: int) -> TreeStrategy:
    sets = sorted(tree.sets(player), key=lambda decision: decision.key)
    return {decision.key: tuple(map(to_fraction, strategies[decision])) for decision in sets}


def _candidates(tree: GameTree, progress: Progress) -> Iterator[dict[Decision, list[fmpq]]]:
    nodes, settled = settle_ends(tree.nodes)
    payoffs = [node for node in nodes if isinstance(node, fmpq)]
    least, most = min(payoffs), max(payoffs)
    low, high = _typical_range(payoffs) or (least, most)
    size = high - low
    unit = fmpq(2) ** (_TYPICAL_BITS - size.p.bit_length() + size.q.bit_length())
    form = tame = sequence_form(nodes, lambda payoff: (payoff - least) * unit)
    # A few huge payoffs would drown the rest in floats, and how huge they are seldom matters.
    floor, ceiling = max(least, low - size * 2**_OUTLIER_BITS), high + size * 2**_OUTLIER_BITS
    if least < floor or most > ceiling:
        tame = sequence_form(
            nodes, lambda payoff: (min(max(payoff, floor), ceiling) - floor) * unit
        )
    for vertex in vertices(form.program, tame.program, progress):
        yield dict([*settled.items(), *form.strategies(vertex.primal(), vertex.dual()).items()])


def _typical_range(payoffs: list[fmpq]) -> tuple[fmpq, fmpq] | None:
    """Where nine payoffs in ten lie, unless those are all the same."""
    sample = sorted(payoffs[:: len(payoffs) // _SAMPLE + 1])
    low, high = sample[len(sample) // 20], sample[-1 - len(sample) // 20]
    return (low, high) if low < high else None
