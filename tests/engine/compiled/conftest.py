import contextlib

import pytest

from exactgame.engine import fast_route
from exactgame.engine.compiled.program import Program, StoppedError
from exactgame.formulas.read import read_formula
from exactgame.progress import silent
from exactgame.rules.game_file import load_game


@pytest.fixture
def compiled(game):
    """`compiled(text)(*state)`: the value by compiled code alone, or None where it stops."""

    def load(text, prime=None):
        loaded = load_game(game(text))
        formula, programs = read_formula(loaded.stage, loaded.coordinates), []

        def value(*state):
            with contextlib.suppress(StoppedError):
                program = (programs or [Program(loaded.stage, formula, prime, silent)]).pop()
                (row,) = program.rows(state)
                programs.append(program)
                return program.value(row)
            return None

        return value

    return load


@pytest.fixture
def on_both_routes(cli, monkeypatch):
    """A command's outcome with compiled code from the start, and by the engine alone."""

    def run(*arguments):
        outcomes = []
        for is_large in (True, False):
            with monkeypatch.context() as patch:
                patch.setattr(fast_route.FastRoute, "proves_large", lambda *_, on=is_large: on)
                outcomes.append(cli(*arguments))
        return outcomes

    return run
