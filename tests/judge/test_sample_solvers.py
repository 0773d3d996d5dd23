"""Each sample solver gets the verdict of its folder, and the diagnosis of its mistake."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from exactgame.commands.check import check

SOLVERS = Path(__file__).parents[2] / "examples" / "solvers"

# The first failing states follow from the mistakes by hand: f(0, 2) = 1/3 is the first value that
# a float or six digits cannot hold, and with y = 1 the wrong coefficient is still right.
EXPECTED = {
    "accepted/closed_form.py": (None, None),
    "accepted/contest.cpp": (None, None),
    "accepted/nine_decimals.cpp": (None, None),
    "crashed/small_table.cpp": ((1, 1000), None),
    "malformed/endless.py": ((0, 0), None),
    "malformed/not_a_number.cpp": ((0, 0), None),
    "timeout/no_memo.py": (None, "The cause need not lie at"),
    "wrong/coefficient.py": ((1, 2), None),
    "wrong/edge_case.py": ((0, 1), "A wrong edge case: f(0, y) is 1/(y+1). The other"),
    "wrong/no_bluffing.py": ((1, 1), "No bluffing"),
    "wrong/opponent.py": ((0, 0), "The opponent's probability"),
    "wrong/single_precision.cpp": ((0, 2), "Single precision"),
    "wrong/six_decimals.py": ((0, 2), "Too few digits: the answers are right but rounded to 6 dec"),
    "wrong/six_digits.cpp": ((0, 2), "Too few digits: the answers are right but rounded to 6 sig"),
    "wrong/swapped.py": ((0, 1), "Swapped arguments: the answers are f(y, x)"),
}
OPTIONS = {
    "accepted/contest.cpp": {"batch": True},
    "crashed/small_table.cpp": {"batch": True},
    "malformed/endless.py": {"max": 1},
    "malformed/not_a_number.cpp": {"max": 1},
    "timeout/no_memo.py": {"batch": True, "timeout": 0.5},
}


def command_for(name, folder):
    if name.endswith(".py"):
        return [sys.executable, SOLVERS / name]
    if not shutil.which("g++"):
        pytest.skip("needs g++")
    subprocess.run(["g++", "-o", folder / "solver", SOLVERS / name], check=True)
    return [folder / "solver"]


def test_every_sample_is_listed():
    names = [path.relative_to(SOLVERS).as_posix() for path in SOLVERS.glob("*/*.*")]
    assert sorted(names) == sorted(EXPECTED)


@pytest.mark.parametrize("name", EXPECTED)
def test_verdict_and_diagnosis(name, tmp_path):
    options = OPTIONS.get(name, {"batch": True, "max": 30})
    report = check(run=command_for(name, tmp_path), **options)
    verdict, (first, diagnosis) = name.partition("/")[0], EXPECTED[name]
    assert list(report.reasons) == ([] if verdict == "accepted" else [verdict])
    assert report.ok == (verdict == "accepted")
    assert [text.startswith(diagnosis) for text in report.diagnosis] == [True] * bool(diagnosis)
    if first:
        assert report.failures[0].state == first
    assert (report.stage is not None) == (name == "wrong/coefficient.py")
