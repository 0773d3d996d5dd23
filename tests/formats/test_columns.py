import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactgame.formats.columns import Column

# Spellings on which float() and the project's grammar disagree, and their neighbours.
ODD = ["1_0", "\u0663", "nan", "-inf", "1e-20000", "0e99999", "1D-2", "−3", "1 / 3", "1/0", ""]
CELLS = st.sampled_from(ODD) | st.text("0123456789.eE-/ _", max_size=7) | st.floats().map(repr)


@given(st.lists(CELLS, max_size=4))
def test_the_fast_floats_are_the_exact_values_rounded(cells):
    column = Column(cells)
    for row, nearest in enumerate(column.nearest_floats()):
        exact = column.exact(row)
        if exact is None or abs(exact) >= 2**1024 - 2**970:  # where binary64 rounds to infinity
            assert not math.isfinite(nearest)
        else:
            assert nearest == float(exact)


@pytest.mark.parametrize("cell", ODD[:6])
def test_what_only_python_takes_for_a_number_is_none(cell):
    column = Column(["0.1", cell])
    assert (column.exact(0), column.exact(1)) == (Fraction(1, 10), None)
    assert np.isfinite(column.nearest_floats()).tolist() == [True, False]


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64, np.longdouble])
def test_floats_are_exact_as_stored(dtype):
    info = np.finfo(dtype)
    column = Column(np.array([dtype(1) + info.eps, np.nan, info.max], dtype))
    assert column.exact(0) == 1 + Fraction(1, 2**info.nmant)  # the definition of eps
    assert column.nearest_floats()[0] == float(column.exact(0))
    assert (column.exact(1), column.text(1)) == (None, "nan")


def test_integers_are_exact_past_2_to_the_53():
    assert Column(np.array([2**64 - 1], np.uint64)).exact(0) == 2**64 - 1
