"""The float solver that Coq reasons about is the Python one, in its text and in its bits.

Coq checks the bit patterns in Binary64Examples.v. These tests only read them, and need no Coq.
"""

import ast
import inspect
import re
import struct
from pathlib import Path

import pytest

from exactgame.guess_it import float_solver
from exactgame.guess_it.theorems.rounding_steps import ERROR_PER_CARD

COQ = Path(__file__).parents[2] / "proofs" / "coq"
EXAMPLE = re.compile(r"^Example \w+ : bits (\d+) (\d+) = 0x([0-9a-f]{16})\.$", re.M)


def read(name):
    return (COQ / name).read_text(encoding="utf-8")


def states_that_differ():
    source = read("Binary64Examples.v")
    in_coq = {(int(x), int(y)): bits for x, y, bits in EXAMPLE.findall(source)}
    assert len(in_coq) == source.count("Example bits") >= 15
    grid = float_solver.float_grid(max(map(max, in_coq)), "float64")
    return [state for state, bits in in_coq.items() if struct.pack(">d", grid[state]).hex() != bits]


def is_in_coq(python_source):
    """Whether FloatSolver.v defines this function, with the same lines in Coq's syntax."""
    (function,) = ast.parse(python_source).body
    *assignments, result = (
        ast.get_source_segment(python_source, statement)
        for statement in function.body
        if not isinstance(statement, ast.Expr)  # the docstring
    )
    parameters = " ".join(parameter.arg for parameter in function.args.args)
    lets = "".join(f"let {line.replace('=', ':=')} in " for line in assignments)
    head = f"Definition {function.name} ({parameters} : T) : T :="
    definition = f"{head} {lets}{result.removeprefix('return ')}."
    return definition in " ".join(read("FloatSolver.v").split())


def test_the_bits_that_coq_computes_are_the_solvers():
    assert states_that_differ() == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("y / (y + 1) * (1 - A)", "y * (1 - A) / (y + 1)"),
        ("y / (y + 1) * (1 - A)", "y * ((1 - A) / (y + 1))"),
        ("a - c + d - b", "a + d - c - b"),
        ("a - c + d - b", "a - b - c + d"),
        ("(d - b) /", "-B /"),
        ("(d - b) / (a - c + d - b)", "1 / (a - c + d - b) * (d - b)"),
        ("p * a + (1 - p) * b", "p * a + b - p * b"),
        ("p * a + (1 - p) * b", "b - p * (b - a)"),
    ],
)
def test_another_order_of_operations_is_caught(monkeypatch, old, new):
    source = inspect.getsource(float_solver.float_step)
    assert source.count(old) == 1
    planted = dict(vars(float_solver))
    exec(source.replace(old, new), planted)
    # The change is one of rounding alone.
    assert planted["float_step"](0.3, 0.4, 5) == pytest.approx(float_solver.float_step(0.3, 0.4, 5))
    monkeypatch.setattr(float_solver, "float_step", planted["float_step"])
    assert states_that_differ()


@pytest.mark.parametrize("function", [float_solver.float_edge, float_solver.float_step])
def test_coq_spells_each_formula_as_python_does(function):
    assert is_in_coq(inspect.getsource(function))


def test_another_order_that_gives_the_same_bits_is_caught_by_its_text():
    source = inspect.getsource(float_solver.float_step)
    assert not is_in_coq(source.replace("a - c + d - b", "(a - c) + (d - b)"))


def test_coq_and_prove_state_the_same_bound():
    assert f"<= {ERROR_PER_CARD} * (INR x + INR y) / 2 ^ 53.\n" in read("Binary64.v")
