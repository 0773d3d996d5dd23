"""`value --symbol`: a value as a formula in a parameter."""

import random
from fractions import Fraction

import pytest
import sympy
from sympy import Rational, sqrt

import exactgame
from exactgame import Game, InputError, LimitError, maximum, minimum
from exactgame.numbers.algebraic import Algebraic
from exactgame.numbers.rational import to_fmpq
from exactgame.theorems.parametric import pieces

P = sympy.Symbol("p")
TENNIS = """
def stage(f, level, won, lost, p=Fraction(3, 5)):
    if level == "match":
        if max(won, lost) == 3:
            return int(won > lost)
        p = f("set", 0, 0)
    elif level == "set":
        if max(won, lost) == 7 or (max(won, lost) == 6 and abs(won - lost) >= 2):
            return int(won > lost)
        p = f("tiebreak" if won == lost == 6 else "game", 0, 0)
    else:
        goal = 7 if level == "tiebreak" else 4
        if max(won, lost) >= goal and abs(won - lost) >= 2:
            return int(won > lost)
        if won == lost == goal:
            return f(level, goal - 1, goal - 1)
    return p * f(level, won + 1, lost) + (1 - p) * f(level, won, lost + 1)
"""
STOPPING = """
def stage(f, k, last=3, p=Fraction(1, 2)):
    return k if k == last else max(k, p * f(k + 1))
"""


@pytest.fixture
def solved(game):
    """The formula of a game with one state, whose `stage` is this line."""

    def solve(line, symbol="p", above=""):
        source = f"import math, numpy\n{above}\ndef stage(f, p=Fraction(1, 2)):\n    {line}"
        return exactgame.value(game=game(source), symbol=symbol)

    return solve


def is_same(found, expected):
    return sympy.cancel(found - expected) == 0


def outline(answer):
    """The pieces' formulas, with each break point and its value between them."""
    parts = [sympy.expand(answer.pieces[0].formula)]
    for point, piece in zip(answer.break_points, answer.pieces[1:], strict=True):
        value = point.formula and sympy.simplify(point.formula.subs(P, point.at))
        parts += (point.at, value), sympy.expand(piece.formula)
    return parts


def test_a_game_of_tennis(game):
    answer = exactgame.value("game", 0, 0, game=game(TENNIS), symbol="p")
    expected = P**4 * (15 - 34 * P + 28 * P**2 - 8 * P**3) / (1 - 2 * P + 2 * P**2)
    assert is_same(answer.formula, expected)
    assert [(piece.low, piece.high) for piece in answer.pieces] == [(0, 1)]


def test_a_match_of_tennis(game):
    (piece,) = exactgame.value("match", 0, 0, game=game(TENNIS), symbol="p").pieces
    assert piece.function.degree == 485
    assert piece.formula.subs(P, Rational(1, 2)) == Rational(1, 2)
    in_numbers = exactgame.value("match", 0, 0, game="game.py").value.fraction
    assert piece.formula.subs(P, Rational(3, 5)) == in_numbers


def test_gamblers_ruin_has_no_break_at_a_fair_coin():
    def stage(f, money, goal=10, p=Fraction(1, 2)):
        return int(money > 0) if money in (0, goal) else p * f(money + 1) + f(money - 1) * (1 - p)

    answer = exactgame.value(3, game=Game(stage), symbol="p", set={"goal": 12})
    ratio = (1 - P) / P
    assert is_same(answer.formula, (1 - ratio**3) / (1 - ratio**12))


def test_a_stopping_game_changes_its_mind(cli, game):
    line = ["value", 1, "--game", game(STOPPING), "--symbol", "p"]
    assert cli(*line).out.splitlines() == [
        "0 < p <= 1/2:     f(1) = 1",
        "1/2 <= p <= 2/3:  f(1) = 2*p",
        "2/3 <= p < 1:     f(1) = 3*p**2",
    ]
    assert cli(*line, "--json").json["pieces"][1] == {"low": "1/2", "high": "2/3", "formula": "2*p"}


