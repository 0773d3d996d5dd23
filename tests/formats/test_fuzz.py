"""Any file is read or refused with an InputError, and decoration never changes the numbers."""

import json
from contextlib import suppress
from fractions import Fraction

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from exactgame.errors import InputError
from exactgame.formats.games import read_game
from exactgame.formats.payoffs.game import LABELS, Layout
from exactgame.formats.results import ResultsSpec, read_results

NAMES = ["x", "y", "value", "1-f", "state", "rows", "data", "columns", "index", "decimal", "0", "1"]
CELLS = [
    "",
    "0",
    "1",
    "2",
    "0.5",
    "0,5",
    "1/2",
    "nan",
    "a",
    "y=1",
    "y=0",
    "#",
    '"',
    "(",
    *NAMES[:4],
]
NFG = 'NFG 1 R "t" { "a" "b" } { { "u" } { "l" "r" } } { { "" 1, -1 } } 1 0'

tables = st.builds(
    lambda rows, delimiter: "\n".join(map(delimiter.join, rows)),
    st.lists(st.lists(st.sampled_from(CELLS), max_size=5), max_size=5),
    st.sampled_from(",; \t"),
)
documents = st.recursive(
    st.sampled_from([0, 1, 0.5, None, "x", ""]),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(NAMES), inner, max_size=4)
    ),
    max_leaves=15,
).map(json.dumps)
thousandths = st.integers(-999, 999).map(lambda number: Fraction(number, 1000))


def read_both_ways(path, coordinates=("x", "y")):
    with suppress(InputError):
        claims = read_results(path, ResultsSpec(coordinates))
        assert claims.states.shape == (len(claims.value.nearest_floats()), len(coordinates))
        assert len(np.unique(claims.states, axis=0)) == len(claims.states) > 0
    with suppress(InputError):
        cells = read_game(path).cells
        assert len({len(row) for row in cells}) == 1
        assert cells[0]


@settings(max_examples=600)
@given(tables | documents | st.binary() | st.text(), st.sampled_from([("x",), ("x", "y")]))
def test_only_input_errors_escape(saved, content, coordinates):
    read_both_ways(saved(content), coordinates)


@settings(max_examples=400)
@given(
    tables
    | documents
    | st.lists(st.sampled_from([*"[]{}(),; \n1", "...", "$2", "3%"])).map("".join),
    st.builds(Layout, st.sampled_from([None, *LABELS]), st.booleans(), st.none() | thousandths),
)
def test_a_game_in_any_layout_is_a_labelled_rectangle_or_is_refused(saved, content, layout):
    with suppress(InputError):
        game = read_game(saved(content), layout)
        height, width = game.shape
        assert {len(row) for row in game.cells} == {width} != {0}
        assert len(game.heading.row_labels or game.cells) == height
        assert len(game.heading.column_labels or game.cells[0]) == width
        assert game.heading.reading.startswith(f"Read a {height}×{width} game")
        game.payoffs()


@settings(max_examples=200)
@given(st.booleans(), st.integers(0, 130), st.integers(0, 3), st.binary(max_size=2))
def test_damaged_npy_and_nfg_files(saved, is_array, start, length, patch):
    data = saved(np.eye(2) if is_array else NFG).read_bytes()
    read_both_ways(saved(data[:start] + patch + data[start + length :]))


@st.composite
def decorated(draw, rows):
    """The rows as some program or person might save them."""
    delimiter, quote = (
        draw(st.sampled_from([",", ";", "\t", "  "])),
        draw(st.sampled_from(['"', ""])),
    )
    mark = draw(st.sampled_from(".,")) if quote or delimiter in ";\t" else "."

    def spell(cell):
        text = f"{float(cell):.3f}".replace(".", mark) if isinstance(cell, Fraction) else cell
        return f"{quote}{text}{quote}"

    end = draw(st.sampled_from(["", " ", delimiter]))
    lines = [delimiter.join(map(spell, row)) + end for row in rows]
    for extra in draw(
        st.lists(st.sampled_from(["", "  ", "# 1, 2; 3", delimiter * 2]), max_size=3)
    ):
        lines.insert(draw(st.integers(0, len(lines))), extra)
    title = draw(st.sampled_from([[], ["Results"], ["What my solver found on day 3 of the run"]]))
    text = draw(st.sampled_from(["\n", "\r\n", "\r"])).join(title + lines)
    return text.encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])))


@settings(max_examples=200)
@given(st.dictionaries(st.tuples(*[st.integers(0, 9)] * 2), thousandths, min_size=1), st.data())
def test_decorated_results_read_like_clean_ones(claimed, values, data):
    rows = [["X", "y", "Value"], *([*state, value] for state, value in values.items())]
    order = [0, 1, 2]
    if len(values) != 3 and data.draw(st.booleans()):
        del rows[0]
    else:
        order = data.draw(st.permutations(order))
    assert claimed(data.draw(decorated([[row[i] for i in order] for row in rows]))) == values


@settings(max_examples=200)
@given(st.integers(1, 4), st.integers(2, 4), st.booleans(), st.booleans(), st.data())
def test_decorated_games_read_like_clean_ones(saved, height, width, top, side, data):
    cells = [[data.draw(thousandths) for _ in range(width)] for _ in range(height)]
    rows = [["row"] * side + row for row in [["column"] * width] * top + cells]
    game = read_game(saved(data.draw(decorated(rows))))
    assert game.cells == cells
    assert game.heading.row_labels == (("row",) * height if side else None)
    assert game.heading.column_labels == (("column",) * width if top else None)
