"""`--game`: the engine, and what it says when a game is broken."""

import sys
from fractions import Fraction

import pytest

import exactgame
from exactgame import Game, InputError
from exactgame.engine import depth_first
from exactgame.guess_it import definition

# The fraction doubles in length at each level, and is never a dyadic one.
EXPLODING = """
def stage(f, n):
    if n == 0:
        return Fraction(1, 3)
    v = f(n - 1)
    return {}
"""


def test_the_card_game_as_a_user_game_gives_the_same_table(reference):
    table = dict(exactgame.table(max=8, digits=40, max_digits=30, game=Game(definition.stage)))
    assert {quantity.fraction is None for quantity in table.values()} == {True, False}
    for state, quantity in table.items():
        assert quantity.lower <= reference(*state) <= quantity.upper
        assert quantity.fraction in (None, reference(*state))


def test_enclosed_strategies_have_the_gap_that_they_state(reference):
    answer = exactgame.value(7, 7, max_digits=10, game=Game(definition.stage))
    matrix = definition.stage(reference, 7, 7)
    row, column = ([share.fraction for share in mix] for mix in (answer.row, answer.column))
    floor = min(sum(p * matrix[i][j] for i, p in enumerate(row)) for j in (0, 1))
    ceiling = max(sum(q * matrix[i][j] for j, q in enumerate(column)) for i in (0, 1))
    assert sum(row) == sum(column) == 1
    assert 0 < ceiling - floor <= answer.gap < Fraction(1, 10**15)


def test_any_matrix_size_and_both_strategies(cli, game):
    file = game("def stage(f, n): return [[1, 0, 0], [0, 2, 0], [0, 0, 3], [0, 0, 0]] if n else 5")
    answer = cli("value", 1, "--game", file, "--json").json
    assert answer["value"]["fraction"] == "6/11"  # a diagonal game: 1 / (1 + 1/2 + 1/3)
    assert (answer["row"], answer["gap"]) == (["6/11", "3/11", "2/11", "0"], "0")
    assert answer["column"] == ["6/11", "3/11", "2/11"]
    assert cli("value", 0, "--game", file, "--json").json["row"] is None
    assert "column = (6/11, 3/11, 2/11)" in cli("value", 1, "--game", file).out


def test_thousands_of_levels():
    deep = Game(lambda f, n: [[1, 0], [0, f(n - 1)]] if n else 1)  # 1/f grows by 1 a level
    assert exactgame.value(5000, game=deep).value.fraction == Fraction(1, 5001)


def test_precision_rises_when_bounds_spread():
    # The doubling map loses a bit a level; with one-digit fractions, 1/11 is never exact.
    doubling = Game(lambda f, n: 2 * f(n - 1) - Fraction(1, 11) if n else Fraction(1, 11))
    assert exactgame.value(900, digits=5, max_digits=1, game=doubling).value.decimal == "0.09091"


@pytest.mark.parametrize(
    "body", ["max(v * v + 1, 1 + v**2) / 3", "min([abs(v - v) + v * v, 1]) / 3"]
)
def test_min_max_and_abs_need_no_decision(cli, game, body):
    assert cli("value", 40, "--game", game(EXPLODING.format(body))).status == 0


def test_an_undecidable_comparison_names_its_state_and_line(cli, game):
    outcome = cli("value", 40, "--game", game(EXPLODING.format("(v * v + 1) / 3 if v == v else 0")))
    assert outcome.status == 2
    assert "game.py, line 6, at state (19): cannot decide whether" in outcome.err


