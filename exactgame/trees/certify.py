"""What strategies guarantee on a tree, and where they lose. No solver is imported."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from flint import fmpq

from exactgame.checkers.strategies import Certificate, check_strategies
from exactgame.checkers.tree import START, Move, Response, Strategies, best_responses
from exactgame.formats.trees.solution import TreeSolution, TreeSolutionLike, read_claim
from exactgame.formats.trees.tree import GameTree
from exactgame.numbers.rational import to_fmpq, to_fraction
from exactgame.numbers.text import format_bound

MOST_GAINS = 5


class Gain(NamedTuple):
    """What a player would gain at one information set by playing a best response instead."""

    player: int  # 1 or 2
    set: int | str  # its key
    name: str
    action: str  # the best one there
    gain: Fraction

    def __repr__(self) -> str:
        return f"{self.name}: {format_bound(self.gain)}, by {self.action}"


@dataclass(frozen=True, repr=False)
class TreeCertificate(Certificate):
    gains: tuple[Gain, ...] = ()  # the largest few; those of all sets add up to the gap


def certify_tree(
    tree: GameTree,
    solution: TreeSolutionLike,
    tolerance: Fraction,
    solve: Callable[[], TreeSolution],
) -> TreeCertificate:
    """`solve` is called only for the strategy of a player whom the solution leaves out."""
    claim = read_claim(solution, tree)
    gains: list[tuple[fmpq, Gain]] = []

    def bounds(distributions: list[list[fmpq]]) -> tuple[fmpq, fmpq]:
        strategies: Strategies = {
            **(_optimal(solve(), 2 - claim.player) if claim.player else {}),
            **dict(zip(claim.strategies, distributions, strict=True)),
        }
        lower, upper = best_responses(tree.nodes, strategies)
        if lower.payoff != upper.payoff:
            gains.extend([*_gains(tree, strategies, 0, upper), *_gains(tree, strategies, 1, lower)])
        return lower.payoff, upper.payoff

    if claim.problems:
        judged = Certificate(None, None, tolerance, claim.value is not None, (), (*claim.problems,))
    else:
        claims = [(s.full_name, chances, len(s.actions)) for s, chances in claim.strategies.items()]
        judged = check_strategies(claims, bounds, claim.value, tolerance, claim.player)
    gains.sort(key=lambda pair: -pair[0])
    return TreeCertificate(
        **vars(replace(judged, notes=tree.notes, reading=tree.reading, player=claim.player)),
        gains=tuple(gain for _, gain in gains[:MOST_GAINS]),
    )


def _optimal(solution: TreeSolution, player: int) -> Strategies:
    strategy = solution.strategies[player]
    return {found: list(map(to_fmpq, strategy[found.key])) for found in solution.tree.sets(player)}


def _gains(
    tree: GameTree, strategies: Strategies, player: int, response: Response
) -> Iterator[tuple[fmpq, Gain]]:
    """How much less than the best action each set's chances earn, with best play afterwards.

    Each loss is weighted by the chance that the player's own strategy leads to the set. The sum
    telescopes to all that the best response gains.
    """
    played: dict[Move, fmpq] = {START: fmpq(1)}
    for decision in tree.sets(player):
        if not (reach := played.get(response.last_move[decision])):
            continue
        chances, worth = strategies[decision], response.worth[decision]
        played.update(((decision, k), reach * chance) for k, chance in enumerate(chances))
        best = min(worth) if player else max(worth)
        if gain := reach * sum(p * abs(best - w) for p, w in zip(chances, worth, strict=True)):
            action = decision.action_name(worth.index(best))
            yield (
                gain,
                Gain(player + 1, decision.key, decision.full_name, action, to_fraction(gain)),
            )
