"""Backward induction: the ends of a tree in which nothing is hidden need no linear programme."""

from collections import Counter

from flint import fmpq

from exactgame.formats.trees.tree import InformationSet, Node

_ZERO, _ONE = fmpq(0), fmpq(1)


def settle_ends(nodes: list[Node]) -> tuple[list[Node], dict[InformationSet, list[fmpq]]]:
    """A smaller tree of the same value, and the best play at the sets that it has lost.

    A node with only leaves below it becomes a leaf, unless its player cannot tell it from another.
    """
    sizes = Counter(node for node in nodes if isinstance(node, InformationSet))
    kept: list[Node] = []  # backwards, so that a node's leaves are the last entries when it comes
    settled: dict[InformationSet, list[fmpq]] = {}
    for node in reversed(nodes):
        if isinstance(node, tuple) and (leaves := _take_leaves(kept, len(node))):
            kept.append(sum((p * leaf for p, leaf in zip(node, leaves, strict=True)), _ZERO))
        elif not isinstance(node, InformationSet):
            kept.append(node)
        elif len(node.actions) == 1:  # a forced move changes nothing
            settled[node] = [_ONE]
        elif sizes[node] == 1 and (leaves := _take_leaves(kept, len(node.actions))):
            best = leaves.index(min(leaves) if node.player else max(leaves))
            settled[node] = [_ONE if k == best else _ZERO for k in range(len(leaves))]
            kept.append(leaves[best])
        else:
            kept.append(node)
    return kept[::-1], settled


def _take_leaves(kept: list[Node], count: int) -> list[fmpq] | None:
    """Remove and return the last `count` entries, last first, if they are all leaves."""
    leaves = [node for node in reversed(kept[-count:]) if isinstance(node, fmpq)]
    if len(leaves) < count:
        return None
    del kept[-count:]
    return leaves
