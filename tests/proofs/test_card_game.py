"""Coq's card game is the audit's card game, and its proof holds for the right strategy only."""

import re
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest

from exactgame.guess_it.rules.best_response import BestResponse
from exactgame.guess_it.rules.raw_rules import Action
from exactgame.guess_it.rules.strategy import Mark, SolverStrategy

PROOFS = Path(__file__).parents[2] / "proofs"
EXAMPLE = re.compile(
    r"^Example (\w+) :\s+(first|second)_wins (\d+) (\d+) \d+ "
    r"\((\w+) \d+\) \((\w+) \d+\) = (\d+) # (\d+)\.$",
    re.M,
)


def read(name):
    return (PROOFS / name).read_text(encoding="utf-8")


def solver_but(**methods):
    strategy = SolverStrategy()
    vars(strategy).update(methods)
    return strategy


STRATEGIES = {
    "solver": SolverStrategy(),
    "never_bluffs": solver_but(bluff=lambda x, y: Fraction(0)),
    "always_bluffs": solver_but(bluff=lambda x, y: Fraction(1)),
    "never_calls": solver_but(call=lambda x, y: Fraction(0)),
    "always_calls": solver_but(call=lambda x, y: Fraction(1)),
    "guesser": solver_but(plan=lambda notes: {(Action.GUESS, Mark.UNSEEN): Fraction(1)}),
}


def disagreements(source):
    """The names of the Examples whose figure is not what the audit finds for their strategy."""
    examples = EXAMPLE.findall(source)
    assert len(examples) == source.count("Example ") >= 15
    names = set()
    for name, seat, x, y, first, second, numerator, denominator in examples:
        strategy, own, other = (first, x, y) if seat == "first" else (second, y, x)
        response = BestResponse(STRATEGIES[strategy], repeats=True)
        audited = response.guarantee(int(own), int(other), moves_first=seat == "first")
        if audited != Fraction(int(numerator), int(denominator)):
            names.add(name)
    return names


def test_the_win_chances_that_coq_computes_are_the_audits():
    assert disagreements(read("coq/CardGameExamples.v")) == set()


def test_a_wrong_win_chance_is_noticed():
    source = read("coq/CardGameExamples.v").replace("23 # 54", "25 # 54")
    assert disagreements(source) == {"never_calls_first_2_2"}


def test_the_rules_rest_on_the_standard_library_alone():
    imports = re.findall(r"^.*\b(?:Require|Load)\b.*$", read("coq/Rules.v"), re.M)
    assert imports == ["From Coq Require Import QArith List Bool."]


def test_the_page_quotes_the_theorem():
    quoted = re.search(
        r"```coq\n(Theorem card_game_value .*?)```", read("card-game-value.md"), re.S
    )
    assert quoted[1] + "Proof." in read("coq/CardGame.v")


def first_failure(folder, *modules):
    """Compile the modules in order, and return the first that Coq rejects."""
    for module in modules:
        command = ["coqc", "-q", "-Q", ".", "ExactGame", f"{module}.v"]
        if subprocess.run(command, cwd=folder, capture_output=True).returncode:
            return module
    return None


# Each list ends with the part of the proof that needs what the mistake changes.
CHANCES = ["Strategy", "Balance"]
MOVES = ["Strategy", "Sums", "Deals", "Position"]


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    if not shutil.which("coqc"):
        pytest.skip("needs Coq")
    folder = shutil.copytree(PROOFS / "coq", tmp_path_factory.mktemp("proofs") / "coq")
    modules = ["Game", "Algebra", "Induction", "Rules", *MOVES, "Balance"]
    assert first_failure(folder, *modules) is None
    return folder


@pytest.mark.parametrize(
    ("right", "wrong", "modules"),
    [
        ("bluff (cards y) (f y (pred x))", "0", CHANCES),
        ("calls y x", "calls x y", CHANCES),
        ("then surely (Guess c) else respond past", "then respond past else respond past", MOVES),
    ],
    ids=["never bluffs", "calls with the other seat's chance", "forgets the card that it found"],
)
def test_a_planted_mistake_in_the_strategy_breaks_the_proof(
    compiled, tmp_path, right, wrong, modules
):
    folder = shutil.copytree(compiled, tmp_path / "coq")
    source = read("coq/Strategy.v")
    assert source.count(right) == 1
    (folder / "Strategy.v").write_text(source.replace(right, wrong), encoding="utf-8")
    assert first_failure(folder, *modules) == modules[-1]
