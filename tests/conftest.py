import json
import textwrap
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from exactgame.cli.main import run

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Run a command line in this process: `cli("value", 2, 2, "--json").json`."""

    def call(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return call


@pytest.fixture
def awkward_game(tmp_path):
    """A game whose names mean something in LaTeX, Markdown and HTML."""
    path = tmp_path / "50%_&{x}|$é.py"
    path.write_text("def stage(f, my_cards, b, λ): return my_cards - b * λ", encoding="utf-8")
    return path


@cache
def _reference(x, y):
    if y == 0:
        return Fraction(1), None, None
    if x == 0:
        return Fraction(1, y + 1), None, None
    a = Fraction(y, y + 1) * (1 - _reference(y - 1, x)[0])
    b, c, d = 1, a + Fraction(1, y + 1), 1 - _reference(y, x - 1)[0]
    ask = (d - b) / (a - c + d - b)
    return ask * a + (1 - ask) * b, 1 - ask, (d - c) / (a - c + d - b)


@pytest.fixture(scope="session")
def reference():
    """`reference(x, y, of)`: the contest's recursion on Fraction, sharing no code with ours."""
    return lambda x, y, of="value": _reference(x, y)[("value", "bluff", "call").index(of)]


@pytest.fixture
def game(tmp_path, monkeypatch):
    """Write a game file, whose own text begins on line 2."""
    monkeypatch.chdir(tmp_path)

    def write(source, encoding="utf-8"):
        text = "from fractions import Fraction\n" + textwrap.dedent(source).strip()
        (tmp_path / "game.py").write_text(text, encoding=encoding)
        return "game.py"

    return write
