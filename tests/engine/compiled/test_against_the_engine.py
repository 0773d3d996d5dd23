"""Generated games, with the engine's exact fractions as the oracle."""

import random
import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import exactgame
from exactgame.checkers import contraction
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.residue import residue_of

# W is a whole number, N any number, V one that asks `f`, and C a condition.
WHOLE = """x; y; 2; -3; <W> + <W>; <W> - <W>; <W> * <W>; <W> // 3; <W> % (y * y + 1); <W> // -2;
    min(<W>, <W>); abs(<W>); <W> ^ <W>; <W> & <W>; <W> | 5; ROW[<W> % 5 - 2]; int(<C>);
    comb(abs(x) + 3, abs(y)); factorial(abs(y)); (<W>) ** (x % 3); sum(k * <W> for k in range(y))"""
PLAIN = """f(d - 1, <W> % 4 - 1, y); f(d - 1, y, x); <V> + <N>; <N> - <V>; <V> * <N>;
    sum(f(d - 1, k, y) for k in range(x) if k != y) + f(d - 1, 0, 0)"""
CHOOSING = """; max(<V>, <N>); min(<V>, <V>, <N>); abs(<V>); <V> if <C> else <N>;
    max(f(d - 1, k, y) * k for k in range(abs(x) + 1))"""
FRACTIONAL = """; Fraction(<W>, x * x + 1); SHARES[<W> % 3]; Fraction(2, 3) ** y;
    prod(Fraction(k + 1, 3) for k in range(x))"""
CONDITIONS = "<W> < <W>; <W> == <W>; x <= y"
FAMILIES = {
    "whole": {"N": "<W>; <V>", "V": PLAIN + CHOOSING, "C": CONDITIONS + "; <V> == <W>; <V> < <V>"},
    "no choices": {
        "N": "<W>; <V>" + FRACTIONAL,
        "V": PLAIN + "; <V> / Fraction(7); <V> ** 2; <V> + f(d, x, y) * Fraction(x, abs(x) + 2)",
        "C": CONDITIONS + "; Fraction(x, 2) == Fraction(y, -4); floor(Fraction(x, 3)) < y",
    },
    "any": {
        "N": "<W>; <V>" + FRACTIONAL,
        "V": PLAIN + CHOOSING + "; <V> / Fraction(3); <N> / (Fraction(1, 2) + abs(<V>))",
        "C": CONDITIONS + "; <V> > Fraction(1, 1009); SHARES[x % 3] == Fraction(1, 2)",
    },
}
HEADER = """
from math import comb, factorial, floor, prod
ROW, SHARES = (3, -1, 4, 0, 5), [Fraction(1, 2), 2, Fraction(-3, 7)]
"""


def expanded(rng, grammar, template, depth):
    def choice(match):
        options = [" ".join(option.split()) for option in grammar[match[1]].split(";")]
        if depth <= 0:
            options = [option for option in options if not re.search("<[NVC]>", option)][:4]
        return f"({expanded(rng, grammar, rng.choice(options), depth - rng.randint(1, 2))})"

    return re.sub("<([WNVC])>", choice, template)


def generated_game(rng, family):
    results = ["<V>", "<V> if <C> else <V>"]
    if family == "any":
        results += ["[[<V>, <N>], [<N>, <V>]]", "[[<V>, <N>, <V>]]", "[[<V>], [<N>]]"]
    result = expanded(rng, {"W": WHOLE, **FAMILIES[family]}, rng.choice(results), 3)
    return f"{HEADER}def stage(f, d, x, y):\n    return x - 2 * y if d == 0 else {result}"


def exact_value(state):
    try:
        return exactgame.value(*state, game="game.py").value.fraction
    except exactgame.InputError:
        return None


def assert_encloses(found, true):
    assert found.overlaps(Enclosure.of(true))
    assert found.width <= Enclosure.of(Fraction(1, 10**20) * (1 + abs(true))).lower


@pytest.mark.parametrize(
    ("family", "prime"),
    [("whole", None), ("no choices", None), ("any", None), ("no choices", 2**63 - 25)],
)
def test_games_without_long_cycles(compiled, family, prime):
    rng, solved = random.Random(family), 0
    for _ in range(12):
        value = compiled(text := generated_game(rng, family), prime)
        for _ in range(4):
            state = 2, rng.randint(-3, 4), rng.randint(-3, 4)
            if (found := value(*state)) is None:
                break
            solved, true = solved + 1, exact_value(state)
            assert true is not None, text
            if prime:
                assert found == residue_of(true, prime), text
            else:
                assert_encloses(found, true)
                assert found.is_exact or family != "whole"
    assert solved > 36


