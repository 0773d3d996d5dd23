"""What `table` writes is read rightly by `check`, or refused."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from exactgame.errors import InputError
from exactgame.formats.results import ResultsSpec, read_results
from exactgame.formats.stored_table import TableHead, table_csv, table_json
from exactgame.numbers.quantity import Quantity

PRIME = 2**61 - 1
XY = ("x", "y")
THIRD = [((0, 2), Quantity.exactly(Fraction(1, 3), 3))]
GAMES = {
    1: "def stage(f, n):\n    return 1 if n == 0 else (f(n - 1) + n) / 97\n",
    3: "def stage(f, a, b, c):\n    return 1 + b + c if a == 0 else (f(a - 1, b, c) + 1) / 9973\n",
}


def test_csv_has_the_fraction_unless_told_otherwise():
    head = TableHead("g", "value", XY, 2, 3)
    assert "".join(table_csv(head, THIRD)) == "x,y,value,fraction\n0,2,0.333,1/3\n"
    assert "".join(table_csv(head, THIRD, fractions=False)) == "x,y,value\n0,2,0.333\n"


@pytest.mark.parametrize(("bounds", "written"), [(2, 2), ((0, 2), [0, 2]), (None, None)])
def test_any_bounds_are_written_and_read(saved, bounds, written):
    text = "".join(table_json(TableHead("g", "value", XY, bounds, 3), THIRD))
    assert json.loads(text)["max"] == written
    assert "mod" not in json.loads(text)
    assert read_results(saved(text), ResultsSpec(XY)).fraction.text(0) == "1/3"


@pytest.mark.parametrize("write", [table_csv, table_json])
def test_residues_come_back_whole(saved, write):
    path = saved("".join(write(TableHead("g", "value", XY, 2, 3, PRIME), [((0, 2), PRIME - 2)])))
    assert read_results(path, ResultsSpec(XY, modulus=PRIME)).value.exact(0) == PRIME - 2
    with pytest.raises(InputError, match="--mod"):
        read_results(path, ResultsSpec(XY, has_complement=True))


@pytest.mark.parametrize(("mod", "message"), [(7, "modulo '7'"), (None, "no residues")])
def test_a_table_of_another_modulus_is_refused(saved, mod, message):
    text = "".join(table_json(TableHead("g", "value", XY, 2, 3, mod), [((0, 2), 5)]))
    with pytest.raises(InputError, match=message):
        read_results(saved(text), ResultsSpec(XY, modulus=11))


@pytest.mark.parametrize("page", ["text", "markdown", "latex", "latex --fragment --frac"])
@pytest.mark.parametrize("numbers", ["", "--decimals", "--decimals --digits 40", "--mod 1000003"])
@pytest.mark.parametrize("states", ["--max 2", "--max 9", "--max 9,1", "list", 1, 3])
def test_a_page_is_refused_or_read_rightly(cli, saved, tmp_path, page, numbers, states):
    (tmp_path / "states").write_text("1 1\n2 1\n9 8\n")
    (tmp_path / "game.py").write_text(GAMES.get(states, ""))
    game = ["--game", tmp_path / "game.py"] if states in GAMES else []
    which = {"list": ["--states", tmp_path / "states"], 1: ["--max", 9], 3: ["--max", 2]}
    options = [*game, *(which.get(states) or states.split()), *numbers.split()]
    if "--mod" in numbers or "--decimals" in numbers:
        page = page.removesuffix(" --frac")
    written = cli("table", *options, "--format", *page.split())
    assert written.status == 0, written.err
    spec = ResultsSpec(
        {1: ("n",), 3: ("a", "b", "c")}.get(states, XY),
        modulus=1000003 if "--mod" in numbers else None,
    )
    stored = read_results(saved(cli("table", *options, "--format", "csv").out), spec)
    try:
        claims = read_results(saved(written.out), spec)
    except InputError:
        assert states != 1 or "latex" in page or not numbers  # a plain list of one coordinate reads
        return
    assert claims.states.tolist() == stored.states.tolist()
    assert claims.value.nearest_floats() == pytest.approx(stored.value.nearest_floats(), abs=1e-14)


@pytest.mark.parametrize(("form", "cause"), [("csv", "'action'"), ("json", "strategy-table")])
def test_a_table_of_strategies_is_refused(cli, saved, form, cause):
    game = Path(__file__).parents[2] / "examples" / "inspection.py"
    written = cli("table", "--game", game, "--max", 2, "--of", "row", "--format", form)
    outcome = cli("check", saved(written.out), "--game", game)
    assert (written.status, outcome.status) == (0, 2)
    assert cause in outcome.err


VERSION_2_STATES = [(-2, "1"), ((1, None), frozenset({"a"})), ("deuce", Fraction(1, 2))]
VERSION_2_CSV = """x,y,value,fraction
-2,"'1'",0.333,1/3
"(1,None)","frozenset({'a'})",0.333,1/3
deuce,"Fraction(1,2)",0.333,1/3
"""
VERSION_2_JSON = """\
{"format": "exactgame-table", "version": 2, "game": "g", "of": "value", "coordinates": ["x", "y"], \
"max": null, "digits": 3, "rows": [
{"state": [-2, "1"], "value": THIRD},
{"state": [[1, null], {"frozenset": ["a"]}], "value": THIRD},
{"state": ["deuce", {"fraction": "1/2"}], "value": THIRD}
]}
""".replace("THIRD", '{"fraction": "1/3", "decimal": "0.333", "lower": "1/3", "upper": "1/3"}')


@pytest.mark.parametrize(
    ("write", "text"), [(table_csv, VERSION_2_CSV), (table_json, VERSION_2_JSON)]
)
def test_version_2_keeps_its_shape_and_stays_readable(saved, write, text):
    rows = [(state, THIRD[0][1]) for state in VERSION_2_STATES]
    assert "".join(write(TableHead("g", "value", XY, None, 3, version=2), rows)) == text
    claims = read_results(saved(text), ResultsSpec(XY, any_states=True))
    assert list(map(tuple, claims.states.tolist())) == VERSION_2_STATES
