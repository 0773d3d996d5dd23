"""The ranks that `checkers.endless` asks for."""

from itertools import count

from exactgame.checkers import endless
from exactgame.checkers.endless import Guarantee
from exactgame.checkers.fixed_point import System
from exactgame.equations.graphs import option_users, reaching


def is_proven(seats: System, claim: Guarantee, limit: Guarantee | None = None) -> bool:
    ranks = ranks_for(seats, claim, limit)
    return len(ranks) == len(seats) and endless.accepts(seats, claim, ranks, limit)


def ranks_for(seats: System, claim: Guarantee, limit: Guarantee | None = None) -> dict[int, int]:
    """A state gets no rank if level replies can lead from it to a loop with a positive bound."""
    # The level replies that have no ranked successor yet.
    unranked = {
        node: dict(enumerate(endless.level_replies(node, equation, claim, limit) or ()))
        for node, equation in seats.items()
    }
    users = option_users(unranked)
    ranks: dict[int, int] = {}
    batch = [node for node, replies in unranked.items() if not replies]
    for rank in count():
        if not batch:  # every state can stall; those that never meet a positive bound may do so
            graph = {node: set().union(*replies.values()) for node, replies in unranked.items()}
            positive = [node for node in graph if endless.is_positive(node, claim, limit)]
            if not (batch := list(graph.keys() - reaching(positive, graph))):
                break
        for node in batch:
            ranks[node] = rank
            del unranked[node]
        ranked, batch = batch, []
        for end in ranked:
            for node, place in users[end]:
                if place in unranked.get(node, ()):
                    del unranked[node][place]
                    batch += [node] * (not unranked[node])
    return ranks
