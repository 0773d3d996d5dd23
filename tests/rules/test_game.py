"""A game's parameters, and the names of its moves."""

from fractions import Fraction

import pytest

import exactgame
from exactgame import Game, InputError

COIN = """
import functools

def logged(function):
    @functools.wraps(function)
    def wrapper(*arguments, **keywords):
        return function(*arguments, **keywords)
    return wrapper

{decorator}
def stage(f, n, {star}p=Fraction(1, 2), prize=1):
    return p * f(n - 1) if n else prize

{decorator}
def closed_form(f, n, {star}prize=1, p=Fraction(1, 2)):
    return prize * p**n
"""


@pytest.mark.parametrize("star", ["", "*, "])
@pytest.mark.parametrize("decorator", ["", "@logged", "@functools.cache"])
def test_parameters_reach_stage_and_closed_form(cli, game, star, decorator):
    options = ("--game", game(COIN.format(star=star, decorator=decorator)))
    options += ("--set", "p=0.2", "--set", "prize=3")
    assert cli("value", 2, *options).out.startswith("f(2) = 3/25")
    assert cli("verify", "--max", 3, *options).out.endswith("\nverified\n")


@pytest.mark.parametrize(
    ("given", "received"),
    [("4/2", 2), (2.0, 2), (0.1, Fraction(1, 10)), ("1e-30", Fraction(1, 10**30)), (-3, -3)],
)
def test_a_parameter_is_an_int_if_whole_and_else_a_fraction(given, received):
    seen = []
    exactgame.value(0, game=Game(lambda f, n, p=0: seen.append(p) or 0), set={"p": given})
    assert (seen[0], type(seen[0])) == (received, type(received))


def test_a_closed_form_gets_the_parameters_that_it_takes():
    def stage(f, n, step=1, unused=0):
        return f(n - 1) + step if n else 0

    for claim in (lambda f, n, step=1: n * step, lambda f, n, **given: n * given["step"]):
        assert exactgame.verify(max=3, game=Game(stage, claim), set={"step": 2, "unused": 1}).ok
    assert not exactgame.verify(max=3, game=Game(stage, lambda f, n: n), set={"step": 2}).ok


def test_parameters_can_be_set_in_turn():
    game = Game(lambda f, n, a=1, b=1: 10 * a + b).with_parameters({"a": 2, "b": 3})
    assert exactgame.value(0, game=game, set={"a": 4}).value == 43
    assert exactgame.value(0, game=game).value == 23


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"gaol": 5}, "--set gaol: stage has no such parameter; .* goal, p$"),
        ({"n": 5}, "--set n: that is a coordinate; .* goal, p$"),
        ({"goal": "many"}, "--set goal: .*many"),
    ],
)
def test_a_wrong_parameter_is_refused(parameters, message):
    with pytest.raises(InputError, match=message):
        exactgame.value(0, game=Game(lambda f, n, goal=1, *, p=2: 0), set=parameters)


BIDS = "def stage(f, n, step=1): return [[bid, 1] for bid in range(n)] if n else 0\n"


def labels(*state, **options):
    found = exactgame.value(*state, **options)
    return found.row_labels, found.column_labels


def test_names_may_depend_on_the_state_and_on_parameters(game):
    file = game(
        BIDS + "columns = ['call', 'fold']\n"
        "def rows(n, step=1): return (f'bid {k * step}' for k in range(n))"
    )
    assert labels(2, game=file, set={"step": 5}) == (("bid 0", "bid 5"), ("call", "fold"))
    assert labels(0, game=file) == ((), ())


def test_names_from_python():
    assert labels(0, game=Game(lambda f, n: [[1, 2]], columns=[7, "b"])) == ((), ("7", "b"))
    with pytest.raises(InputError, match="rows must be a list of names"):
        Game(lambda f, n: 0, rows="ab")


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ("rows = ['a', 'b']", r"at state \(3\): rows has 2 name\(s\), but the matrix has 3"),
        ("def rows(n): return 'abc'", "rows must give a list of names"),
        ("def rows(n): return [1 // 0]", r"game.py, line 3, at state \(3\): ZeroDivisionError"),
    ],
)
def test_a_files_names_that_do_not_fit_are_left_out_with_a_warning(game, names, message):
    with pytest.warns(UserWarning, match=message):
        assert labels(3, game=game(BIDS + names)) == ((), ())


def test_names_from_python_that_do_not_fit_are_refused():
    with pytest.raises(InputError, match="rows has 2 name"):
        labels(0, game=Game(lambda f, n: [[1]], rows=["a", "b"]))


@pytest.mark.parametrize(
    "own",
    [
        "rows = 3",
        "rows = [[1, 2], [3, 4]]",
        "rows = ['#.', '..']\nheight = len(rows)",
        "def rows(a, b): return a\nheight = rows(1, 2)",
    ],
)
def test_a_file_may_use_the_word_rows_for_something_else(game, own):
    assert labels(3, game=game(BIDS + own)) == ((), ())
