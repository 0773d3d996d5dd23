"""The pages in proofs/ state exactly the steps that are checked, word for word."""

import inspect
import re
from pathlib import Path

import pytest

from exactgame.commands.prove import prove
from exactgame.guess_it.float_solver import float_step

PROOFS = Path(__file__).parents[2] / "proofs"
BOX = re.compile(r"^step +(\S+)\ngiven (.*?)\n(?:where (.*?)\n)?claim (.*?)\n[\n`]", re.M | re.S)
ROW = re.compile(r"^\| `(rounding-\w+)` \| `(.*)` \| `(.*)` \| `(.*)` \|$", re.M)


@pytest.fixture(scope="module")
def theorems():
    return {f"{n}-{t.name}.md": t for n, t in enumerate(prove().theorems, start=1)}


def disagreements(page, theorem):
    """The names of steps that only one side has, or that the two sides state differently."""
    checked = {step.name: step.statement for step in theorem.steps}
    written = {}
    for name, *parts in BOX.findall(page):
        given, where, claim = (" ".join(part.split()) for part in parts)
        written[name] = f"If {given}{where and f', with {where}'}, then {claim}."
    for name, operation, target, error in ROW.findall(page):
        hypotheses = checked.get(name, "").partition(", then ")[0]  # the page gives these in prose
        claim = f"-{error} <= ({operation})*(1 + e) - ({target}) <= {error}"
        written[name] = f"{hypotheses}, then {claim}."
    return {name for name, _ in checked.items() ^ written.items()}


def read(name):
    return (PROOFS / name).read_text(encoding="utf-8")


def test_each_theorem_has_one_page_that_agrees_with_it(theorems):
    pages = {page.name for page in PROOFS.glob("*.md")}
    assert pages == {"README.md", "card-game-value.md", *theorems}
    for name, theorem in theorems.items():
        assert disagreements(read(name), theorem) == set()


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        ("2-guessing.md", "step   upper-bound", "step   other", {"upper-bound", "other"}),
        ("2-guessing.md", "B) <= x/(x+1)", "B) < x/(x+1)", {"upper-bound"}),
        ("4-rounding.md", "`17*u`", "`7*u`", {"rounding-w10"}),
    ],
)
def test_a_page_that_drifts_is_noticed(theorems, name, old, new, expected):
    assert disagreements(read(name).replace(old, new), theorems[name]) == expected


def test_the_page_on_rounding_quotes_the_solver():
    body = inspect.getsource(float_step).rpartition('"""\n')[2]
    assert re.sub(r"\b([AB])\b", r"\1c", body) in read("4-rounding.md")