def cyclic_game(rng, shape, weights):
    """Twelve states in layers of four. A move stays in its layer, or goes down."""

    def move(state):
        targets = [rng.randrange(-1, state // 4 * 4 + 4) for _ in range(2)]
        return rng.randint(-3, 3), *targets, *map(Fraction, rng.choice(weights))

    moves = [[move(state) for _ in range(4)] for state in range(12)]
    return f"""
MOVES = {moves}
def stage(f, n):
    if n < 0:
        return 1
    a, b, c, d = [pay + p * f(i) + q * f(j) for pay, i, j, p, q in MOVES[n]]
    return {shape}"""


SHAPES = ["a", "max(a, b, c)", "max(min(a, b), min(c, d) / 2 + abs(a) / 2)", "[[a, b], [c, d]]"]


@pytest.mark.parametrize("shape", SHAPES)
def test_cycles_that_contract(compiled, shape):
    rng, solved = random.Random(shape), 0
    for _ in range(6):
        value = compiled(cyclic_game(rng, shape, [("1/3", "1/2"), ("-9/10", "0"), ("1/2", "-2/5")]))
        true = dict(exactgame.table(max=11, game="game.py", digits=35, decimals=True))
        for state in rng.sample(sorted(true), 12):
            if (found := value(*state)) is None:
                break
            solved += 1
            assert_encloses(found, true[state].lower)
    assert solved > 60


@pytest.mark.parametrize("shape", SHAPES[:3])
def test_cycles_that_may_not_end_or_may_expand(game, on_both_routes, shape):
    rng, statuses = random.Random(shape), Counter()
    for weights in [("1/2", "1/2"), ("1", "0"), ("-1", "0"), ("1", "1/4")] * 2:
        path = game(cyclic_game(rng, shape, [weights, ("1/2", "1/2"), ("1/3", "1/3")]))
        fast, slow = on_both_routes("table", "--max", 11, "--game", path, "--decimals")
        assert fast == slow
        statuses[slow.status] += 1
    assert statuses[0]
    assert statuses[2]


EDGES = [0, 1, -1, 2, -7, 2**31, 2**32 + 1, 2**53 + 1, 2**62, 2**63 - 1, -(2**63)]


@pytest.mark.parametrize(
    "result",
    [*(f"x {op} y" for op in ("+", "-", "*", "//", "%")), "abs(x) - min(y, 0)", "x ** (y % 64)"],
)
def test_whole_numbers_are_pythons_or_left_to_the_engine(compiled, result):
    value, solved = compiled(f"def stage(f, x, y): return {result}"), 0
    # A program that stops has to be compiled again, so few states may overflow.
    for x, y in product(EDGES, repeat=2):
        try:
            true = eval(result)
        except ZeroDivisionError:
            true = None
        if true is not None and abs(true) < 2**63 and -(2**63) not in (x, y):
            assert value(x, y) == true
            solved += 1
        elif {x, y} <= {0, -1, 2**62, -(2**63)}:
            assert value(x, y) in (None, true)
    assert solved > 40


def test_a_whole_number_that_no_float_holds_is_not_rounded(compiled):
    value = compiled("def stage(f, x): return Fraction(x, 1)")
    assert_encloses(value(2**53), 2**53)
    assert value(2**53 + 1) is None


@pytest.mark.parametrize("prime", [3, 7, 10007, 998244353, 2**61 - 1])
def test_residues_stop_only_at_a_divisor_that_the_prime_divides(compiled, prime):
    value = compiled("def stage(f, n): return Fraction(-5, n) - 1 / f(n - 1) if n else 2", prime)
    true = Fraction(2)
    for n in range(1, 30):
        if n % prime == 0 or true.numerator % prime == 0:
            assert value(n) is None
            break
        true = Fraction(-5, n) - 1 / true
        assert value(n) == residue_of(true, prime)


def test_a_whole_divisor_that_the_prime_divides_stops_residues(compiled):
    value = compiled("def stage(f, n): return Fraction(14, n)", 7)
    assert (value(3), value(7)) == (0, None)


@pytest.mark.parametrize("prime", [None, 10007])
@pytest.mark.parametrize("weight", ["1", "-1", "Fraction(3, 2)", "Fraction(-3, 2)"])
def test_a_state_that_asks_for_itself_must_contract(compiled, weight, prime):
    assert compiled(f"def stage(f, n): return Fraction(1) + {weight} * f(n)", prime)(0) is None


@pytest.mark.parametrize("result", ["1 + f(n) / 2", "1 + f(1 - n) / 2"])
def test_only_the_checker_lets_a_cycle_pass(compiled, monkeypatch, result):
    text = f"def stage(f, n): return {result}"
    assert_encloses(compiled(text)(0), 2)
    monkeypatch.setattr(contraction, "is_inside", lambda image, ball: image.radius < 0.0)
    assert compiled(text)(0) is None


def test_a_loop_that_asks_for_more_states_than_one_call_has_room_for(compiled):
    value = compiled("def stage(f, n): return sum(f(-k) for k in range(n)) if n > 0 else -n")
    assert value(100_000) == 100_000 * 99_999 // 2


def test_states_far_apart_and_with_many_coordinates(compiled):
    value = compiled("""
        def stage(f, n, a, b, c, d, e, g, h):
            return f(n - 1, a + 10**13, b - 65, a, b, 1 - e, c, d) + 1 if n else a + b + h""")
    n = 70_000
    assert value(n, *[0] * 7) == n + n * (10**13 - 65) - 65 * (n - 2)
