"""What was released keeps working: names, signatures, records, flags, JSON keys and stored files.

`released/COMMIT.json` is what the functions below found in that release. A later release may add
to it, and may change nothing in it. To record a release, add its new calls below and run
`python tests/test_release.py COMMIT` with that release installed.
"""

import contextlib
import dataclasses
import importlib
import inspect
import io
import json
import pkgutil
import shutil
import sys
import tempfile
from enum import Enum
from fractions import Fraction
from pathlib import Path

import click
import pytest

import exactgame
import exactgame.testing
from exactgame.cli.main import run

GAME = "def stage(f, n): return [[1, 0], [0, f(n - 1)]] if n else 1\nclosed_form = lambda f, n: 1"
NAMED_GAME = """rows, columns = ["up", "down"], ["left", "right"]
def stage(f, n, prize=1): return [[prize, 0], [0, f(n - 1) if n else 2]]
"""
TREE = """EFG 2 R "Pennies" { "Ann" "Bob" } ""
p "" 1 1 "hides" { "heads" "tails" } 0
p "" 2 1 "guesses" { "heads" "tails" } 0
t "" 1 "" { 2 -2 }
t "" 2 "" { -1 1 }
p "" 2 1 0
t "" 2
t "" 3 "" { 1 -1 }
"""
FILES = {
    "game.py": GAME,
    "named.py": NAMED_GAME,
    "tree.efg": TREE,
    "tree.json": '{"strategies": [{"1": [0.5, 0.5]}, {"1": [0.5, 0.5]}]}',
    "labelled.csv": ",left,right\nup,2,-1\ndown,-1,1\n",
    "residues.csv": "x,y,residue\n1,1,4\n2,2,5\n",
    "states.txt": "1 1\n2 2\n",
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
    "Game with names": lambda: exactgame.Game(lambda f, n: 0, rows=["up"], columns=["left"]),
    "value --game --set": lambda: exactgame.value(1, game="named.py", set={"prize": 3}),
    "value --mod": lambda: exactgame.value(2, 2, mod=7),
    "table, iterated": lambda: list(exactgame.table(max=1)),
    "table, as records": lambda: exactgame.table(max=1).to_records(),
    "table --states": lambda: exactgame.table(states="states.txt"),
    "table --mod": lambda: exactgame.table(max=1, mod=7),
    "table --mod, iterated": lambda: list(exactgame.table(max=1, mod=7)),
    "table --mod, as records": lambda: exactgame.table(max=1, mod=7).to_records(),
    "table --of row": lambda: exactgame.table(max=1, of="row", game="named.py"),
    "table --of row, iterated": lambda: list(exactgame.table(max=1, of="row", game="named.py")),
    "table --of row, as records": (
        lambda: exactgame.table(max=1, of="row", game="named.py").to_records()
    ),
    "explain --game": lambda: exactgame.explain(1, game="named.py"),
    "verify --game": lambda: exactgame.verify(max=2, game="game.py"),
    "check --relative": lambda: exactgame.check("results.csv", max=2, relative="1e-6"),
    "check --mod": lambda: exactgame.check("residues.csv", mod=7),
    "check a function": lambda: exactgame.check(run=lambda x, y: 0.3, sample=9, max=5),
    "solve with labels": lambda: exactgame.solve("labelled.csv"),
    "solve a tree": lambda: exactgame.solve("tree.efg"),
    "certify a tree": lambda: exactgame.certify("tree.efg", "tree.json"),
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
    "value 1 --game named.py --set prize=3",
    "value 2 2 --mod 7",
    "table --states states.txt --decimals",
    "table --max 1 --mod 7",
    "table --max 1 --game named.py --of row",
    "explain 1 --game named.py",
    "check results.csv --max 2 --relative 1e-6",
    "check residues.csv --mod 7",
    "solve labelled.csv",
    "solve tree.efg",
    "certify tree.efg tree.json",
]
OTHER_CALLABLES = [
    "exactgame.testing.assert_matches",
    "exactgame.verification.theorems.checker.Step",
    "exactgame.verification.theorems.checker.check",
]
# The special methods that users call through Python's syntax, NumPy or a notebook.
PROTOCOLS = {"_repr_html_"} | {
    f"__{name}__" for name in ("array", "bool", "contains", "float", "getitem", "iter", "len")
}
FOLDER = Path(__file__).resolve().with_name("released")
STORED = FOLDER / "files"  # as the release of each format wrote them
RELEASES = {path.stem: json.loads(path.read_bytes()) for path in sorted(FOLDER.glob("*.json"))}


