"""The engine on its own: what `f` takes, and what a failure leaves behind."""

from fractions import Fraction

import numpy as np
import pytest
from flint import fmpq

import exactgame
from exactgame.engine.arithmetic import RealArithmetic
from exactgame.engine.depth_first import Engine
from exactgame.engine.engine_values import EngineValues
from exactgame.errors import InputError, LimitError, UndecidedError
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import Effort
from exactgame.rules.game import Game

NEAR_ZERO = Enclosure(fmpq(-1, 99), fmpq(1, 99))


def engine(stage, arity=1):
    return Engine(stage, arity, RealArithmetic(Effort(64, 30)))


@pytest.mark.parametrize(
    ("asked", "error", "message"),
    [
        (
            (0.0, 0),
            InputError,
            "cannot be the float 0.0",
        ),  # though (0, 0) is known, and an equal key
        (([0], 0), InputError, "cannot be or hold a list"),
        ((0,), InputError, "takes 2 coordinate"),
        ((0, -(2**128)), LimitError, "runs away"),
        ((0, 2**128), LimitError, "runs away"),
    ],
)
@pytest.mark.parametrize("caught", [KeyError, InputError])
def test_f_refuses_what_is_no_state(asked, error, message, caught):
    def stage(f, x, y):
        try:
            return f(0, 0) + f(*asked) if x == 1 else 0
        except caught:
            return 7

    with pytest.raises(error, match=message):
        engine(stage, 2).value((1, 0))


def test_f_takes_numpy_integers_and_the_largest_coordinate():
    def stage(f, n):
        return f(np.int64(0)) + f(2**128 - 1) if n == 1 else n

    assert engine(stage).value((1,)) == 2**128 - 1


def test_a_failure_leaves_no_value_behind_and_spoils_no_other():
    def stage(f, n):
        return f(1) + 1 if n == 2 else 5 // (1 - n)

    solver = engine(stage)
    for _ in range(2):
        with pytest.raises(InputError, match="ZeroDivisionError"):
            solver.value((2,))
    assert not solver.knows((1,))
    assert solver.value((0,)) == 5


def test_a_doubt_that_is_caught_counts_when_the_matrix_is_asked_for():
    calls = []

    def stage(f, n):
        calls.append(n)
        try:
            return int(len(calls) == 2 and NEAR_ZERO > 0)
        except UndecidedError:
            return 1

    solver = engine(stage)
    with pytest.raises(UndecidedError, match="at state"):
        solver.stage((0,))
    assert solver.value((1,)) == 0
    assert solver.stage((0,)) == 0


def test_an_error_counts_when_the_matrix_is_asked_for():
    results = [5]
    with pytest.raises(InputError, match="IndexError"):
        engine(lambda f, n: results.pop()).stage((0,))


def test_a_handler_that_interrupts_the_engine_starts_no_other_state():
    def stage(f, n):
        assert n != 9999
        try:
            return f(n - 1) + 1 if n else 0
        except BaseException:
            return f(9999)

    assert engine(stage).value((600,)) == 600


def test_a_stage_that_needs_much_of_the_stack_itself():
    def through(frames, call):
        return through(frames - 1, call) if frames else call()

    def stage(f, n):
        return through(400, lambda: f(n - 1)) + 1 if n else 0

    assert engine(stage).value((12,)) == 12


def test_a_question_that_bounds_leave_open_gets_the_fraction():
    long = Fraction(1, 3**200)
    values = EngineValues(Game(lambda f, n: n * long), 1000)
    assert values.decide([(0,), (1,)], lambda _, value: value == long) == {(0,): False, (1,): True}


def test_a_base_case_asks_for_no_state():
    def stage(f, n):
        try:
            return f(n - 1) if n else 0
        except LookupError:
            return 0

    values = EngineValues(Game(stage), 30)
    assert (values.is_base_case((0,)), values.is_base_case((1,))) == (True, False)


def test_a_ball_is_sharp_even_where_bounds_spread():
    def stage(f, n):
        return f(0) * 2**80 if n else Fraction(1, 3**200)

    least, most = EngineValues(Game(stage), 1000).balls(np.array([[1]])).size_bounds()
    assert least[0] <= Fraction(2**80, 3**200) <= most[0] < 2**-60


def test_each_state_gets_the_precision_that_it_needs():
    def stage(f, n):
        return [Fraction(1, 3**200), Fraction(1, 3**300), Fraction(1, 3**900)][n]

    answers = EngineValues(Game(stage), 5).decide([(0,), (1,), (2,)], lambda _, value: value > 0)
    assert answers == {(0,): True, (1,): True, (2,): True}


def test_without_a_matrix_there_is_no_gap():
    assert exactgame.value(0, game=Game(lambda f, n: 5)).gap == 0


def test_a_table_gives_no_fractions_for_a_strategy_that_is_only_near_optimal():
    game = Game(lambda f, n: [[1 + Fraction(n, 3**200) * NEAR_ZERO, 0], [0, 1]])
    table = dict(exactgame.table(max=1, game=game, of="row"))
    assert [table[state].chances[0].fraction for state in table] == [Fraction(1, 2), None]


def test_digits_that_no_precision_settles_are_not_printed():
    with pytest.raises(UndecidedError, match="rounds"):
        exactgame.value(0, game=Game(lambda f, n: NEAR_ZERO))


def test_a_matrix_is_as_sharp_as_asked_though_a_rougher_one_is_at_hand():
    values = EngineValues(Game(lambda f, n: [[f(0)]] if n else Fraction(1, 3**99)), 1)
    values.enclosure((1,), Effort(8, 1))
    ((entry,),) = values.stage((1,), Effort(300, 1))
    assert entry.width < fmpq(1, 2**300)
