"""States that are no whole numbers from 0 up, through every command."""

import csv
import io
import json
import shlex
import subprocess
import sys
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import exactgame
from exactgame import Game, InputError
from exactgame.states.parsing import TypedState
from exactgame.testing import assert_matches

# A fair walk reaches 3 before -2 with chance (x + 2)/5.
WALK = """
def stage(f, x):
    return int(x == 3) if x in (3, -2) else (f(x + 1) + f(x - 1)) / 2
def closed_form(f, x):
    return Fraction(x + 2, 5)
"""
# AtCoder's DP contest, problem L: its first sample is worth 10.
ROW = "def stage(f, row): return max(row[0] - f(row[1:]), row[-1] - f(row[:-1])) if row else 0"
# From deuce, the server wins with chance p²/(p² + q²) = 9/13.
DEUCE = """
NEXT = {"deuce": ("in", "out"), "in": (True, "deuce"), "out": ("deuce", None)}
def stage(f, score):
    if score not in NEXT:
        return int(score is not None)
    return Fraction(3, 5) * f(NEXT[score][0]) + Fraction(2, 5) * f(NEXT[score][1])
"""
CARDS = """
def stage(f, hand, lead):
    if not hand:
        return lead
    return [[f(hand - {a}, lead + a * sign) for sign in (1, -1)] for a in sorted(hand)]
"""
ONCE = "def stage(f): return Fraction(1, 6) + Fraction(5, 6) * (1 - f())"
GAMES = [(WALK, "0"), (ROW, "(10,80,90,30)"), (DEUCE, "deuce"), (CARDS, "{1,2} 0"), (ONCE, "")]
NAMES = ["negative", "tuple", "strings", "frozenset", "no coordinates"]

HOSTILE = ["=1+1", "@x", "-x", "+1", "<b>&", "\\input{x}$", "a,b;c|d\t", '"', "#", "1", "None", ""]
ECHO = Game(lambda f, x, y: Fraction(len(repr(x)) if isinstance(x, str) else 0, 7))


@pytest.mark.parametrize(
    ("source", "state", "first_line"),
    [
        (WALK, ["-1"], "f(-1) = 1/5 ~"),
        (ROW, ["(10,80,90,30)"], "f((10, 80, 90, 30)) = 10"),
        (DEUCE, ["deuce"], "f('deuce') = 9/13 ~"),
        (DEUCE, ["None"], "f(None) = 0"),
        (CARDS, ["{2}", "-1"], "f(frozenset({2}), -1) = -3"),
        (ONCE, [], "f() = 6/11 ~"),
    ],
)
def test_value_and_explain_take_a_state_as_it_is_typed(cli, game, source, state, first_line):
    assert cli("value", *state, "--game", game(source)).out.startswith(first_line)
    assert first_line in cli("explain", "--game", "game.py", *state).out
    assert len(cli("value", *state, "--game", "game.py", "--json").json["state"]) == len(state)


@pytest.mark.parametrize(("source", "start"), GAMES, ids=NAMES)
@pytest.mark.parametrize("name", ["table.csv", "table.json"])
@pytest.mark.parametrize("options", [[], ["--mod", 10007], ["--decimals"]], ids=str)
def test_check_reads_what_table_stores(cli, game, source, start, name, options):
    own, mod = ["--game", game(source)], options if "--mod" in options else []
    assert cli("table", *own, "--from", start, "-o", name, *options).status == 0
    alone = cli("check", name, *own, *mod, "--json").json
    chosen = cli("check", name, *own, *mod, "--from", start, "--json").json
    count = len(exactgame.table(game="game.py", start=TypedState(start)))
    assert (alone["ok"], alone["checked"], chosen["ok"], chosen["checked"]) == (True, count) * 2
    if name.endswith("csv") and start:
        assert cli("table", *own, "--states", name).out.count("\n") == count + 4


