"""What was released keeps working: names, signatures, record fields, flags and JSON keys.

`released.json` is what the functions below found in release 0.1.0. A later release may add to it,
and may change nothing in it.
"""

import dataclasses
import importlib
import inspect
import json
from enum import Enum
from pathlib import Path

import click
import pytest

import exactgame
import exactgame.testing

GAME = "def stage(f, n): return [[1, 0], [0, f(n - 1)]] if n else 1\nclosed_form = lambda f, n: 1"
FILES = {
    "game.py": GAME,
    "matrix.csv": "2,-1\n-1,1\n",
    "symbols.csv": "2*p,0\n0,1-p\n",
    "claim.json": '{"row": [0.5, 0.5], "column": [0.5, 0.5]}',
    "results.csv": "x,y,value\n1,1,0.5\n2,2,0.6\n",
}
CALLS = {
    "value": lambda: exactgame.value(2, 2),
    "value --game": lambda: exactgame.value(2, game="game.py"),
    "table": lambda: exactgame.table(max=1),
    "explain": lambda: exactgame.explain(2, 2),
    "verify": lambda: exactgame.verify(max=2, precision="float32"),
    "prove": lambda: exactgame.prove(),
    "audit": lambda: exactgame.audit(1, 1),
    "check": lambda: exactgame.check("results.csv"),
    "cases": lambda: exactgame.cases("folder", max=1),
    "solve": lambda: exactgame.solve("matrix.csv"),
    "solve symbols": lambda: exactgame.solve("symbols.csv"),
    "certify": lambda: exactgame.certify("matrix.csv", "claim.json"),
    "Game": lambda: exactgame.Game(lambda f, n: 0),
}
COMMAND_LINES = [
    "value 2 2",
    "value 2 --game game.py",
    "table --max 1",
    "explain",
    "explain 2 2",
    "verify --max 2 --precision float32",
    "verify --max 2 --game game.py",
    "prove",
    "audit 1 1",
    "check results.csv",
    "cases folder --max 1",
    "solve matrix.csv",
    "solve symbols.csv",
    "certify matrix.csv claim.json",
]
RELEASED = json.loads(Path(__file__).with_name("released.json").read_text(encoding="utf-8"))


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


def named(path):
    module, _, name = path.rpartition(".")
    return getattr(importlib.import_module(module), name)


def parameters(function):
    """Each parameter with its default, and its position if it can be passed by position."""
    found = set()
    for position, p in enumerate(inspect.signature(function).parameters.values()):
        place = position if p.kind < p.KEYWORD_ONLY else "keyword"
        if p.default is p.empty:
            found.add(f"{place}: {'*' * (p.kind is p.VAR_POSITIONAL)}{p.name}")
        else:
            found.add(f"{place}: {p.name}={'a function' if callable(p.default) else p.default}")
    return found


def attributes(value, path=""):
    """Every public field and property of a record, at any depth, with its type."""
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
        names += [n for n in dir(type(value)) if isinstance(getattr(type(value), n), property)]
        members = [(f"{path}.{n}", getattr(value, n)) for n in names if not n.startswith("_")]
    elif isinstance(value, dict):
        members = [(f"{path}[{key}]", member) for key, member in value.items()]
    elif isinstance(value, list | tuple):
        members = [(f"{path}[]", member) for member in value]
    elif isinstance(value, Path | Enum):
        return {f"{path}: {'Path' if isinstance(value, Path) else value.value}"}
    else:
        return {f"{path}: {type(value).__name__}"}
    return {path}.union(*(attributes(member, place) for place, member in members)) - {""}


def flags(name):
    found = set()
    for parameter in importlib.import_module(f"exactgame.cli.{name}").command.params:
        if isinstance(parameter, click.Option):
            found |= {f"{flag}{'' if parameter.is_flag else ' VALUE'}" for flag in parameter.opts}
            found |= {f"{parameter.opts[0]} {c}" for c in getattr(parameter.type, "choices", ())}
    return found


def test_every_name_is_still_exported():
    assert set(RELEASED["names"]) <= set(exactgame.__all__)
    assert all(hasattr(exactgame, name) for name in RELEASED["names"])


def test_errors_keep_their_bases():
    assert issubclass(exactgame.LimitError, exactgame.InputError)
    assert {exactgame.ExactGameError, ValueError} <= set(exactgame.InputError.__mro__)
    assert {exactgame.ExactGameError, ArithmeticError} <= set(exactgame.UndecidedError.__mro__)


@pytest.mark.parametrize("path", RELEASED["signatures"])
def test_signatures_only_gain_optional_parameters(path):
    released, now = set(RELEASED["signatures"][path]), parameters(named(path))
    # A parameter that was required may have gained a default.
    assert released <= now | {parameter.partition("=")[0] for parameter in now}
    assert all("=" in parameter or "*" in parameter for parameter in now - released)


@pytest.mark.parametrize("call", CALLS)
def test_records_keep_their_fields(files, call):
    assert set(RELEASED["records"][call]) - attributes(CALLS[call]()) == set()


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_commands_keep_their_flags(command):
    assert set(RELEASED["flags"][command]) - flags(command) == set()


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_json_keeps_its_keys(cli, files, line):
    assert set(RELEASED["json"][line]) - attributes(cli(*line.split(), "--json").json) == set()


def test_the_step_checker_is_where_the_proofs_page_showed_it():
    from exactgame.verification.theorems.checker import Step, check

    check(Step("square", "0 <= p <= 1", "p*p <= p", certificate="0 <= p <= 1"), {})
    with pytest.raises(exactgame.UndecidedError):
        check(Step("strictly", "0 < p <= 1", "p*p < p", certificate="0 < p <= 1"), {})
