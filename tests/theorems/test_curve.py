"""`plot --symbol`: a value against a parameter."""

from pathlib import Path

import numpy as np
import pytest

import exactgame

JUMPS = "def stage(f, n, p=0): return n * p if 2 * p * p < 1 else 1 / (4 * p - 3)"


def test_each_piece_is_a_line_and_each_break_is_marked(game):
    (axes,) = exactgame.plot(game=game(JUMPS), start=2, symbol="p").axes
    first, second, third = (line.get_xydata().T for line in axes.lines[:3])
    assert (first[0, 0], first[0, -1], third[0, -1]) == (0, pytest.approx(0.5**0.5), 1)
    assert np.allclose(first[1], 2 * first[0])
    assert np.allclose(second[1] * (4 * second[0] - 3), 1)
    assert second[0, -1] < 0.75 < third[0, 0]
    marks = [
        (*m.get_xydata()[0], m.get_mfc() == "white") for m in axes.lines if m.get_marker() == "o"
    ]
    root = 0.5**0.5
    assert np.allclose(marks, [(root, 2 * root, True), (root, 1 / (4 * root - 3), False)])
    assert max(map(abs, axes.get_ylim())) < 30  # the pole does not set the scale


def test_a_formula_whose_terms_cancel_in_floats_is_drawn_true(game):
    path = game("def stage(f, p=0): return (2 * p - 1) ** 200 + p")
    across, up = exactgame.plot(game=path, symbol="p").axes[0].lines[0].get_xydata().T
    assert np.allclose(up, (2 * across - 1) ** 200 + across)


@pytest.mark.parametrize("state", ["-2", "--from=-2"])
def test_the_command_writes_a_picture(cli, game, state):
    assert cli("plot", state, "--game", game(JUMPS), "--symbol", "p", "-o", "p.svg").status == 0
    assert "f(-2)" in Path("p.svg").read_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--symbol p", "give its n"),
        ("2", "a STATE is for --symbol"),
        ("2 --symbol p --max 5", "drop --max"),
        ("2 --symbol p --of row", "draws one state's value"),
        ("2 --symbol p=1..1e400", "only between -1e300 and 1e300"),
    ],
)
def test_options_that_do_not_fit_are_refused(cli, game, options, message):
    outcome = cli("plot", "--game", game(JUMPS), "-o", "p.png", *options.split())
    assert (outcome.status, message in outcome.err) == (2, True), outcome.err
    assert not Path("p.png").exists()