@pytest.mark.parametrize(("source", "start"), GAMES, ids=NAMES)
def test_a_wrong_or_missing_row_fails_with_a_replay_that_runs(cli, game, source, start):
    options = ["--game", game(source), "--from", start]
    stored = cli("table", *options, "--json").json
    stored["rows"][-1]["value"] = "12345"
    Path("wrong.json").write_text(json.dumps(stored))
    report = cli("check", "wrong.json", *options, "--json", "--plot", "errors.png").json
    assert [f["state"] for f in report["failures"]] == [stored["rows"][-1]["state"]]
    replayed = cli(*shlex.split(report["replay"])[1:], "--json").json
    assert replayed["state"] == report["failures"][0]["state"]
    if stored["rows"].pop() and stored["rows"]:
        Path("short.json").write_text(json.dumps(stored))
        assert cli("check", "short.json", *options, "--json").json["reasons"] == {"missing": 1}


SCALARS = st.integers() | st.none() | st.sampled_from(HOSTILE) | st.text(max_size=5)
SCALARS |= st.text("1 ,;|#/\\~.[]{}'\"-=\n", max_size=6)
COORDINATES = SCALARS | st.tuples(SCALARS, SCALARS) | st.frozensets(SCALARS, max_size=2)


@given(st.lists(st.tuples(COORDINATES, COORDINATES), min_size=1, max_size=4, unique=True))
@example([(text, 0) for text in HOSTILE])
@example([("1", "2")])
@example([(2**100, -(2**63))])
@settings(max_examples=60)
def test_any_states_come_back_from_a_stored_table(tmp_path_factory, states):
    folder, table = tmp_path_factory.getbasetemp(), exactgame.table(game=ECHO, states=states)
    for path in (folder / "any.csv", folder / "any.json"):
        exactgame.table(game=ECHO, states=states, output=path)
    for results in (folder / "any.csv", folder / "any.json", table):
        report = exactgame.check(results, game=ECHO)
        assert report.ok
        assert list(map(tuple, report.error_map.states.tolist())) == states
    assert list(exactgame.table(game=ECHO, states=folder / "any.csv").selection) == states
    for results in (dict(table), table.to_records()):
        assert exactgame.check(results, game=ECHO, states=states).checked == len(states)


def test_only_other_states_make_a_table_version_2(game):
    def version(**options):
        return json.loads(exactgame.table(game=game(CARDS), format="json", **options))["version"]

    assert version(start=(frozenset({1}), 0)) == version(start=(frozenset({1}), 0), of="row") == 2
    assert version(states=[(0, -1)]) == 2
    assert version(states=[(0, 1)]) == version(start=(0, 1)) == version(fix={"hand": 0}) == 1


def test_results_in_memory_with_one_coordinate(game):
    assert exactgame.check({"deuce": "9/13", None: 0}, game=game(DEUCE)).checked == 2
    assert exactgame.check({(4, 1): 3, (4,): 4, (): 0}, game=game(ROW)).ok
    frame = pd.DataFrame(exactgame.table(game="game.py", start=(4, 1)).to_records())
    assert exactgame.check(frame, game="game.py", start=(4, 1)).ok
    named_state = Game(lambda f, state: sum(state))
    table = exactgame.table(game=named_state, states=[(1, 2), (3,)])
    assert exactgame.check(table, game=named_state).ok
    assert exactgame.check(table.to_records(), game=named_state).ok
    assert (table[1, 2].fraction, table[3,].fraction, (1, 2) in table) == (3, 3, True)


def test_rows_without_a_header_may_be_negative_and_no_more(cli, game):
    Path(game(WALK)).with_name("rows.txt").write_text("-2 0\n-1 0.2\n0 0.4\n")
    assert cli("check", "rows.txt", "--game", "game.py", "--json").json["checked"] == 3
    Path("rows.txt").write_text("1 1\nin 0.876923076923\n")
    assert "under a header" in cli("check", "rows.txt", "--game", game(DEUCE)).err


@pytest.mark.parametrize("cell", ["", "1.5", "nan", "#N/A", "1 2"])
def test_a_spoilt_number_is_not_taken_for_a_string(cli, game, cell):
    Path(game(DEUCE)).with_name("rows.csv").write_text(f'score,value\nNone,0\n"{cell}",1\n')
    outcome = cli("check", "rows.csv", "--game", "game.py")
    assert outcome.status == 2
    assert "line 3: score: " in outcome.err


