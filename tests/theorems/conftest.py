import itertools
import textwrap
from pathlib import Path

import pytest


@pytest.fixture
def games():
    """A folder of games whose closed forms are right."""
    return Path(__file__).parent / "games"


@pytest.fixture
def file_of(tmp_path):
    """A game file with this text, which starts on line 3."""
    numbers = itertools.count()

    def write(text):
        path = tmp_path / f"game{next(numbers)}.py"
        header = "from fractions import Fraction\nfrom math import comb, factorial\n"
        path.write_text(header + textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write