def test_irrational_break_points_are_exact(cli, game):
    path = game("def stage(f, p=0): return max(1 - p, p * p) + (p**3 + p > 1) / Fraction(p > 0)")
    assert cli("value", "--game", path, "--symbol", "p", "--digits", 4).out.splitlines() == [
        "0 < p <= b1:    f() = 1 - p",
        "b1 <= p <= b2:  f() = p**2",
        "b2 < p < 1:     f() = 1 + p**2",
        "b1 = (-1 + sqrt(5))/2 ~ 0.6180",
        "b2 = CRootOf(p**3 + p - 1, 0) ~ 0.6823",
    ]
    found = cli("value", "--game", path, "--symbol", "p", "--json").json
    assert [point["formula"] for point in found["break_points"]] == ["1 - p", "p**2"]


HALF, ROOT = Rational(1, 2), sqrt(2) / 2


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "[[p, Fraction(1, 4)], [0, 1 - p]]",
            [P, (HALF / 2, HALF / 2), 4 * (P - P**2) / 3, (3 * HALF / 2, HALF / 2), HALF / 2],
        ),
        ("[[0, -1, p], [1, 0, -1], [-1, 1, 0]]", [(P - 1) / (3 * P + 6)]),
        ("[[p + f() / 2, f() / 2], [f() / 2, 1 - p + f() / 2]]", [2 * P - 2 * P**2]),
        (
            "[[(1 + p) * (f() - p) / 2 + 2 * p, 0], [0, 2 * p]]",
            [P],
        ),  # f's own equation is quadratic
        ("p + (1 - p) * (1 - f())", [1 / (2 - P)]),
        ("1 + p * min(f(), 2)", [1 / (1 - P), (HALF, 2), 1 + 2 * P]),
        ("abs(2 * p - 1) ** 2 + max(p, 2) - min(p, 1 - p, -1)", [4 * P**2 - 4 * P + 4]),
        ("max(-math.inf, p - math.inf, p)", [P]),
        ("(numpy.array([1, 2], object) * p) @ [p, numpy.int64(3)]", [P**2 + 6 * P]),
        ("math.floor(2 * p * p)", [0, (ROOT, 1), 1]),
        ("math.ceil(2 * p)", [1, (HALF, 1), 2]),
        ("p > 0.5", [0, (HALF, 0), 1]),
        # A value that differs at one point alone, and one that is missing there.
        ("7 if 2 * p * p == 1 else p", [P, (ROOT, 7), P]),
        ("7 if p == Fraction(12, 29) else p", [P, (Rational(12, 29), 7), P]),
        ("p if 2 * p * p - 1 else 1 / (2 * p)", [P]),
        ("(2 * p * p - 1) / (2 * p * p - 1)", [1, (ROOT, None), 1]),
        ("0 * (2 * p - 1) ** -2", [0, (HALF, None), 0]),
        ("1 / (2 * p - 1)", [1 / (2 * P - 1), (HALF, None), 1 / (2 * P - 1)]),
        ("1 / (2 * p - 1) if p != 0.5 else 3", [1 / (2 * P - 1), (HALF, 3), 1 / (2 * P - 1)]),
        ("(q := (2 * p * p - 1) ** 2) + (1 - q) * f()", [1, (ROOT, None), 1]),  # it never ends
        ("max(1, f() - (2 * p * p - 1) ** 2)", [1, (ROOT, None), 1]),  # waiting is free there
        ("max(p / 2 + f() / 2, 1 / (2 * p + 2 * p * p) * (1 + p))", [HALF / P, (ROOT, ROOT), P]),
    ],
)
def test_pieces_and_break_points(solved, line, expected):
    found = outline(solved(f"return {line}"))
    assert found[1::2] == expected[1::2]
    assert all(map(is_same, found[::2], expected[::2]))