def test_a_missing_key_is_not_the_coordinate_none(game):
    with pytest.raises(InputError, match="row 2: score"):
        exactgame.check([{"score": None, "value": 0}, {"value": 0}], game=game(DEUCE))


Suit = Enum("Suit", "HEARTS SPADES")


@dataclass(frozen=True)
class Pile:
    size: int


def test_any_hashable_value_is_stored_and_found_again(tmp_path):
    def stage(f, pile, suit):
        return 1 + f(Pile(pile.size - 1), Suit.SPADES) if pile.size else suit.value

    options = {"game": Game(stage), "start": (Pile(2), Suit.HEARTS)}
    assert "Pile(size=1), <Suit.SPADES: 2>" in exactgame.table(format="text", **options)
    assert exactgame.check(exactgame.table(**options), game=options["game"]).ok
    assert_matches(lambda pile, suit: pile.size + 2, **options)
    for path in (tmp_path / "t.csv", tmp_path / "t.json"):
        exactgame.table(output=path, **options)
        assert exactgame.check(path, **options).ok
        with pytest.raises(InputError, match="cannot be rebuilt from text"):
            exactgame.check(path, game=options["game"])


def test_strings_stay_text_in_every_format(tmp_path):
    options = {"game": Game(lambda f, x: [[1, 0], [0, 1]]), "states": HOSTILE}
    for of in ("value", "row"):
        rows = csv.reader(io.StringIO(exactgame.table(format="csv", of=of, **options)))
        assert {row[0][0] for row in list(rows)[1:]} == {"'"}
    latex = exactgame.table(format="latex", **options)
    latex += exactgame.explain("\\input{x}$", game=options["game"], format="latex")
    assert "\\input" not in latex
    assert "<b>" not in exactgame.table(**options)._repr_html_()
    assert "<b>" not in exactgame.value("<b>", game=options["game"])._repr_html_()
    assert " <b>" not in exactgame.table(format="markdown", **options)
    exactgame.check(run=lambda x: 0, junit=tmp_path / "report.xml", **options)
    names = {case.get("name") for case in ElementTree.parse(tmp_path / "report.xml").iter()}
    assert {f"state ({text!r})" for text in HOSTILE} <= names


def test_verify_covers_the_states_that_play_reaches(cli, game):
    outcome = cli("verify", "--game", game(WALK), "--from", "-1")
    assert outcome.out.startswith("game.py, x reached from (-1): 6 states")
    assert outcome.out.endswith("verified\n")
    wrong = game(WALK.replace("x + 2", "max(x, 0) + 2"))
    report = cli("verify", "--game", wrong, "--from", "0", "--json").json
    assert (report["from"], report["checks"][0]["failure"]["state"]) == ([0], [-1])
    assert cli("verify", "--game", game(ONCE), "--json").json["states"] == 1
    assert "drop --max" in cli("verify", "--game", wrong, "--from", "0", "--max", "30").err
    assert "for --game" in cli("verify", "--fix", "x=1").err


@pytest.mark.parametrize("batch", [[], ["--batch"]])
def test_a_program_gets_a_line_of_words(cli, game, batch):
    Path(game(CARDS)).with_name("solver.py").write_text(
        "import sys\nfor line in sys.stdin:\n"
        "    hand, lead = line.split()\n    print(int(lead) - ('2' in hand) * 2)\n"
    )
    options = ["--run", f"{sys.executable} solver.py", "--game", "game.py", "--json", *batch]
    assert cli("check", *options, "--from", "{2} -1").json["ok"]
    report = cli("check", *options, "--from", "{1} 0").json
    assert report["failures"][0]["state"] == [{"frozenset": [1]}, 0]
    assert subprocess.check_output(report["replay"], shell=True, text=True) == "0\n"


