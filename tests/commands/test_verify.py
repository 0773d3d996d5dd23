"""What `verify` says that it covered, in text, JSON and JUnit."""

from xml.etree import ElementTree

import pytest

import exactgame


def lines_by_name(text):
    return {line[6:].split("  ")[0]: line for line in text.splitlines()[2:-2]}


def test_a_line_of_algebra_counts_no_states(cli):
    lines = lines_by_name(cli("verify", "--max", 2).out)
    counts = {c["name"]: c["states"] for c in cli("verify", "--max", 2, "--json").json["checks"]}
    for name in ("symbolic derivation", "theorems"):
        assert "state" not in lines[name]
        assert counts[name] == 0
    assert "inductions" in lines["theorems"]
    assert "10^6" in lines["theorems"]


@pytest.mark.parametrize(
    ("options", "skipped"),
    [
        (("--max", 0), ["generic solver", "no saddle point"]),
        (("--max", "0,4"), ["generic solver", "no saddle point"]),
        (("--max", 3, "--solver-max", 0), ["generic solver"]),
    ],
)
def test_a_check_with_no_state_is_skipped_and_not_ok(cli, options, skipped):
    text, report = cli("verify", *options).out, cli("verify", *options, "--json").json
    assert [name for name, line in lines_by_name(text).items() if line[:4] == "skip"] == skipped
    assert " 0 states" not in text
    assert report["skipped"] == skipped
    assert {check["name"] for check in report["checks"]}.isdisjoint(skipped)


@pytest.mark.parametrize("bounds", [(150, 3), (3, 150)])
def test_each_hand_has_its_own_bound(cli, bounds):
    report = exactgame.verify(max=bounds, max_digits=20)
    counts = {check.name: check.states for check in report.checks}
    assert (report.ok, report.max, report.states) == (True, bounds, 151 * 4)
    assert (counts["no saddle point"], counts["generic solver"]) == (150 * 3, 30 * 3)
    exact = sum(cell.fraction is not None for _, cell in exactgame.table(max=bounds, max_digits=20))
    assert report.exact == exact
    assert all(map(int.__le__, report.float_error.absolute_state, bounds))


def test_the_heading_gives_both_bounds_and_a_square_keeps_its_one_number(cli):
    assert "x from 0 to 3, y from 0 to 1: 8 states" in cli("verify", "--max", "3,1").out
    assert cli("verify", "--max", "1,1", "--json").json["max"] == 1


def test_junit_names_differ_between_runs_and_carry_a_time(tmp_path):
    game, path = tmp_path / "game.py", tmp_path / "report.xml"
    game.write_text("def stage(f, n, k=1): return k\ndef closed_form(f, n, k=1): return k\n")
    names = set()
    for options in ({}, {"precision": "float32"}, {"game": game}, {"game": game, "set": {"k": 2}}):
        report = exactgame.verify(max=1, junit=path, **options)
        suite = ElementTree.parse(path).find("testsuite")
        assert [case.get("name") for case in suite] == [check.name for check in report.checks]
        assert float(suite.get("time")) > 0
        names.add(suite.get("name"))
    assert len(names) == 4


def test_a_run_that_ends_in_an_error_leaves_no_report(tmp_path):
    path = tmp_path / "report.xml"
    assert exactgame.verify(max=0, junit=path).ok
    with pytest.raises(exactgame.LimitError):
        exactgame.verify(max=10**9, junit=path)
    assert not path.exists()
