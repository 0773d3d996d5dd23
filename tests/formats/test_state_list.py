import io
import subprocess
import sys

import pytest

from exactgame.errors import InputError
from exactgame.formats.state_list import read_states

XY = ("x", "y")


@pytest.mark.parametrize(
    "content",
    [
        "5 3\n0 10\n",
        "5,3\r\n\r\n0, 10",
        "(5, 3)\n(0, 10)\n",
        "[\n  [5, 3],\n  [0, 10]\n]\n",
        "[[ 5  3]\n [ 0 10]]",
        ",y,x,value,fraction\n0,3,5,0.5,\n1,10,0,0.1,1/11\n",
        "# x and y\n5 3\n0 10\n",
        "Y;X\n3;5\n10;0\n",
        '"x","y"\n"5","3"\n"0","10"\n',
        "# y x\n3.0e+00 5.0e+00\n1.0e+01 0\n",
        "# hard cases\n5\t3  # the sample\n// 1 1\n0\t10\n",
        "5 3\n0 10\n".encode("utf-16"),
    ],
)
def test_states_read_the_same_however_they_are_saved(saved, content):
    assert read_states(saved(content), XY) == [(5, 3), (0, 10)]


def test_case_tells_two_coordinates_apart(saved):
    assert read_states(saved("N n\n1 2\n"), ("n", "N")) == [(2, 1)]


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"7\n7\n2\n")))
    assert read_states("-", ("n",)) == [(7,), (7,), (2,)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("x y\n# none\n", "lists no states"),
        ("1 2\n3\n", "line 2: '3' is no state; write x y"),
        ("1 2\n1 000 2\n", "line 2: '1 000 2' is no state"),
        ("1,2\n#N/A,2\n", "line 2: x is '#N/A'"),
        ("y x\n1 2\n\n-1 2\n", "line 4: y is '-1'"),
        ("1 2.5\n", "line 1: y is '2.5'"),
        ("1 200%\n", "line 1: y is '200%'"),
        ("a b\n1 2\n", "line 1: x is 'a'"),
        ("1 2\ny x\n3 4\n", "line 2: x is 'y'"),
    ],
)
def test_a_bad_line_is_named(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_states(saved(content), XY)


def test_numpy_is_not_imported():
    script = "import sys, exactgame.formats.state_list; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


@pytest.mark.parametrize(
    ("content", "names", "states"),
    [
        ("-2\ndeuce\nNone\n3.0\n", "x", [(-2,), ("deuce",), (None,), (3,)]),
        ("(3,)\n(4,)\n", "x", [(3,), (4,)]),  # as Python prints a state of one coordinate
        ("(3,)\n()\n", "x", [((3,),), ((),)]),
        ("# rows\n(10, 80)\n(3,)\n", "x", [((10, 80),), ((3,),)]),
        ("frozenset({3})\n", "x", [(frozenset({3}),)]),
        ("'1'\n''\n'a b'\n", "x", [("1",), ("",), ("a b",)]),
        ("(1, -2)  # don't\n[3, 4]\n", "xy", [(1, -2), (3, 4)]),
        ("[[1, 2],\n [3, 4]]\n", "xy", [(1, 2), (3, 4)]),
        ("(1,) (2,)\n", "xy", [((1,), (2,))]),
        ("((1, 2), 'a')\n(None, b)  # last\n", "xy", [((1, 2), "a"), (None, "b")]),
        ("y x\n(1, 2) a\n", "xy", [("a", (1, 2))]),
        ('y;note;x\n"(1,2)";hard;a\n', "xy", [("a", (1, 2))]),
        ("sep=;\ny;note;x\n(1,2);hard;a\n", "xy", [("a", (1, 2))]),
    ],
)
def test_a_users_game_has_other_states_too(saved, content, names, states):
    assert read_states(saved(content), tuple(names), any_states=True) == states


@pytest.mark.parametrize("content", ["1 2\n1 0.5\n", "a b\n(1, 0.5) 2\n", "1 2\n(1, 2) 3 4\n"])
def test_a_line_that_is_no_state_of_any_kind_is_named(saved, content):
    with pytest.raises(InputError, match="line 2"):
        read_states(saved(content), XY, any_states=True)
