"""A game tree as a linear programme no larger than the tree: its sequence form.

A sequence is a player's moves so far, named by the last one. x[s] is the chance that the first
player plays all of sequence s, and A[s, t] adds up chance · payoff over the leaves that the
sequences s and t lead to. With q[J] for what the second player's set J is worth, the programme is:

    maximise q[start], where
    q[the set where t ends] ≤ Σ q[the sets that come next after t] + Σ x[s] · A[s, t]   for each t
    Σ x[the sequences that end in set I] ≤ x[the sequence before I]                    for each I
    x[start] ≤ 1,  x ≥ 0,  q ≥ 0

The prices of the first rows are the second player's chances of playing each t. The textbook has
equations for x, and q of any sign. Here all payoffs are raised to 0 or more, so that the first
player gains nothing by a lower x, and the inequalities have the same optimum.
"""

from collections.abc import Callable
from typing import NamedTuple

from flint import fmpq

from exactgame.formats.trees.tree import InformationSet, Node
from exactgame.lp.program import LinearProgram, Sparse

_ZERO, _ONE = fmpq(0), fmpq(1)


class SequenceForm(NamedTuple):
    program: LinearProgram
    sequences: dict[InformationSet, range]  # for each set, the sequences that end there

    def strategies(self, primal: Sparse, dual: Sparse) -> dict[InformationSet, list[fmpq]]:
        """The chances at each set. One that is never reached gets its first action."""
        strategies = {}
        for decision, sequences in self.sequences.items():
            played = dual if decision.player else primal
            weights = [played.get(sequence, _ZERO) for sequence in sequences]
            total = sum(weights, _ZERO)
            strategies[decision] = [w / total for w in weights] if total else [_ONE, *weights[1:]]
        return strategies


def sequence_form(nodes: list[Node], raised: Callable[[fmpq], fmpq]) -> SequenceForm:
    """`raised` turns each payoff into one that is 0 or more."""
    sequences: dict[InformationSet, range] = {}
    before: dict[InformationSet, int] = {}
    counts = [1, 1]  # sequence 0 is the empty one
    rows: list[Sparse] = [{}]
    waiting = [(_ONE, 0, 0)]  # for each node to come: its chance, and both players' sequences
    for node in nodes:
        chance, s, t = waiting.pop()
        if isinstance(node, fmpq):
            if chance and (payoff := raised(node)):
                rows[t][s] = rows[t].get(s, _ZERO) - chance * payoff
        elif isinstance(node, tuple):
            waiting += [(chance * factor, s, t) for factor in reversed(node)]
        else:
            if node not in sequences:
                first = counts[node.player]
                counts[node.player] += len(node.actions)
                sequences[node] = range(first, counts[node.player])
                before[node] = t if node.player else s
                rows += [{} for _ in range(counts[1] - len(rows))]
            if node.player:
                waiting += [(chance, s, k) for k in reversed(sequences[node])]
            else:
                waiting += [(chance, k, t) for k in reversed(sequences[node])]
    return SequenceForm(_program(rows, counts[0], sequences, before), sequences)


def _program(
    rows: list[Sparse],
    start: int,
    sequences: dict[InformationSet, range],
    before: dict[InformationSet, int],
) -> LinearProgram:
    """Complete the rows of −A. The columns of x come first, and q[start] is column `start`."""
    rows[0][start], q = _ONE, start
    for decision, ending in sequences.items():
        if decision.player:
            q += 1
            rows[before[decision]][q] = -_ONE
            for t in ending:
                rows[t][q] = _ONE
        else:
            rows.append({before[decision]: -_ONE, **dict.fromkeys(ending, _ONE)})
    rows.append({0: _ONE})
    return LinearProgram(rows, q + 1, limits={len(rows) - 1: _ONE}, objective={start: _ONE})
