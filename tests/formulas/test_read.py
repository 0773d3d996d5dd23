import functools
import importlib.util
import itertools
from fractions import Fraction
from pathlib import Path

import pytest

from exactgame.expressions import Ask, Branch, Failure, Kind, Loop, Op, Require
from exactgame.formulas.read import read_formula
from exactgame.formulas.source import UnreadableError
from exactgame.rules.game_file import load_game

EXAMPLES = Path(__file__).parents[2] / "examples"


def ends(formula):
    return [block.end for block in formula.body.blocks() if not isinstance(block.end, Branch)]


@pytest.mark.parametrize("name", ["duel", "inspection", "island", "pig", "solitaire_pig"])
def test_the_examples(name, agrees):
    game = load_game(EXAMPLES / f"{name}.py")
    formula = read_formula(game.stage, game.coordinates)
    for state in itertools.product([0, 1, 3, 98], repeat=len(game.coordinates)):
        assert agrees(game.stage, formula, state)


def test_steps_keep_their_order_and_lines_even_if_unused(game_of):
    game = game_of("""
        def stage(f, n):
            f(n - 1)
            Fraction(1, n)
            unused = [f(k) for k in range(n * n + 1)]
            return 0
    """)
    body = read_formula(game.stage, ["n"]).body
    assert [(type(step), step.place.line) for step in body.steps] == [(Ask, 5), (Require, 6)]
    assert [(type(step), step.place.line) for step in body.end.then.steps] == [(Loop, 7)]


def test_paths_that_no_state_takes_are_left_out(game_of):
    game = game_of("def stage(f, n): return sum(f(n - k) for k in range(1, 11) if k <= n)")
    assert len(ends(read_formula(game.stage, ["n"]))) == 11


def test_choices_and_tables_do_not_fork(game_of):
    game = game_of("""
        T = [[1, 2], [3, 4]]
        def stage(f, n): return max(f(0), abs(n) + int(n > 3), T[n][n - 1])
    """)
    (end,) = ends(read_formula(game.stage, ["n"]))
    assert (end.value.op, end.value.args[2].op) == (Op.MAX, Op.ENTRY)


def test_arrays_of_fractions(game_of, agrees):
    game = game_of("""
        import numpy as np
        P = np.array([[[1, 1], [3, 1]], [[0, 2], [1, 9]]], dtype=object) * Fraction(1, 10)
        def stage(f, s):
            return max(P[a, 0, s] + sum(p * f(t) for t, p in enumerate(P[a][s])) for a in range(2))
    """)
    formula = read_formula(game.stage, ["s"])
    assert [agrees(game.stage, formula, (s,)) for s in (-3, -2, 0, 1, 2)] == [0, 1, 1, 1, 0]


@pytest.mark.parametrize("text", ["n / 2", "1 / 3", "2 ** -1", "None", "[]", "[[1], [1, 2]]"])
def test_what_is_no_exact_result_is_a_failure(game_of, text):
    (end,) = ends(read_formula(game_of(f"def stage(f, n): return {text}").stage, ["n"]))
    assert isinstance(end, Failure)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("return isinstance(n, int)", "`isinstance`"),
        ("return n is SEVEN", "`is`"),
        ("return 0.5 * f(n)", "the float 0.5"),
        ("return min(1, Fraction(n, 3)) / 2", "gives a float"),
        ("return sum(f(k) for k in range(n) if k % 2) / 2", "gives a float"),
        ("return Fraction(f(n), 2)", "`Fraction` on what `f` returns"),
        ("return n.bit_length()", "`.bit_length`"),
        ("return math.sqrt(n)", "`sqrt`"),
        ("return statistics.mean([n])", "`mean`"),
        ("return max([n], key=abs)", "`key=`"),
        ("return np.arange(3)[n]", "`arange`"),
        ("return NUMBERS[n]", "`ndarray`"),
        ("return OBJECTS[n > 0]", "`bool` as an index"),
        ("return f(Fraction(n, 2))", "a coordinate"),
        ("return (m := n)", "`:=`"),
        ("MEMO.append(n)", "`.append`"),
        ("MEMO[0] = n", "a change"),
        ("mine = MEMO; mine += [n]", "a `list`"),
        ("seen = []; return sum(seen.append(k) or len(seen) for k in range(n))", "a change"),
        ("once = (k for k in (1, 2)); return sum(sum(once) for k in range(n))", "an iterator"),
        ("for k in range(n): pass", "a loop whose length depends on the state"),
        ("while n: n -= 1", "nested more than 150 deep"),
        ("return sum(1 for k in range(2, 11) if n % k)", "more than 256 paths"),
        ("while True: pass", "operations"),
        ("return stage(f, 0)", "nest"),
        ("if 0: yield", "`yield`"),
        ("global SEVEN", "`global`"),
        ("try: return 1\n    except: pass", "`try`"),
    ],
)
def test_the_rest_is_declined_by_name_and_line(game_of, line, named):
    game = game_of(
        "import statistics, numpy as np\n"
        "SEVEN, MEMO, NUMBERS, OBJECTS = 7, [0], np.arange(3), np.array([1, 2], dtype=object)\n"
        f"def stage(f, n):\n    {line}"
    )
    with pytest.raises(UnreadableError, match=r"game0\.py, line 7: cannot read") as caught:
        read_formula(game.stage, ["n"])
    assert named in str(caught.value)