def released(part):
    """Parametrise a test by each entry of this part of each release, and what it held then."""
    entries = [
        pytest.param(key, held, id=f"{commit}: {key}")
        for commit, release in RELEASES.items()
        for key, held in release.get(part, {}).items()
    ]
    return pytest.mark.parametrize(("key", "held"), entries)


def write_files():
    for name, text in FILES.items():
        Path(name).write_text(text)


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files()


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


def only_gained_options(released, now):
    # A parameter that was required may have gained a default.
    kept = set(released) <= now | {parameter.partition("=")[0] for parameter in now}
    return kept and all("=" in parameter or "*" in parameter for parameter in now - set(released))


def is_record(value):
    return dataclasses.is_dataclass(value) or hasattr(value, "_fields")


def members(value):
    """What a record or a container holds, each with the step that leads to it."""
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
        names += [n for n in dir(type(value)) if isinstance(getattr(type(value), n), property)]
    else:
        names = getattr(value, "_fields", ())
    for name in (name for name in names if not name.startswith("_")):
        try:
            yield f".{name}", getattr(value, name)
        except exactgame.InputError:  # such as the policy of a tree that is not OpenSpiel's
            yield f".{name}", ()
    if isinstance(value, dict):
        for key, member in value.items():
            yield (f"[{key}]", member) if isinstance(key, str | int) else (".keys()[]", key)
    elif isinstance(value, list | tuple):
        yield from (("[]", member) for member in value)


def walk(value, path=""):
    yield path, value
    for step, member in members(value):
        yield from walk(member, path + step)


def attributes(result):
    """Every public field and property of a record, at any depth, with its type."""

    def described(path, value):
        if is_record(value) or isinstance(value, dict | list | tuple):
            return path
        if isinstance(value, Path | Enum):
            return f"{path}: {'Path' if isinstance(value, Path) else value.value}"
        return f"{path}: {type(value).__name__}"

    return {described(path, value) for path, value in walk(result)} - {""}


def methods_of(kind):
    public = (n for n in dir(kind) if n in PROTOCOLS or not n.startswith("_"))
    return [name for name in public if inspect.isfunction(getattr(kind, name))]


def methods(result):
    """The parameters of each method of a record, at any depth. `Quantity` has its own entries."""
    return {
        f"{path}.{name}": parameters(getattr(value, name))
        for path, value in walk(result)
        if is_record(value) and not isinstance(value, exactgame.Quantity)
        for name in methods_of(type(value))
    }


def printed_json(line):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        run([*line.split(), "--json"])
    return json.loads(printed.getvalue())


def flags(name):
    found = set()
    for parameter in importlib.import_module(f"exactgame.cli.{name}").command.params:
        if isinstance(parameter, click.Option):
            found |= {f"{flag}{'' if parameter.is_flag else ' VALUE'}" for flag in parameter.opts}
            found |= {f"{parameter.opts[0]} {c}" for c in getattr(parameter.type, "choices", ())}
    return found


def interface():
    """All that the tests below compare, as the installed release has it."""
    callables = [n for n in exactgame.__all__ if not n.endswith("Error")]
    callables += [f"Quantity.{name}" for name in methods_of(exactgame.Quantity)]
    paths = [*(f"exactgame.{name}" for name in callables), *OTHER_CALLABLES]
    commands = {line.split()[0] for line in COMMAND_LINES} | {"plot"}
    found = {
        "names": exactgame.__all__,
        "signatures": {path: parameters(pkgutil.resolve_name(path)) for path in paths},
        "flags": {command: flags(command) for command in sorted(commands)},
    }
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        write_files()
        found["json"] = {line: attributes(printed_json(line)) for line in COMMAND_LINES}
        shutil.rmtree("folder")
        results = {call: CALLS[call]() for call in CALLS}
        found["records"] = {call: attributes(result) for call, result in results.items()}
        found["methods"] = {call: methods(result) for call, result in results.items()}
    return found