def test_break_points_may_be_closer_than_any_float(solved):
    answer = solved("return Fraction(1, 2) < p * p < Fraction(1, 2) + Fraction(1, 10**60)")
    assert [piece.formula for piece in answer.pieces] == [0, 1, 0]


def test_a_point_without_a_value_is_shown_and_left_out(cli, solved):
    answer = solved("return (2 * p - 1) / (2 * p - 1) + (p > 1)", "p=-1..2")
    at = [answer.formula.subs(P, x) for x in (0, HALF, 1, 3 * HALF, 2)]
    assert at == [1, sympy.nan, 1, 2, sympy.nan]
    assert "p = 1/2:       no value found: game.py, line 5, at state (): ZeroDivisionError" in (
        cli("value", "--game", "game.py", "--symbol", "p=-1..2").out
    )
    assert "no value found" in answer._repr_html_()


def test_the_usual_engine_may_prove_a_value_at_a_break_point(game):
    source = """
    def stage(f, n, p=0):
        return p if p != Fraction(1, 2) else f(0) / 4 if n else 1 + 2 * f(1)
    """
    assert outline(exactgame.value(0, game=game(source), symbol="p")) == [P, (HALF, 2), P]


@pytest.mark.parametrize(
    ("line", "endless", "expected"),
    [
        ("max(f(), p - Fraction(1, 2))", 0, [0, (HALF, 0), P - HALF]),
        ("max(1 - f(), p)", "Fraction(1, 2)", [HALF, (HALF, HALF), P]),
        ("(q := (2 * p * p - 1) ** 2) + (1 - q) * f()", 3, [1, (ROOT, 3), 1]),
    ],
)
def test_endless_play_has_its_worth(solved, line, endless, expected):
    assert outline(solved(f"return {line}", above=f"endless = {endless}")) == expected


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("[[1, p * f()], [0, 1]]", "no rational function of p fits its values: they may be irrat"),
        ("max(f(), p)", "play can go on for ever"),
        ("1 + 2 * p * f()", "add up to more than 1.*\n.*leaves out 1/2 < p < 1"),
        ("p if p < 0.75 else [][0]", "IndexError.*\n.*leaves out 3/4 < p < 1"),
        ("p * 0.5", "the float 0.5 is not exact"),
        ("p ** Fraction(1, 2)", "only whole powers"),
        ("f() * f() * p", "not linear"),
    ],
)
def test_what_has_no_formula_is_refused(solved, line, message):
    with pytest.raises(InputError, match=message):
        solved(f"return {line}")


def test_a_value_that_is_rational_at_the_first_point_alone_is_refused(solved):
    with pytest.raises(InputError, match="irrational"):
        # v = 1 / (2 - qv) gives v = (1 - sqrt(1 - q)) / q, and q is 3/4 at p = 12/29.
        solved("return [[1, (Fraction(3, 4) + (p - Fraction(12, 29)) / 4) * f()], [0, 1]]")


@pytest.mark.parametrize(
    "test",
    [
        "isinstance(p, Fraction)",
        "not isinstance(1 - p, object) or isinstance(1 - p, (int, float, Fraction))",
        "isinstance(p, __import__('numbers').Number)",
        "type(p) is Fraction",
        "any(kind(q) == Fraction for q in [p])",
        "p.__class__ is Fraction",
        "hasattr(p, 'denominator')",
        "'/' in str(p)",
        "'/' in f'{p}'",
        "p not in {2}",
        "attempt(float, p)",
        "attempt(int, p)",
        "attempt(round, p)",
        "attempt(Fraction, p)",
        "attempt(math.sqrt, p)",
        "attempt(lambda q: q // 1, p)",
        "attempt(lambda q: 2**q, p)",
        "attempt(lambda q: q.limit_denominator(), p)",
    ],
)
def test_code_that_tells_the_symbol_from_a_number_gets_no_formula(solved, test):
    """Each test is true of a Fraction, and matters only where no random point would fall."""
    helpers = "kind = type\ndef attempt(use, p):\n  try: return [use(p)]\n  except: return []"
    with pytest.raises(InputError, match=r"(?s)game\.py, line \d+.*--symbol"):
        solved(f"return 1 if ({test}) and p < Fraction(1, 10**9) else 0", above=helpers)


