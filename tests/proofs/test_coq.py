"""Coq's f is the solver's f, and the script that checks the development can fail."""

import re
import shutil
import subprocess
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

from exactgame.guess_it.definition import stage
from exactgame.matrix.two_by_two import solve_2x2

PROOFS = Path(__file__).parents[2] / "proofs"


@cache
def solver(x, y):
    game = stage(solver, x, y)
    return solve_2x2(game).value if isinstance(game, list) else Fraction(game)


def test_the_values_that_coq_computes_are_the_solvers():
    source = (PROOFS / "coq" / "Theorems.v").read_text(encoding="utf-8")
    examples = re.findall(r"^Example \w+ : f (\d+) (\d+) = (\d+) # (\d+)\.$", source, re.M)
    assert len(examples) == source.count("Example") >= 10
    for x, y, numerator, denominator in (map(int, example) for example in examples):
        assert solver(x, y) == Fraction(numerator, denominator)


@pytest.mark.skipif(not shutil.which("coqc"), reason="needs Coq")
@pytest.mark.parametrize(
    ("source", "status", "message"),
    [
        ("Theorem t : 1 = 1. Proof. reflexivity. Qed.", 0, "accepts 1 results"),
        ("Theorem t : 1 = 2. Proof. reflexivity. Qed.", 1, "Unable to unify"),
        ("Theorem t : 1 = 2. Admitted.", 1, "unproven"),
        ("Axiom no : False.\nTheorem t : False. Proof. exact no. Qed.", 1, "unproven"),
        ("Hypothesis no : False.\nTheorem t : False. Proof. exact no. Qed.", 1, "assume nothing"),
        ("Definition nothing := 0.", 1, "must hold results"),
    ],
)
def test_the_script_accepts_only_complete_proofs(tmp_path, source, status, message):
    (tmp_path / "Theorems.v").write_text(source + "\n", encoding="utf-8")
    done = subprocess.run(["sh", PROOFS / "check.sh", tmp_path], capture_output=True, text=True)
    assert done.returncode == status
    assert message in done.stdout + done.stderr
