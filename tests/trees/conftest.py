from fractions import Fraction
from itertools import count, product
from math import prod

import pytest


class RandomTree:
    """A small tree as nested tuples, with its .efg text and its matrix form.

    It shares no code with exactgame. A player's set is all that they have done and been shown.
    """

    def __init__(self, generator, payoffs, depth=4, most_plans=40):
        self._pick, self._payoffs, self._most_plans = generator, payoffs, most_plans
        self._numbers, self._outcomes = ({}, {}), count(1)
        self.sizes = ({}, {})  # the number of actions of each player's sets
        self._lines = ['EFG 2 R "random" { "A" "B" }']
        self._root = self._node(depth, ((), ()))
        self.text = "\n".join(self._lines)

    def _node(self, depth, known):
        pick = self._pick
        mover = pick.choice([0, 0, 1, 1, "chance"]) if depth and pick.random() < 0.95 else None
        if mover in (0, 1) and known[mover] not in self._numbers[mover]:
            if prod(self.sizes[mover].values()) * 3 > self._most_plans:
                mover = None
            else:
                number = self._numbers[mover][known[mover]] = len(self.sizes[mover]) + 1
                self.sizes[mover][number] = pick.choice([1, 2, 2, 2, 3])
        paid = Fraction(pick.choice(self._payoffs)) if mover is None or pick.random() < 0.1 else 0
        outcome = f'{next(self._outcomes)} "" {{ {paid}, {-paid} }}' if paid else "0"
        if mover is None:
            self._lines.append(f't "" {outcome}')
            return paid, None, None, []
        if mover == "chance":
            weights = [pick.randint(0, 3), pick.randint(1, 3)]
            choice = [Fraction(weight, sum(weights)) for weight in weights]
            listed, size = " ".join(f'"" {chance}' for chance in choice), 2
            self._lines.append(f'c "" {len(self._lines)} "" {{ {listed} }} {outcome}')
        else:
            choice = self._numbers[mover][known[mover]]
            size = self.sizes[mover][choice]
            listed = '"" ' * size
            self._lines.append(f'p "" {mover + 1} {choice} "" {{ {listed} }} {outcome}')
        sees = [player == mover or pick.random() < 0.15 for player in (0, 1)]
        heard = [[((mover, k),) if sees[p] else () for p in (0, 1)] for k in range(size)]
        children = [self._node(depth - 1, (known[0] + a, known[1] + b)) for a, b in heard]
        return paid, mover, choice, children

    def payoff(self, first, second, node=None):
        paid, mover, choice, children = node or self._root
        chances = (first, second)[mover][choice] if mover in (0, 1) else choice or ()
        pairs = zip(chances, children, strict=True)
        return paid + sum(p * self.payoff(first, second, child) for p, child in pairs if p)

    def plans(self, player):
        """Every pure strategy."""
        sizes = self.sizes[player]
        pure = [[[int(k == j) for k in range(n)] for j in range(n)] for n in sizes.values()]
        return [dict(zip(sizes, plan, strict=True)) for plan in product(*pure)]

    def matrix(self):
        columns = self.plans(1)
        return [[self.payoff(row, column) for column in columns] for row in self.plans(0)]

    def guarantees(self, first, second):
        lower = min(self.payoff(first, reply) for reply in self.plans(1))
        return lower, max(self.payoff(reply, second) for reply in self.plans(0))


@pytest.fixture(scope="session")
def random_tree():
    return RandomTree


@pytest.fixture(scope="session")
def kuhn(pytestconfig):
    return pytestconfig.rootpath / "examples" / "trees" / "kuhn.efg"
