import subprocess
import sys
from dataclasses import dataclass

import pytest
from flint import fmpq

from exactgame.checkers.tree import best_responses
from exactgame.errors import InputError


@dataclass(eq=False)
class Decision:
    player: int
    actions: str = "ab"


HIGH, LOW, REPLY = Decision(0), Decision(0), Decision(1)
HALVES = (fmpq(1, 2), fmpq(1, 2))
# The first player sees a high or a low card, and bets or folds. The second calls or folds.
POKER = [HALVES, HIGH, REPLY, *map(fmpq, (2, 1, -1)), LOW, REPLY, *map(fmpq, (-2, 1, -1))]


def bounds(high, low, reply, nodes=POKER):
    given = zip((HIGH, LOW, REPLY), (high, low, reply), strict=True)
    strategies = {s: [*map(fmpq, text.split())] for s, text in given if text is not None}
    return [str(response.payoff) for response in best_responses(nodes, strategies)]


def test_bounds_are_those_of_the_best_responses():
    assert bounds("1 0", "1/3 2/3", "2/3 1/3") == ["1/3", "1/3"]
    # By hand: always betting earns 0 against calls, and always calling concedes (2 - 1)/2.
    assert bounds("1 0", "1 0", "1 0") == ["0", "1/2"]


def test_a_response_cannot_see_through_an_information_set():
    # Seeing the card, the second player would call the low one only, and hold this to -1/2.
    assert bounds("1 0", "1 0", "0 1") == ["0", "1"]


@pytest.mark.parametrize("wrong", ["0 0", "1 1", "2 -1", "1/2 1/3", "1", "1 0 0", "", None])
@pytest.mark.parametrize("place", range(3))
def test_only_probability_distributions_guarantee_anything(wrong, place):
    with pytest.raises(InputError, match="not a probability distribution"):
        bounds(*[wrong if k == place else "1 0" for k in range(3)])


@pytest.mark.parametrize(
    ("nodes", "cause"),
    [
        ([(fmpq(1, 2), fmpq(1, 3)), *POKER[1:]], "not a probability distribution"),
        ([HIGH, LOW, fmpq(1), fmpq(0), LOW, fmpq(0), fmpq(1)], "imperfect recall"),
        ([REPLY, REPLY, fmpq(1), fmpq(0), fmpq(1)], "imperfect recall"),
        (POKER[:-1], "incomplete"),
    ],
)
def test_the_tree_is_not_taken_on_trust(nodes, cause):
    with pytest.raises(InputError, match=cause):
        bounds("1 0", "1 0", "1 0", nodes)


def test_certifying_imports_no_solver():
    program = "import sys, exactgame.trees.certify; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    solvers = ("exactgame.lp", "exactgame.trees.s", "highspy", "pyspiel", "open_spiel")
    assert [name for name in loaded if name.startswith(solvers)] == []
