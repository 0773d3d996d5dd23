"""No earlier run's report outlives a run, and no input is lost on the way."""

import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from exactgame.commands.check import check
from exactgame.errors import InputError
from exactgame.reports.junit import JUnitCase, JUnitFile, junit_xml, suite_name

PASSING = junit_xml("earlier", [JUnitCase("all states", True, "")])
RESULTS = "x,y,value\n1,1,0.5\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("report.xml").write_text(PASSING)
    Path("results.csv").write_text(RESULTS)


@pytest.mark.parametrize(
    "line",
    [
        "check results.csv --junit report.xml --no-such-option",
        "check results.csv --max many --junit=report.xml",
        "chek results.csv --junit report.xml",
        "check --junit report.xml",
        "check absent.csv --junit report.xml",
        "check results.csv --max 99999 --junit report.xml",
        "check results.csv --junit report.xml --plot errors.gif",
        "check results.csv --junit report.xml --plot report.xml",
        "verify --junit report.xml --game absent.py",
        "verify --junit report.xml --precision float7",
    ],
)
def test_an_error_leaves_no_report(cli, line):
    assert cli(*line.split()).status == 2
    assert not Path("report.xml").exists()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_run_that_is_stopped_leaves_no_report(number):
    Path("game.py").write_text(f"import os\ndef stage(f, n):\n    os.kill(os.getpid(), {number:d})")
    line = "-m exactgame check --run true --max 0 --game game.py --junit report.xml"
    stopped = subprocess.run(
        [sys.executable, *line.split()],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a runner may ignore it
    )
    assert stopped.returncode in (128 + number, -number)
    assert not Path("report.xml").exists()


@pytest.mark.parametrize(
    "line",
    [
        "check --junit results.csv",  # the report's name was forgotten
        "check --junit results.csv --no-such-option",
        "check results.csv --junit ./results.csv",
        "check report.xml --junit report.xml",
        "check --run true --states results.csv --junit results.csv",
        "check --run ./results.csv --junit results.csv",
        "check --game=report.xml --junit report.xml --no-such-option",
        "check --junit report.xml --help",
    ],
)
def test_no_other_file_is_touched(cli, line):
    cli(*line.split())
    assert [Path(name).read_text() for name in ("report.xml", "results.csv")] == [PASSING, RESULTS]


def test_the_library_leaves_no_report_either():
    with pytest.raises(InputError):
        check(run="echo 'open", junit=Path("report.xml"))
    assert not Path("report.xml").exists()


def test_runs_that_differ_have_names_that_differ():
    for folder in "ab":
        Path(folder).mkdir()
        Path(folder, "game.py").write_text("def stage(f, x, y, goal=1):\n    return goal")
    runs = [
        {},
        {"of": "bluff"},
        {"max": 1},
        {"mod": 7},
        {"relative": "1e-6"},
        {"game": "a/game.py"},
        {"game": "b/game.py"},
        {"game": "b/game.py", "set": {"goal": 2}},
    ]
    names = set()
    for options in runs:
        check({(1, 1): 1}, junit="report.xml", **options)
        names.add(ElementTree.parse("report.xml").find(".//testcase").get("classname"))
    assert len(names) == len(runs)


def test_a_link_to_a_report_stays_a_link():
    Path("link.xml").symlink_to("report.xml")
    junit = JUnitFile("link.xml", inputs=[None, object()])
    assert not Path("report.xml").exists()
    junit.write("later", [JUnitCase("first", True, ""), JUnitCase("second", False, "why")])
    suite = ElementTree.parse("report.xml").find("testsuite")
    assert [case.get("time") for case in suite] == [suite.get("time"), "0"]
    assert 0 <= float(suite.get("time")) < 60


def test_an_input_is_refused_as_the_report():
    with pytest.raises(InputError, match="would be overwritten"):
        JUnitFile("report.xml", inputs=[Path("report.xml").resolve()])
    assert Path("report.xml").exists()


def test_jenkins_finds_the_command_in_the_package_and_the_rest_in_the_class():
    name = suite_name("check", "./a.out\x1b", {"game": "mice.py", "mod": None, "p": 0.5})
    package, _, rest = name.rpartition(".")
    assert package == "exactgame.check"
    assert rest.startswith("_/a_out")
    assert rest.endswith(" game=mice_py p=0_5")
    assert rest.isprintable()