def test_exact_refuses_a_fraction_that_explodes(cli, game):
    file = game(EXPLODING.format("(v * v + 1) / 3"))
    assert len(cli("value", 15, "--game", file, "--exact").out) > 40_000
    assert "needs more than 200,000 digits" in cli("value", 40, "--game", file, "--exact").err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            "return f((n + 1) % 3)",
            "at state (1): the states form a cycle: (2) -> (0) -> (1) -> (2)",
        ),
        ("return f((n + 1) % 50)", "(4) -> (5) -> ... -> (0) -> (1) -> (2)"),
        ("return f(n + 1)", "runs away"),
        ("return f(n * n)", "runs away"),
        ("return f(n - 1)", "n keeps falling; is a base case missing?"),
        ("return f(n / 2)", "a coordinate cannot be the float 1.0"),
        ("return f(n, n)", "f takes 1 coordinate(s), but got 2"),
        ("return [[1, 1 / 2]]", "at state (2): row 1, column 2: the float 0.5 is not exact"),
        ("return 0.5 * f(0) if n else 1", "at state (2): the float 0.5"),
        ("return 1 / n", "at state (2): the float 0.5"),
        ("return [[1, 2], [3]]", "ragged: row 2 has length 1, but row 1 has length 2"),
        ("return [1, 2]", "a matrix is a list of rows"),
        ("return [[]]", "a matrix is a list of rows"),
        ("return '1'", "not str"),
        ("pass", "nothing was returned"),
        ("return 1 // (n - 2)", "at state (2): ZeroDivisionError"),
        ("raise SystemExit(0)", "SystemExit"),
        ("return f(0) ** 2**40 if n else Fraction(1, 3)", "the power is past the limit"),
        ("return f(n - 1) ** 40 + 1 if n else 10**100", "past the limit"),
    ],
)
def test_a_broken_stage_is_named_with_its_line(cli, game, monkeypatch, line, message):
    monkeypatch.setattr(depth_first, "MAX_VISITED_STATES", 500)
    outcome = cli("value", 2, "--game", game(f"def stage(f, n):\n    {line}"))
    assert (outcome.status, outcome.out) == (2, "")
    assert outcome.err.startswith("exactgame: game.py, line 3, at state (")
    assert message in outcome.err
    assert outcome.err.count("\n") == 1


def test_too_many_states_are_a_runaway_too(monkeypatch):
    monkeypatch.setattr(depth_first, "MAX_VISITED_STATES", 300)
    tree = Game(lambda f, n: f(2 * n) + f(2 * n + 1) if n < 2**40 else 1)
    with pytest.raises(exactgame.LimitError, match="runs away"):
        exactgame.value(1, game=tree)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def stage(f, n:", "game.py, line 2: SyntaxError"),
        ("import no_such_module", "game.py, line 2: ModuleNotFoundError"),
        ("raise SystemExit(0)", "game.py, line 2: SystemExit"),
        ("x = 1", "defines no stage"),
        ("stage = 1", "stage must be a function"),
        ("def stage(f, *state): return 0", "one named parameter for each coordinate"),
        ("def stage(f, n): return 0\ndef closed_form(n): return 0", "same state as stage(f, n)"),
        ("def stage(f, a, b): return 0", "has 2 coordinate(s), a b, but got 1"),
    ],
)
def test_a_broken_file_is_named(cli, game, source, message):
    outcome = cli("value", 2, "--game", game(source))
    assert outcome.status == 2
    assert message in outcome.err


def test_a_missing_file_and_a_bare_function_are_named():
    with pytest.raises(InputError, match="cannot read nowhere"):
        exactgame.value(1, game="nowhere.py")
    with pytest.raises(InputError, match="not a function"):
        exactgame.value(1, game=lambda f, n: 0)


def test_a_bare_except_cannot_swallow_a_missing_value(cli, game):
    source = """
    def stage(f, n):
        try:
            return f(n - 1) + 1 if n else 0
        except:
            return -1
    """
    assert cli("value", 9, "--game", game(source)).out == "f(9) = 9\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_file_may_print_import_a_neighbour_and_have_settings(cli, game, tmp_path, encoding):
    (tmp_path / "neighbour.py").write_text("STEP = 3")
    source = """
    from neighbour import STEP
    print("loading é")
    def stage(f, value, step=STEP):
        print("at", value)
        return f(value - 1) + step if value else 0
    """
    outcome = cli(
        "table", "--max", 1, "--digits", 0, "--format", "csv", "--game", game(source, encoding)
    )
    assert outcome.out == "x1,value,fraction\n0,0,0\n1,3,3\n"