def record_release(commit):
    """An entry a line."""

    def written(part):
        if isinstance(part, list):
            return json.dumps(part)
        lines = (f"  {json.dumps(k)}: {json.dumps(v, default=sorted)}" for k, v in part.items())
        return "{\n" + ",\n".join(lines) + "\n }"

    parts = (f' "{name}": {written(part)}' for name, part in interface().items())
    (FOLDER / f"{commit}.json").write_text("{\n" + ",\n".join(parts) + "\n}\n")


@pytest.mark.parametrize("commit", RELEASES)
def test_every_name_is_still_exported(commit):
    assert set(RELEASES[commit]["names"]) <= set(exactgame.__all__)
    assert all(hasattr(exactgame, name) for name in RELEASES[commit]["names"])


def test_errors_keep_their_bases():
    assert issubclass(exactgame.LimitError, exactgame.InputError)
    assert {exactgame.ExactGameError, ValueError} <= set(exactgame.InputError.__mro__)
    assert {exactgame.ExactGameError, ArithmeticError} <= set(exactgame.UndecidedError.__mro__)


@released("signatures")
def test_signatures_only_gain_optional_parameters(key, held):
    assert only_gained_options(held, parameters(pkgutil.resolve_name(key)))


@released("records")
def test_records_keep_their_fields(files, key, held):
    assert set(held) - attributes(CALLS[key]()) == set()


@released("methods")
def test_records_keep_their_methods(files, key, held):
    now = methods(CALLS[key]())
    assert held.keys() - now.keys() == set()
    assert [name for name in held if not only_gained_options(held[name], now[name])] == []


@released("flags")
def test_commands_keep_their_flags(key, held):
    assert set(held) - flags(key) == set()


@released("json")
def test_json_keeps_its_keys(files, key, held):
    assert set(held) - attributes(printed_json(key)) == set()


@pytest.mark.parametrize(
    ("name", "options", "rows"),
    [
        ("table-1.json", {}, 9),
        ("table-1.csv", {}, 9),
        ("table-1-decimals.json", {}, 9),
        ("table-1-residues.json", {"mod": 7}, 9),
        ("table-1-residues.csv", {"mod": 7}, 9),
        ("table-1-own-game.json", {"game": "named.py"}, 3),
    ],
)
def test_a_stored_table_opens_whole(files, name, options, rows):
    report = exactgame.check(STORED / name, **options)
    assert (report.ok, report.checked) == (True, rows)


@pytest.mark.parametrize(
    ("game", "name"), [("labelled.csv", "solution-1.json"), ("tree.efg", "tree-solution-1.json")]
)
def test_a_stored_solution_opens_whole(files, game, name):
    certificate = exactgame.certify(game, STORED / name)
    assert (certificate.ok, certificate.value_stated) == (True, True)
    assert certificate.lower == certificate.upper == Fraction(1, 5)


def test_a_strategy_table_of_version_1_keeps_its_shape(files):
    stored = json.loads((STORED / "strategy-table-1.json").read_bytes())
    written = printed_json("table --max 1 --game named.py --of row")
    assert {key: written[key] for key in stored} == stored


def test_the_step_checker_is_where_the_proofs_page_showed_it():
    from exactgame.verification.theorems.checker import Step, check

    check(Step("square", "0 <= p <= 1", "p*p <= p", certificate="0 <= p <= 1"), {})
    with pytest.raises(exactgame.UndecidedError):
        check(Step("strictly", "0 < p <= 1", "p*p < p", certificate="0 < p <= 1"), {})


if __name__ == "__main__":
    record_release(sys.argv[1])
