import functools
import itertools
import textwrap
from fractions import Fraction

import pytest

from exactgame.errors import LimitError
from exactgame.expressions import Kind
from exactgame.formulas.evaluate import Evaluation, FailureError
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.rational import to_fraction
from exactgame.rules.game_file import load_game

HEADER = """\
import itertools, math
from fractions import Fraction
from math import comb, factorial
"""
_KINDS = {bool: Kind.BOOL, int: Kind.INT, Fraction: Kind.FRACTION, Enclosure: Kind.VALUE}


@pytest.fixture
def game_of(tmp_path):
    """The game in a file with this text, which starts on line 4."""
    numbers = itertools.count()

    def load(text):
        path = tmp_path / f"game{next(numbers)}.py"
        path.write_text(HEADER + textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return load_game(path)

    return load


def _some_value(asked, *state):
    asked.append(state)
    return Fraction(sum((k + 2) * x for k, x in enumerate(state)) % 7 - 2, 3)


def _plain(result):
    if isinstance(result, list | tuple) or hasattr(result, "tolist"):
        return [list(map(_plain, row)) for row in result]
    return to_fraction(result.lower) if isinstance(result, Enclosure) else result


def _end(formula, evaluation):
    block = formula.body
    while hasattr(block.end, "condition"):
        block = block.end.then if evaluation.value(block.end.condition) else block.end.otherwise
    return block.end


@pytest.fixture
def agrees():
    """Compare a formula with Python itself, at one state. False if the formula fails there."""

    def compare(function, formula, state, **symbols):
        asked, python_asked = [], []
        names = dict(zip(formula.coordinates, state, strict=True)) | symbols
        evaluation = Evaluation(names, functools.partial(_some_value, asked))
        failure = None
        try:
            ours = evaluation.result(formula.body)
        except FailureError as error:
            failure = error.at
        except LimitError:
            return False
        if failure and "float" in failure.reason:
            return False  # Python goes on, with a number that may be inexact

        def run():
            f = lambda *other: Enclosure.of(_some_value(python_asked, *other))  # noqa: E731
            return function(f, *state, **symbols)

        if failure:
            with pytest.raises(Exception) as caught:  # noqa: PT011
                Enclosure.of(run())
            lines = [e.lineno + 1 for e in caught.traceback if str(e.path) == failure.place.file]
            assert lines[-1:] in ([], [failure.place.line]), failure
        else:
            theirs = run()
            assert _plain(theirs) == ours, state
            if not isinstance(ours, list):
                assert _KINDS[type(theirs)] in _end(formula, evaluation).value.kind, state
        # To see whether a loop yields anything, a formula may go through it a second time.
        assert list(dict.fromkeys(asked)) == list(dict.fromkeys(python_asked)), state
        return not failure

    return compare
