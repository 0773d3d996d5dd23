"""proofs/check.sh allows the standard library's axioms for floats alone, and can fail."""

import shutil
import subprocess
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "proofs" / "check.sh"
PROVEN = "Theorem t : True. Proof. exact I. Qed."
CLASSICAL = (
    "From Coq Require Import Classical.\nTheorem t (P : Prop) : P \\/ ~ P. apply classic. Qed."
)
OTHER_AXIOM = (
    "From Coq Require Import ProofIrrelevance.\n"
    "Theorem t (p q : True) : p = q. apply proof_irrelevance. Qed."
)
SAME_SHORT_NAME = (
    "Module Classical_Prop. Hypothesis classic : False. End Classical_Prop.\n"
    "Theorem t : False. exact Classical_Prop.classic. Qed."
)
ENDLESS_LOOP = (
    "Unset Guard Checking. Fixpoint loop (n : nat) : False := loop n.\n"
    "Theorem t : False. exact (loop 0). Qed."
)

pytestmark = pytest.mark.skipif(not shutil.which("coqc"), reason="needs Coq")


def run(*arguments):
    done = subprocess.run(["sh", *arguments], capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("module", "source", "status", "message"),
    [
        ("Binary64", CLASSICAL, 0, "  Coq.Logic.Classical_Prop.classic"),
        ("Theorems", CLASSICAL, 1, "must assume nothing"),
        ("CardGame", CLASSICAL, 1, "must assume nothing"),
        ("Binary64", OTHER_AXIOM, 1, "proof_irrelevance\ncheck.sh: results about floats may not"),
        ("Binary64", SAME_SHORT_NAME, 1, "ExactGame.Binary64.Classical_Prop.classic"),
        ("Binary64", ENDLESS_LOOP, 1, "assumed to be guarded"),
        ("CardGame", ENDLESS_LOOP, 1, "assumed to be guarded"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_a_result_may_assume_depends_on_its_file(tmp_path, module, source, status, message):
    (tmp_path / "Another.v").write_text(PROVEN, encoding="utf-8")
    (tmp_path / f"{module}.v").write_text(source, encoding="utf-8")
    found, output = run(SCRIPT, tmp_path)
    assert found == status
    assert message in output


def test_a_theorem_that_is_asked_for_must_be_there(tmp_path):
    (tmp_path / "Theorems.v").write_text(PROVEN, encoding="utf-8")
    assert run(SCRIPT, tmp_path, "t")[0] == 0
    assert run(SCRIPT, tmp_path, "t", "u") == (1, "check.sh: the theorem u is missing\n")