def test_names_mean_the_live_objects(game_of, agrees):
    game = game_of("""
        def min(a, b): return a + b
        comb, SIZE = max, 3
        SIZE += 1
        def stage(f, n): return min(n, SIZE) * comb(n, 2)
    """)
    assert agrees(game.stage, read_formula(game.stage, ["n"]), (5,))


def test_lambdas_closures_and_partials(agrees):
    def scaled(by):
        return lambda f, n, plus=0: by * f(n - 1) + plus

    pair = (lambda f, n: n + 1), (lambda f, n: n + 2)
    nested = (lambda: lambda f, n: n * 3)()
    for stage in (*pair, nested, scaled(4), functools.partial(scaled(5), plus=Fraction(1, 2))):
        assert agrees(stage, read_formula(stage, ["n"]), (7,))


def test_the_builtin_max_may_return_an_int():
    with pytest.raises(UnreadableError, match="gives a float"):
        read_formula(lambda f, n: max(f(n - 1), 0) / 2, ["n"])


def test_a_symbol_replaces_a_parameter_that_was_set(game_of, agrees):
    game = game_of("def stage(f, n, goal=3): return goal - n").with_parameters({"goal": 5})
    assert agrees(game.stage, read_formula(game.stage, ["n"], {"goal": Kind.INT}), (1,), goal=9)


def test_a_game_file_is_read_as_it_was_loaded(tmp_path, agrees):
    (path := tmp_path / "game.py").write_text("def stage(f, n): return n + 1", encoding="utf-16")
    game = load_game(path)
    path.write_text("def stage(f, n): return n + 2")
    assert agrees(game.stage, read_formula(game.stage, ["n"]), (1,))


def test_source_that_is_not_the_running_code_is_declined(tmp_path):
    (path := tmp_path / "edited.py").write_text("def stage(f, n): return n + 1")
    spec = importlib.util.spec_from_file_location("edited", path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    path.write_text("def stage(f, n): return n + 2")
    with pytest.raises(UnreadableError, match="differs from the code that runs"):
        read_formula(module.stage, ["n"])
    with pytest.raises(UnreadableError, match="cannot be found"):
        read_formula(eval("lambda f, n: n", {}), ["n"])


def test_a_decorator_is_read_as_what_it_makes(game_of, agrees):
    game = game_of("""
        import functools
        def doubled(function):
            @functools.wraps(function)
            def wrapper(f, n): return 2 * function(f, n)
            return wrapper
        @doubled
        def stage(f, n): return n + 1
    """)
    assert agrees(game.stage, read_formula(game.stage, ["n"]), (4,))


def test_a_symbol_may_not_have_a_coordinates_name():
    with pytest.raises(UnreadableError, match="both a coordinate and a symbol"):
        read_formula(lambda f, k, n=1: k + n, ["n"], {"n": Kind.INT})
