"""`exactgame check` on files, from the command line."""

from fractions import Fraction
from xml.etree import ElementTree

import pytest

from exactgame.guess_it.sample import contest_sample


def failures(outcome):
    return [(failure["state"], failure["reason"]) for failure in outcome.json["failures"]]


def test_exact_answers_pass_at_tolerance_zero(cli, results, exact):
    outcome = cli("check", results(exact, 4), "--tolerance", 0, "--max", 4, "--json")
    wanted = {"ok": True, "checked": 25, "failed": 0, "max_error": "0", "failures": []}
    assert outcome.status == 0
    assert outcome.json.items() >= wanted.items()


def test_the_report_shows_the_first_failure_and_a_working_command(cli, results, exact, paste):
    # f(2, 2) = 5/9, so 0.6 is off by 2/45 = 0.0444...
    outcome = cli("check", results(lambda x, y: "0.6" if x == y == 2 else exact(x, y), 3))
    assert outcome.status == 1
    for line in (
        "1 of 16 states failed (1 wrong)",
        "at most 0.045, at (2, 2): 4.5e7 times the tolerance 1e-9",
        "expected  0.555555555555556 (5/9)",
        "received  0.6",
    ):
        assert line in outcome.out
    assert "5/9" in paste(outcome.out.partition("replay")[2].splitlines()[0]).stdout


def test_nine_decimals_use_half_the_tolerance(cli, results, approximate):
    outcome = cli("check", results(lambda x, y: f"{approximate(x, y):.9f}", 30))
    assert outcome.status == 0
    assert "50% of the tolerance" in outcome.out


def test_failures_come_smallest_first_with_their_reasons(cli, tmp_path):
    path = tmp_path / "results.csv"
    path.write_text("x,y,value\n5,0,0.9\n1,1,nan\n0,1,\n0,0,1\n2,0,-inf\n")
    outcome = cli("check", path, "--max", 1, "--json")
    assert failures(outcome) == [
        ([0, 1], "missing"),
        ([1, 0], "missing"),
        ([1, 1], "malformed"),
        ([2, 0], "malformed"),
        ([5, 0], "wrong"),
    ]
    assert (outcome.json["checked"], outcome.json["failed"]) == (6, 5)


@pytest.mark.parametrize(
    ("cell", "reason"), [("1/2", None), ("", None), ("2/3", "wrong"), ("nan", "malformed")]
)
@pytest.mark.parametrize("column", ["complement", "fraction"])
def test_the_other_columns_are_judged_too(cli, tmp_path, column, cell, reason):
    path = tmp_path / "results.csv"
    path.write_text(f"x,y,value,{column}\n0,1,0.5,1/2\n1,1,0.5,{cell}\n")
    found = cli("check", path, "--json").json["failures"]
    assert [(f["column"], f["reason"]) for f in found] == ([(column, reason)] if reason else [])


@pytest.mark.parametrize("of", ["value", "bluff", "call"])
@pytest.mark.parametrize("form", ["csv", "json"])
def test_what_table_writes_passes(cli, tmp_path, form, of):
    path = tmp_path / f"table.{form}"
    cli("table", "--max", 12, "--of", of, "--format", form, "-o", path)
    assert cli("check", path, "--max", 12, "--of", of).status == 0
    unnamed = cli("check", path, "--json").json
    if form == "csv" and of != "value":
        assert not unnamed["ok"]
        assert f"use --of {of}" in unnamed["diagnosis"][0]
    else:
        assert (unnamed["ok"], unnamed["of"]) == (True, of)
    assert cli("check", path, "--of", "bluff" if of == "call" else "call").status != 0


def test_long_lists_are_cut_and_counts_are_not(cli, results, tmp_path):
    junit = tmp_path / "junit.xml"
    report = cli("check", results(lambda x, y: 2, 39), "--json", "--junit", junit).json
    assert (report["failed"], len(report["failures"]), report["failures_omitted"]) == (
        1600,
        1000,
        600,
    )
    states = [failure["state"] for failure in report["failures"]]
    everything = sorted(([x, y] for x in range(40) for y in range(40)), key=lambda s: (sum(s), s))
    assert states == everything[:1000]
    cases = ElementTree.parse(junit).findall(".//testcase")
    assert len({case.get("name") for case in cases}) == len(cases) == 101
    assert "1,600 of 1,600 states failed" in cases[0].find("failure").text


def test_a_pass_is_one_junit_case_and_a_picture(cli, results, exact, tmp_path):
    junit, plot = tmp_path / "junit.xml", tmp_path / "errors.svg"
    assert cli("check", results(exact, 2), "--junit", junit, "--plot", plot).status == 0
    assert ElementTree.parse(junit).getroot().attrib == {"tests": "1", "failures": "0"}
    assert ElementTree.parse(plot).getroot().tag.endswith("svg")


def test_control_characters_never_reach_the_terminal(cli):
    outcome = cli("check", "--run", "echo \x1b[2J", "--max", 0)
    assert outcome.status == 1
    assert "\x1b" not in outcome.out


def test_the_sample_spans_the_contest_and_says_that_it_is_one(cli):
    sample = set(contest_sample())
    assert 200 < len(sample) < 500
    assert {(0, 0), (0, 3), (1000, 0), (0, 1000), (1, 1000), (1000, 1), (1000, 1000)} < sample
    assert max(map(max, sample)) == 1000
    assert "a sample of the range 0 to 1000" in cli("check", "--run", "false").out


def test_a_users_game(cli, tmp_path, three_piles, paste):
    path = tmp_path / "results.txt"
    path.write_text(f"1 2 3 3\n40 1 1 {40 + Fraction(5, 6)}\n2 0 0 2.5\n")
    outcome = cli("check", path, "--game", three_piles, "--json")
    assert failures(outcome) == [([2, 0, 0], "wrong")]
    assert [[e["fraction"] for e in row] for row in outcome.json["stage"]["matrix"]] == [
        ["3", "1"],
        ["1", "3"],
    ]
    assert paste(outcome.json["replay"]).returncode == 0
    # Only the value is expected, and without --max the range is the largest with 1,000 states.
    program = cli("check", "--run", "echo 0 1", "--game", three_piles, "--json").json
    assert (program["max"], list(program["reasons"])) == (9, ["malformed"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "either a results FILE or --run"),
        ("one.txt --run true", "not both"),
        ("one.txt --batch", "--batch is for a program"),
        ("empty.txt", "empty.txt"),
        ("huge.txt", "huge.txt"),
        ("one.txt --of bluff", "state (0, 0)"),
        ("one.txt --max 5000", "5,000,000 states"),
        ("one.txt --junit one.txt", "would be overwritten"),
        ("one.txt --junit absent/junit.xml", "a folder that exists"),
        ("one.txt --plot errors.gif", ".png or .svg"),
        ("--run true --of call --max 0", "no state up to --max 0 has a call"),
        ("--run true --timeout 0", "more than 0"),
        ("--run true --timeout nan", "not a number"),
        ("--run true --jobs 0", "--jobs"),
    ],
)
def test_bad_usage_is_refused(cli, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    for name, text in {"one": "0 0 1\n", "empty": "", "huge": "9999999999 1 0.5\n"}.items():
        (tmp_path / f"{name}.txt").write_text(text)
    outcome = cli("check", *arguments.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err