def test_case_files_have_safe_names_and_the_same_words(tmp_path):
    states = [("../a b", -2), ("deuce", (1, 2)), ("x" * 500, None), (3, 4)]
    written = exactgame.cases(tmp_path, game=ECHO, states=states)
    assert [(path.name[:24], path.read_text()[:20]) for path in written.files[::2]] == [
        ("1-3-4.in", "3 4\n"),
        ("2-at-a_b-m2.in", "'../a b' -2\n"),
        ("3-at-deuce-1_2.in", "deuce (1,2)\n"),
        ("4-at-" + "x" * 19, "x" * 20),
    ]
    for path in written.files[:2]:
        path.unlink()
    with pytest.raises(InputError, match="exists, so nothing was written"):
        exactgame.cases(tmp_path, game=ECHO, states=[(0, 0)])


def test_swapped_arguments_are_diagnosed_or_passed_over():
    joined = Game(lambda f, a, b: len(a) - 2 * len(b))
    states = [("a", "bb"), ("", "c"), ("ddd", "e")]
    for mod in (None, 101):
        swapped = exactgame.check(
            run=lambda a, b, mod=mod: (len(b) - 2 * len(a)) % mod if mod else len(b) - 2 * len(a),
            game=joined,
            states=states,
            mod=mod,
        )
        assert swapped.diagnosis[0].startswith("Swapped arguments")
    unlike = Game(lambda f, word, n: len(word) + n)  # swapped, its stage raises an error
    report = exactgame.check(run=lambda word, n: 7, game=unlike, states=[("a", -1), ("b", -9)])
    assert (report.failed, report.diagnosis) == (2, ())


def test_an_iteration_over_such_states_is_seen_to_stop_early():
    after = {"low": None, None: (1, 2), (1, 2): "low"}
    game = Game(lambda f, s: (s == "low") + Fraction(9, 10) * f(after[s]))
    values = dict.fromkeys(after, 0.0)
    for _ in range(20):
        values = {s: (s == "low") + 0.9 * values[after[s]] for s in after}
    report = exactgame.check(run=values.get, game=game, start="low")
    assert "after 20 sweeps" in report.diagnosis[0]


THREE = "def stage(f, a, who, b): return a - b if who == 'me' else 0"


def test_a_table_holds_a_coordinate_fixed(cli, game):
    lines = cli("table", "--game", game(THREE), "--fix", "who=me", "--max", "1,2").out.splitlines()
    assert lines[0] == "game.py: the value at (a, who, b), up to (1, 2), with who = me"
    assert lines[3:] == ["a \\ b  0   1   2", "    0  0  -1  -2", "    1  1   0  -1"]
    table = exactgame.table(game="game.py", fix={"who": "me"}, max=(1, 2))
    assert table.to_numpy().tolist() == [[0, -1, -2], [1, 0, -1]]
    assert table[1, "me", 2].fraction == -1
    assert "6 of" not in table._repr_html_()
    assert exactgame.table(fix={"y": 2}, max=2).to_numpy()[2] == 5 / 9


def test_check_says_what_was_fixed_and_demands_those_states(cli, game):
    options = ["--game", game(THREE), "--fix", "who=me"]
    cli("table", *options, "--max", 1, "-o", "t.csv")
    assert "with who = me, every state up to 1" in cli("check", "t.csv", *options, "--max", 1).out
    report = cli("check", "t.csv", *options, "--max", 2, "--json").json
    assert (report["fix"], report["reasons"]) == ({"who": "me"}, {"missing": 5})
    assert "has no value" in cli("table", "--fix", "x=").err


@pytest.mark.parametrize(
    ("result", "cause"),
    [("row[0] - f(row[1:]) if row else 0", "not subscriptable"), ("{'a': 1}[row]", "KeyError: 0")],
)
def test_a_range_of_integers_for_other_states_points_to_from(cli, tmp_path, result, cause):
    path = tmp_path / "row.py"
    path.write_text(f"def stage(f, row): return {result}")
    outcome = cli("table", "--game", path)
    assert outcome.status == 2
    assert cause in outcome.err
    assert "--from STATE" in outcome.err
