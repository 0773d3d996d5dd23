"""Commands take compiled code by themselves, and say the same with it as without."""

import gc
import subprocess
import sys
import weakref
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import exactgame
from exactgame.engine import depth_first
from exactgame.engine.compiled import program
from exactgame.engine.engine_values import EngineValues
from exactgame.progress import Note
from exactgame.rules.game_file import load_game

WALK = """
def stage(f, x, y):
    if x <= 0 or y <= 0:
        return Fraction(x, x + 7) if x > 0 else 0
    return (x * f(x - 1, y) + y * f(x, y - 1) + f(x, y)) / (x + y + 1)
"""
CARDS = """
def stage(f, x, y):
    if x == 0 or y == 0:
        return Fraction(1, y + 1)
    a = Fraction(y, y + 1) * (1 - f(y - 1, x))
    return [[a, a + Fraction(1, y + 1)], [1, 1 - f(y, x - 1)]]
"""
PATHS = "def stage(f, x, y): return max(f(x - 1, y) + x % 7, f(x, y - 1) - y % 5) if x * y else 0"


@pytest.fixture
def small_engine(monkeypatch):
    """The engine refuses a large job, so that only compiled code can do one."""
    monkeypatch.setattr(depth_first, "MAX_VISITED_STATES", 12_000)


def notes_of(call, *arguments, **options):
    tasks = []
    result = call(*arguments, progress=lambda task, *_: tasks.append(task), **options)
    return result, [task for task in tasks if isinstance(task, Note)]


@pytest.mark.parametrize(
    "command",
    [
        "value 30 30",
        "value 30 30 --decimals",
        "value 30 30 --decimals --digits 40",
        "value 3 2",
        "value 30 30 --json",
        "value 30 30 --mod 998244353",
        "value 3 2 --mod 2",
        "table --max 12",
        "table --max 12 --decimals --format csv",
        "table --max 12 --format csv",
        "table --max 12 --mod 10007",
    ],
)
@pytest.mark.parametrize("text", [WALK, PATHS])
def test_both_routes_print_the_same(game, on_both_routes, text, command):
    fast, slow = on_both_routes(*command.split(), "--game", game(text))
    assert fast == slow


def test_every_command_that_needs_only_digits_is_compiled(game, cli, small_engine, tmp_path):
    path, true = game(CARDS), exactgame.value(150, 150, digits=20).value.decimal
    (tmp_path / "states.txt").write_text("150 150")
    (tmp_path / "results.csv").write_text(f"x,y,value\n150,150,{true}")
    listed = "--game", path, "--states", "states.txt"
    for options in ([], ["--decimals"]):
        printed = cli("value", 150, 150, "--game", path, *options).out
        assert true[:15] in printed
        assert "row " in printed
        assert true[:15] in cli("table", *listed, *options).out
    assert cli("check", "results.csv", "--game", path).status == 0
    assert cli("cases", "tests", *listed).status == 0
    assert (tmp_path / "tests" / "1-150-150.out").read_text().split() == [true]
    values = EngineValues(load_game(path), 10_000)
    assert set(values.reachable((150, 150))) == set(product(range(151), repeat=2)) - {(0, 0)}
    assert values.balls(np.array([[150, 150]])).high[0] == pytest.approx(float(true))


def test_residues_and_whole_numbers_are_compiled(game, small_engine):
    path = game("def stage(f, n): return (f(n) + f(n - 1) + n) / 2 if n else 0")
    assert exactgame.value(50_000, game=path, mod=10007).residue == 50_000 * 50_001 // 2 % 10007
    path = game("def stage(f, n): return f(n - 1) + n * 10**9 + 1 if n else 0")
    true = 50_000 * 50_001 // 2 * 10**9 + 50_000
    assert exactgame.value(50_000, game=path).value.fraction == true
    assert EngineValues(load_game(path), 1).balls(np.array([[50_000]])).enclosure(0) == true


@pytest.mark.parametrize(
    "last",
    [
        "Fraction(1, n - 5)",
        "1 / f(0)",
        "[1, 2][n]",
        "n / 2",
        "f(0) + int(n / 2 > 2)",
        "f()",
        "f(0, 1)",
        "f(n) + 1",
        "f(n) * f(n) / 2",
        "f(6) - 1",
        "2**70",
        "(n + 10) ** 30",
        "int(f(0) + Fraction(1, 3) * 3 == 1)",
        "int(f(0) + Fraction(1, 3) + Fraction(1, 10**40) > Fraction(1, 3))",
        "[[1, 0, 0], [0, 1, 0], [0, 0, 1]]",
        "f(n * 10**18) if n == 5 else 0",
    ],
)
def test_what_compiled_code_cannot_do_ends_as_on_the_engine(game, on_both_routes, last):
    path = game(f"""
        def stage(f, n):
            if n == 0 or n > 100:
                return Fraction(0)
            if n == 5:
                return {last}
            return f(n - 1) + 1""")
    fast, slow = on_both_routes("value", 50, "--game", path, "--decimals")
    assert fast == slow


def test_a_fraction_as_a_coordinate_is_not_cut_to_an_integer(game):
    values = EngineValues(load_game(game("def stage(f, x): return x * Fraction(1)")), 30)
    states = np.array([[Fraction(n, 2)] for n in range(12_000)], object)
    assert values.balls(states).high[3] == 1.5
    assert values.decide([(Fraction(3, 2),)], lambda _, value: value == Fraction(3, 2)).popitem()[1]