def test_a_range_of_too_many_states_is_refused(cli, game):
    outcome = cli("table", "--game", game("def stage(f, a, b, c, d, e): return 0"))
    assert "past the limit of 10,000,000 states" in outcome.err


@pytest.mark.parametrize("handler", ["except Exception", "except"])
def test_a_handler_cannot_turn_undecided_into_an_answer(cli, game, handler):
    source = f"""
    def stage(f, n):
        if n < 16:
            return f(n - 1) ** 2 if n else Fraction(1, 3)
        try:
            return f(15) / (2 * f(15))  # tiny, so its bounds include 0; but it is not 0
        {handler}:
            return 0
    """
    assert cli("value", 16, "--game", game(source)).out.startswith("f(16) = 1/2")


def test_a_handler_cannot_hide_a_cycle_or_a_deeper_error(cli, game):
    source = """
    def stage(f, n):
        if n == 9:
            return 1 / 3
        try:
            return f(9) if n == 8 else f(1 - n)
        except:
            return 0
    """
    assert (
        "line 6, at state (1): the states form a cycle"
        in cli("value", 0, "--game", game(source)).err
    )
    assert "line 4, at state (9): the float" in cli("value", 8, "--game", game(source)).err


def test_each_game_gets_its_own_neighbours(tmp_path):
    for number in (1, 2):
        (tmp_path / str(number)).mkdir()
        (tmp_path / str(number) / "game.py").write_text("from rules import stage")
    for folder, number in (("1", 1), ("2", 2), ("2", 3)):
        (tmp_path / folder / "rules.py").write_text(f"def stage(f, n): return {number}")
        assert exactgame.value(0, game=tmp_path / folder / "game.py").value == number
    assert "rules" not in sys.modules


def test_a_wide_chance_move_is_not_started_again_for_each_outcome():
    calls = []

    def stage(f, level, n):
        calls.append(level)
        return sum(f(0, k) for k in range(n)) / n if level == 1 else f(level - 1, n) if level else n

    assert exactgame.value(100, 2001, game=Game(stage)).value == 1000
    assert calls.count(1) < 10


@pytest.mark.parametrize("wrap", ["cache(stage)", "partial(stage, extra=2)", "Callable()"])
def test_a_wrapped_stage_keeps_its_line(cli, game, wrap):
    source = f"""
    from functools import cache, partial
    def stage(f, n, extra=1): return [[1], []]
    class Callable:
        def __call__(self, f, n): return [[1], []]
    stage = {wrap}
    """
    line = 5 if wrap == "Callable()" else 3
    assert f"game.py, line {line}, at state (1)" in cli("value", 1, "--game", game(source)).err


def test_a_misspelt_closed_form_is_not_passed_over(cli, game):
    outcome = cli("verify", "--game", game("def stage(f, n): return 0\nclosedform = stage"))
    assert outcome.status == 2
    assert "defines closedform but no closed_form" in outcome.err


def test_the_way_out_of_converting_f_is_named(cli, game):
    outcome = cli("value", 1, "--game", game(EXPLODING.format("Fraction(v, 2)")))
    assert "f(n - 1) / 2" in outcome.err


def test_floor_and_ceiling(cli, game):
    source = "from math import ceil, floor\n" + EXPLODING.format("floor(7 * v) + 10 * ceil(7 * v)")
    assert cli("value", 1, "--game", game(source)).out == "f(1) = 32\n"


def test_near_optimal_strategies_are_not_printed_as_exact(cli, game):
    file = game(EXPLODING.format("[[v * v + 1, 0], [0, 1]]"))
    lines = cli("value", 30, "--game", file).out.splitlines()
    assert [line.split()[1] for line in lines] == ["~", ":", ":", "<="]
    assert "Quantity" in repr(exactgame.value(30, digits=5000, game=file))
