"""Seeded random games that may never end, against brute force that shares no code with ours."""

import random
from fractions import Fraction
from itertools import product

import pytest
from flint import fmpq, fmpq_mat

import exactgame
from exactgame import Game, InputError, maximum, minimum
from exactgame.commands.open_game import open_game

UNBOUNDED = 10**9


def random_game(seed, kind):
    """For each state, who chooses, and each option's payment and chances of the next states."""
    pick, size = random.Random(seed), 2 + seed % 3

    def option():
        odds = {pick.randrange(size): pick.randint(1, 3) for _ in range(pick.randint(0, 2))}
        leak = pick.choice([0, 0, 0, 1]) if odds else 1
        if kind == "recursive":
            paid = leak * pick.randint(-3, 3)
        else:
            paid = {"gains": 1, "costs": -1}[kind] * pick.choice([0, 0, 0, 1, 2])
        total = sum(odds.values()) + leak
        return Fraction(paid, total), {k: Fraction(share, total) for k, share in odds.items()}

    return [
        (pick.choice([1, -1]), [option() for _ in range(pick.randint(1, 3))]) for _ in range(size)
    ]


def stage_of(rules):
    def stage(f, n):
        sign, options = rules[n]
        choose = maximum if sign > 0 else minimum
        return choose(paid + sum(p * f(k) for k, p in after.items()) for paid, after in options)

    return stage


def totals(chain):
    """The expected total from each state, where every state has one option."""
    reach = [{k} for k in range(len(chain))]
    for _ in chain:
        reach = [set().union(own, *(chain[k][1] for k in own)) for own in reach]
    stays = [sum(after.values()) == 1 for _, after in chain]
    trapped = [all(stays[j] and k in reach[j] for j in own) for k, own in enumerate(reach)]
    left, right = fmpq_mat(len(chain), len(chain)), fmpq_mat(len(chain), 1)
    for k, (paid, after) in enumerate(chain):
        left[k, k] = 1
        if not trapped[k]:
            right[k, 0] = fmpq(paid.numerator, paid.denominator)
            for j, p in after.items():
                left[k, j] -= fmpq(p.numerator, p.denominator)
    found = [Fraction(int(x.p), int(x.q)) for x in left.solve(right).entries()]
    for k, own in enumerate(reach):
        if for_ever := sum(chain[j][0] for j in own if trapped[j]):
            found[k] = UNBOUNDED if for_ever > 0 else -UNBOUNDED
    return found


def against_best_reply(rules, sign, moves):
    """What the moves of the player with this sign earn from each state."""
    options = [[own[moves[k]]] if who == sign else own for k, (who, own) in enumerate(rules)]
    return list(map(min if sign > 0 else max, zip(*map(totals, product(*options)), strict=True)))


def brute_force(rules):
    choices = product(*(range(len(own) if who > 0 else 1) for who, own in rules))
    return list(map(max, zip(*(against_best_reply(rules, 1, m) for m in choices), strict=True)))


def check_turn_based(seed, kind):
    rules = random_game(seed, kind)
    game, true = Game(stage_of(rules), endless=0), brute_force(rules)
    table = exactgame.table(max=len(rules) - 1, game=game)
    if UNBOUNDED in map(abs, true):
        with pytest.raises(InputError, match="no proven bound"):
            list(table)
        return
    assert [cell.fraction for _, cell in table] == true
    for sign, player in (1, "row"), (-1, "column"):
        shown = dict(exactgame.table(max=len(rules) - 1, game=game, of=player))
        assert not any(strategy.gap for strategy in shown.values())
        moves = [shown[k,].chances.index(1) for k in range(len(rules))]
        assert against_best_reply(rules, sign, moves) == true


@pytest.mark.parametrize("kind", ["recursive", "gains", "costs"])
def test_turn_based_values_and_strategies(kind):
    for seed in range(40):
        check_turn_based(seed, kind)


def check_simultaneous(seed):
    pick, size = random.Random(seed), 1 + seed % 3

    def cell():
        if pick.random() < 0.5:
            return Fraction(0), {pick.randrange(size): Fraction(1)}
        return Fraction(pick.randint(-2, 2)), {}

    cells = [[[cell() for _ in "ab"] for _ in "ab"] for _ in range(size)]

    def stage(f, n):
        return [[paid + sum(map(f, after)) for paid, after in row] for row in cells[n]]

    def blend(line, strategy):
        chances = [chance.fraction for chance in strategy]
        weighted = list(zip(chances, line, strict=True))
        after = {k: sum(p * own.get(k, 0) for p, (_, own) in weighted) for k in range(size)}
        return sum(p * paid for p, (paid, _) in weighted), {k: p for k, p in after.items() if p}

    engine_values = open_game(Game(stage, endless=0))
    found = [engine_values.solve((n,), 15) for n in range(size)]
    columns = [
        [blend(line, own.row) for line in zip(*m, strict=True)]
        for m, own in zip(cells, found, strict=True)
    ]
    rows = [[blend(line, own.column) for line in m] for m, own in zip(cells, found, strict=True)]
    earned = map(min, zip(*map(totals, product(*columns)), strict=True))
    conceded = map(max, zip(*map(totals, product(*rows)), strict=True))
    for own, least, most in zip(found, earned, conceded, strict=True):
        assert least <= own.value.upper
        assert own.value.lower <= most
        assert own.value.fraction is None or least <= own.value.fraction <= most
        assert most - least <= sum(other.gap for other in found) < Fraction(1, 10**14)
        assert own.gap_adds_up or not own.gap or most - least <= own.gap
    return found


def test_simultaneous_strategies_lose_no_more_than_their_gaps():
    found = [own for seed in range(40) for own in check_simultaneous(seed)]
    assert {(bool(own.gap), bool(own.without_optimum)) for own in found} >= {
        (False, False),
        (True, True),
    }
