"""One state's bounds: any band gives true ones, and the guessed band gives tight ones at once."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactgame.guess_it import definition
from exactgame.guess_it.routes import one_state
from exactgame.guess_it.routes.band import layers
from exactgame.guess_it.routes.diagonals import balls_at
from exactgame.guess_it.routes.weight import likely_band
from exactgame.numbers.enclosure import Enclosure

INTERIOR = [*product(range(1, 9), repeat=2), (1, 40), (40, 1), (2, 25), (25, 3)]
LARGE = [(400, 400), (400, 250), (30, 600), (900, 800)]


def contains(enclosure, number):
    return enclosure.overlaps(Enclosure.of(number))


def around_honest_play(x, y, reach):
    return [(x - turns // 2 - reach, x - turns // 2 + reach) for turns in range(1, x + y + 1)]


def both_walks(x, y, band):
    yield one_state.integer_successors(x, y, layers(x, y, band), one=2**50)
    yield one_state.float_successors(x, y, layers(x, y, band))


@pytest.mark.parametrize("reach", [0, 1, 2, 5, 100])
def test_a_band_of_any_width_encloses_a_and_b(reference, reach):
    for x, y in INTERIOR:
        for found in both_walks(x, y, around_honest_play(x, y, reach)):
            assert all(map(contains, found, definition.successors(reference, x, y)))
            assert reach < 100 or all(e.width * 10**12 < 1 for e in found)


@given(st.integers(1, 8), st.integers(1, 8), st.data())
def test_a_band_of_any_shape_and_depth_encloses_a_and_b(reference, x, y, data):
    spans = st.tuples(st.integers(-3, 12), st.integers(-3, 12))
    for found in both_walks(x, y, data.draw(st.lists(spans, max_size=x + y))):
        assert all(map(contains, found, definition.successors(reference, x, y)))


@pytest.fixture(scope="module")
def swept():
    needed = [other for x, y in LARGE for other in ((y - 1, x), (y, x - 1))]
    balls = balls_at(np.array(needed), (900, 900), "value")
    return lambda *state: balls.enclosure(needed.index(state))


@pytest.mark.parametrize("state", LARGE)
@pytest.mark.parametrize("bits", [30, 70])
def test_the_band_agrees_with_a_sweep_and_is_tight(swept, state, bits):
    found = one_state.successor_enclosures(*state, bits)
    for bounds, other in zip(found, definition.successors(swept, *state), strict=True):
        assert bounds.overlaps(other)
        assert bounds.width * 2 ** (bits - 1) <= 1


@pytest.mark.parametrize(
    "state", [(9000, 9000), (20000, 3000), (3000, 20000), (9000, 7000), (20000, 300), (1, 20000)]
)
def test_the_first_band_is_tight_and_narrow_whatever_the_shape(state):
    band = list(layers(*state, likely_band(*state, 30)))
    assert sum(layer.stop - layer.start for layer in band) < 120 * max(state)
    assert all(e.width * 2**30 < 1 for e in one_state.float_successors(*state, band))


def test_a_band_too_narrow_to_learn_anything_is_widened(reference, monkeypatch):
    monkeypatch.setattr(
        one_state, "likely_band", lambda x, y, aim: around_honest_play(x, y, aim // 21)
    )
    found = one_state.successor_enclosures(8, 8, 20)
    assert all(map(contains, found, definition.successors(reference, 8, 8)))
    assert all(bounds.width * 2**19 <= 1 for bounds in found)