def test_a_state_may_be_tested_for_its_type(solved):
    assert solved("return p * isinstance((), tuple)").formula == P


def test_the_last_guard_catches_what_the_symbol_cannot_see(solved):
    with pytest.raises(InputError, match="the formula gives 0, but the game in numbers 1"):
        solved("return KINDS[0](p) is Fraction", above="KINDS = [type]")


def test_a_number_kept_from_another_run_is_refused(solved):
    with pytest.raises(InputError, match="keep no result"):
        solved("return max(KEPT.setdefault(0, p), 1 - p)", above="KEPT = {}")


def test_too_many_pieces_are_refused(game, solved, monkeypatch):
    with pytest.raises(LimitError, match="too many pieces: the limit is 100"):
        solved("return math.floor(1 / p)")
    monkeypatch.setattr(pieces, "_MOST_WORK", 10**7)
    with pytest.raises(LimitError, match="too many pieces: the first 9 reach the limit on work"):
        exactgame.value(1, game=game(STOPPING), symbol="p", set={"last": 60})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--symbol p", "--symbol is for your own game"),
        ("--game game.py --symbol p --symbol last=0..9", "one --symbol"),
        ("--game game.py --symbol p --mod 7", "drop one"),
        ("--game game.py --symbol q", "no such parameter"),
        ("--game game.py --symbol p --set p=1", "in --set as well"),
    ],
)
def test_options_that_do_not_fit_are_refused(cli, game, options, message):
    game(STOPPING)
    outcome = cli("value", 1, *options.split())
    assert (outcome.status, message in outcome.err) == (2, True), outcome.err


def random_game(generator):
    """Choices for both players, cycles, negative weights, and matrices outside the cycles."""
    size, endless = generator.randint(2, 4), generator.choice([None, 0])

    def option():
        pay = [generator.randint(-2, 2) * (endless is None) for _ in range(3)]
        return pay, [generator.randrange(size + 2) for _ in range(2)], generator.choice([1, 1, -1])

    moves = [[option() for _ in range(generator.randint(1, 3))] for _ in range(size)]
    picks = [generator.choice([minimum, maximum]) for _ in range(size)]
    ends = [[[generator.choices(range(-2, 3), k=2) for _ in "ab"] for _ in "abc"] for _ in "ab"]
    discount = Fraction(9, 10) if endless is None else 1

    def stage(f, n, p=0):
        if n >= size:
            return [[a + b * p for a, b in row] for row in ends[n - size]]
        return picks[n](
            a + b * p + c * p * p + discount * (p * f(x) + sign * f(y) * (1 - p))
            for (a, b, c), (x, y), sign in moves[n]
        )

    return Game(stage, endless=endless)


@pytest.mark.parametrize("seed", range(20))
def test_random_games_agree_with_the_engine_in_numbers(seed):
    generator = random.Random(seed)
    game = random_game(generator)
    answer = exactgame.value(0, game=game, symbol="p")
    points = [Fraction(generator.randrange(1, 60), 60) for _ in range(6)]
    for point in answer.break_points:  # on either side, where a misplaced one would show
        near = Fraction(point.place.decimal(12))
        points += near - Fraction(1, 10**11), near + Fraction(1, 10**11)
    for x in points:
        place = Algebraic.of(fraction := to_fmpq(x))
        inside = [p for p in answer.pieces if p.start < place < p.end]
        (found,) = inside or [p for p in answer.break_points if p.place == place]
        expected = exactgame.value(0, game=game, set={"p": x}).value.fraction
        assert found.function(fraction) == to_fmpq(expected)
