"""Programs and Markov models are refused as what they are; tables that resemble them are read."""

import pytest

from exactgame.errors import InputError
from exactgame.formats.games import read_game


@pytest.mark.parametrize(
    "text",
    [
        "def stage(f, n):\n    return 1\n",
        "P = [[1, 0], [0, 1]]\n\n\ndef stage(\n    f, n\n):\n    return P\n",
        "stage = lambda f, n: 1\n",
        "from fractions import Fraction\nhalf = Fraction(1, 2)\n",
        "import pyspiel\n\ngame = pyspiel.load_game('kuhn_poker')\n",
    ],
)
def test_a_python_program_is_refused(saved, text):
    with pytest.raises(InputError, match=r"is a Python program.*--game"):
        read_game(saved(text))


@pytest.mark.parametrize(
    "text",
    [
        "mdp\n0 0 1 0.25\n0 0 2 0.75\n1 0 1 1\n2 0 2 1\n",
        "DTMC\r\n0 1 1\r\n1 1 1\r\n",
        "STATES 2\nTRANSITIONS 2\n1 2 1.0\n2 1 1.0\n",
        "2 3\n0 0 0.5\n0 1 0.5\n1 1 1\n",
        "# Transitions (MDP)\n2 2 2\n0 0 1 1 go\n1 0 1 1 stay\n",
        "#DECLARATION\ninit goal\n#END\n0 init\n1 goal\n",
        '0="init" 1="deadlock"\n0: 0\n',
        "(s,d)\n0:(0,0)\n1:(1,0)\n",
        "// Exported\n@type: DTMC\n@nr_states\n1\n",
        "dtmc\nmodule coin\n  s : [0..1];\nendmodule\n",
        '{"jani-version": 1, "type": "mdp"}',
    ],
)
def test_a_model_checkers_file_is_refused(saved, text):
    with pytest.raises(InputError, match="is a model checker's file"):
        read_game(saved(text))


@pytest.mark.parametrize(
    "text",
    [
        "import numpy as np\nA = np.array([[0, 1], [2, 3]])\n",
        "import duties\n0,1\n2,3\n",
        "MDP\n0,1\n2,3\n",
        "def (left),0,1\ndef (right),2,3\n",
        "0 1\n2 3\n",
        "0 1\n0 0 1\n1 2 3\n",
    ],
)
def test_a_table_that_resembles_one_is_read(saved, text):
    assert read_game(saved(text)).cells == [[0, 1], [2, 3]]


def test_both_commands_refuse(cli, saved):
    path = saved("def stage(f, n):\n    return 1\n")
    for outcome in cli("solve", path), cli("certify", path, path):
        assert outcome.status == 2
        assert "is a Python program" in outcome.err
