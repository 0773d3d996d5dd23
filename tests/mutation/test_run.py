"""The mutation run, on a project of one small file."""

import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("mutmut")

RUN = Path(__file__).parents[2] / "mutation" / "run.py"
SOURCE = """\
def tested(a, b):
    return a + b

def only_called(a, b):
    return a * b

def never_called(a, b):
    return a - b
"""
TESTS = """\
from toy.sums import only_called, tested as total

def test_total():
    only_called(2, 3)
    assert total(2, 3) == 5

def test_that_is_broken_already():
    assert only_called(2, 3) == 7
"""


def run(folder, tests):
    for name, text in {"toy/sums.py": SOURCE, "tests/test_sums.py": tests}.items():
        (folder / name).parent.mkdir()
        (folder / name).write_text(text)
    return subprocess.run([sys.executable, RUN, "toy"], cwd=folder, capture_output=True, text=True)


def test_only_a_sound_test_kills(tmp_path):
    out = run(tmp_path, TESTS).stdout
    assert "3 mutants: 1 killed, 1 survived, 1 unreached" in out
    assert "-    return a * b\n+    return a / b" in out
    assert "failed without a mutant: tests/test_sums.py::test_that_is_broken_already" in out
    assert (tmp_path / "toy/sums.py").read_text() == SOURCE


def test_a_collection_error_gives_no_totals(tmp_path):
    done = run(tmp_path, "import absent")
    assert done.returncode == 1
    assert "mutants:" not in done.stdout