def test_the_first_error_is_the_engines_first(game, on_both_routes):
    path = game(
        "def stage(f, n): return f(2 * n) + f(2 * n + 1) if n < 8 else Fraction(1, n // 99)"
    )
    fast, slow = on_both_routes("value", 1, "--game", path)
    assert fast == slow
    assert "at state (8)" in fast.err


def test_a_failure_deep_in_a_game_is_reported_without_the_engines_search(game, small_engine):
    path = game("def stage(f, n): return f(n - 1) + Fraction(1, n - 50_000) if n else 0")
    with pytest.raises(exactgame.InputError, match=r"line 2, at state \(50000\): ZeroDivision"):
        exactgame.value(100_000, game=path, decimals=True)


def test_a_missing_base_case_is_found_early(game, on_both_routes):
    fast, slow = on_both_routes("value", 3, "--game", game("def stage(f, n): return f(n - 1) / 2"))
    assert fast == slow
    assert "n keeps falling" in fast.err


@pytest.mark.parametrize(("limit", "words"), [("MAX_STATES", "99,000 states"), ("MAX_BYTES", "GB")])
def test_the_limits(game, monkeypatch, limit, words):
    monkeypatch.setattr(program, limit, 99_000)
    path = game("def stage(f, n): return f(n + 1) / 2 if n < 10**9 else 1")
    with pytest.raises(exactgame.LimitError, match=f"line 2, at .*{words}: n keeps rising"):
        exactgame.value(0, game=path, decimals=True)


def test_progress_is_reported_and_an_interrupt_spoils_nothing(game):
    counts = []

    def progress(task, done, total):
        if done > 10_000:
            counts.append(done)
            if len(counts) == 3:
                raise KeyboardInterrupt

    values = EngineValues(load_game(game(CARDS)), 10_000, progress).showing(0)
    with pytest.raises(KeyboardInterrupt):
        values.quantity((500, 500), 15)
    assert counts == sorted(set(counts))
    assert values.quantity((500, 500), 15).decimal == exactgame.value(500, 500).value.decimal


@pytest.mark.parametrize(
    ("line", "obstacle"),
    [
        ("n.bit_length()", "line 3: cannot read `.bit_length`"),
        ("[[1, 2, 3], [3, 2, 1]]", "line 3: cannot compile a matrix game larger than 2×2"),
        ("(n + 10) ** 30", "line 3, at state (0): this needs longer numbers"),
        (
            "1 + min(f(n), 0)",
            "line 3, at state (0): iteration does not prove the values of this cycle",
        ),
    ],
)
def test_the_line_that_prevents_compiled_code_is_named(game, line, obstacle):
    path = game(f"def stage(f, n):\n    if n == 0: return {line}\n    return f(n - 1)")
    _, notes = notes_of(exactgame.value, 12_000, game=path, decimals=True)
    assert notes == [f"game.py, {obstacle}, so the game is solved without compiled code"]
    assert not notes_of(exactgame.value, 60, game=path, decimals=True)[1]


def test_without_llvmlite_the_engine_does_it_all(game, monkeypatch):
    monkeypatch.setitem(sys.modules, program.__name__, None)
    path = game("def stage(f, n): return f(n - 1) + Fraction(1, 2) if n else 0")
    found, (note,) = notes_of(exactgame.value, 12_000, game=path, decimals=True)
    assert found.value.lower == 6000
    assert "llvmlite cannot be loaded" in note


@pytest.mark.parametrize(("size", "loaded"), [(20, []), (200, ["llvmlite"])])
def test_only_a_large_game_loads_llvm_and_none_loads_numpy(game, size, loaded):
    script = (
        f"import sys, exactgame; exactgame.value({size}, {size}, game='{game(WALK)}', decimals=1)"
        "; print(*sorted({'llvmlite', 'numpy'} & sys.modules.keys()))"
    )
    root = str(exactgame.__path__[0]) + "/.."
    printed = subprocess.check_output([sys.executable, "-c", script], env={"PYTHONPATH": root})
    assert printed.decode().split() == loaded


def test_the_memory_is_freed_without_a_collection(game):
    values = EngineValues(load_game(game(WALK)), 1)
    assert values.quantity((100, 100), 5).lower > Fraction(1, 10)
    search = weakref.ref(values._quick.fast._program._search)
    gc.disable()
    try:
        del values
        assert search() is None
    finally:
        gc.enable()


def test_a_short_fraction_that_the_bounds_hold_by_chance_is_not_sought(game, cli, small_engine):
    path = game("def stage(f, n, more=0): return f(n - 1) / 2 + 1 if n else 2 + Fraction(more)")
    # The first is 2 + 2^-50000. The second is 2, which only the engine can show.
    assert cli("value", 50_000, "--game", path, "--set", "more=1").out.startswith("f(50000) ~ 2.0")
    assert "past the limit" in cli("value", 50_000, "--game", path).err


def test_long_code_is_compiled_only_for_a_job_that_repays_it(game, monkeypatch):
    monkeypatch.setattr(program, "MAX_OPERATIONS", 100)
    path = game("def stage(f, n): return sum(f(n - k) for k in range(1, 99)) / 98 if n > 0 else 1")
    assert not notes_of(exactgame.value, 70, game=path, decimals=True)[1]
    (note,) = notes_of(exactgame.value, 700, game=path, decimals=True)[1]
    assert note.startswith("game.py: its formulas are too long to compile")
