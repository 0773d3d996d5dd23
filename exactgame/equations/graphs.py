"""Where play can go in a cycle, whatever the chances are."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeAlias

from exactgame.checkers.fixed_point import Form

Graph: TypeAlias = Mapping[int, Collection[int]]

Options: TypeAlias = Mapping[int, Mapping[int, Collection[int]]]
"""For each node, some of its options by their places, each with the nodes that it may lead to."""


def successors(forms: Iterable[Form]) -> list[int]:
    return [unknown for form in forms for unknown, weight in form.terms.items() if weight]


def may_end(form: Form) -> bool:
    return sum(map(abs, form.terms.values())) - form.weight_error < form.denominator


def users_in(graph: Graph) -> dict[int, list[int]]:
    """For any node, those that lead to it."""
    users = defaultdict(list)
    for node, ends in graph.items():
        for end in ends:
            users[end].append(node)
    return users


def reaching(goals: Iterable[int], graph: Graph) -> set[int]:
    """The goals, and every node with a path to one."""
    users = users_in(graph)
    queue = list(goals)
    found = set(queue)
    for node in queue:
        for user in users[node]:
            if user not in found:
                found.add(user)
                queue.append(user)
    return found


def lasting(options: Options) -> Options:
    """Those of the options by which play can go on for ever. Empty if there are none."""
    kept = {node: dict(own) for node, own in options.items()}
    _drop_options_into([node for node, own in kept.items() if not own], kept, option_users(kept))
    return {node: own for node, own in kept.items() if own}


def end_components(options: Options) -> list[Options]:
    """The largest sets in which the options let play stay for ever, and get from any node to any.

    Each comes with the options that stay in it.
    """
    kept = {node: dict(own) for node, own in lasting(options).items()}
    users = option_users(kept)
    while kept:
        part = _strong_components({node: set().union(*own.values()) for node, own in kept.items()})
        leaving = [
            (node, place)
            for node, own in kept.items()
            for place, ends in own.items()
            if any(part[end] != part[node] for end in ends)
        ]
        if not leaving:
            break
        for node, place in leaving:
            del kept[node][place]
        _drop_options_into([n for n in kept if _is_dead_end(n, kept[n])], kept, users, alone=True)
    components: dict[int, dict[int, Mapping[int, Collection[int]]]] = defaultdict(dict)
    for node, own in kept.items():
        if own:
            components[part[node]][node] = own
    return list(components.values())


def option_users(options: Options) -> dict[int, list[tuple[int, int]]]:
    """For any node, the options that may lead to it."""
    users = defaultdict(list)
    for node, own in options.items():
        for place, ends in own.items():
            for end in ends:
                users[end].append((node, place))
    return users


def _is_dead_end(node: int, own: Mapping[int, Collection[int]]) -> bool:
    return all(end == node for ends in own.values() for end in ends)


def _drop_options_into(
    dead_ends: list[int],
    kept: Mapping[int, dict[int, Collection[int]]],
    users: Mapping[int, Sequence[tuple[int, int]]],
    *,
    alone: bool = False,
) -> None:
    """A node becomes a dead end when it has no option left, or with `alone` only one to wait."""
    seen = set(dead_ends)
    for end in dead_ends:
        for node, place in users.get(end, ()):
            own = kept[node]
            is_dropped = node != end and own.pop(place, None) is not None
            if is_dropped and node not in seen and (_is_dead_end(node, own) if alone else not own):
                seen.add(node)
                dead_ends.append(node)


def _strong_components(graph: Graph) -> dict[int, int]:
    """For each node, the number of its component."""
    if all(_is_dead_end(node, {0: ends}) for node, ends in graph.items()):
        return {node: node for node in graph}  # the usual small case, which needs no SciPy
    import numpy as np
    from scipy.sparse import csgraph, csr_array

    places = {node: place for place, node in enumerate(graph)}
    starts = np.cumsum([0, *map(len, graph.values())])
    ends = [places[end] for own in graph.values() for end in own]
    edges = csr_array((np.ones(len(ends)), ends, starts), shape=(len(graph), len(graph)))
    _, numbers = csgraph.connected_components(edges, connection="strong")
    return dict(zip(graph, numbers.tolist(), strict=True))
