"""Titles above a game change neither its payoffs nor its labels, in any small shape.

Narrow games are the hard ones, since a title is then nearly as long as a row.
"""

from itertools import product

import pytest

from exactgame.formats.games import read_game

PAYOFFS = [[0, -4, 7], [1, 5, -3], [2, 9, 8]]  # the first column counts, as an index does
TOP, LEFT = ("left", "right", "back"), ("up", "down", "stay")
TITLES = [
    [],
    ["Results"],
    ["Game 7"],
    ["max = 30"],
    ["Table 1: payoffs", ""],
    ["Run 2", "Rock paper scissors"],
    ["Exported 2024-03-01 12:00", "solver: mine", ""],
]
SHAPES = list(product([1, 2, 3], [2, 3]))


def table(height, width, has_top, has_left):
    rows = [[LEFT[i]] * has_left + PAYOFFS[i][:width] for i in range(height)]
    return [[""] * has_left + list(TOP[:width])] * has_top + rows


@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|"])
@pytest.mark.parametrize("titles", TITLES, ids="/".join)
def test_a_title_is_skipped_with_or_without_a_spreadsheets_padding(saved, titles, delimiter):
    for (height, width), has_top, has_left, is_padded in product(SHAPES, *[[False, True]] * 3):
        padding = delimiter * (has_left + width - 1) * is_padded
        rows = [delimiter.join(map(str, row)) for row in table(height, width, has_top, has_left)]
        text = "\n".join([title + padding for title in titles] + rows)
        game = read_game(saved(text))
        assert game.cells == [row[:width] for row in PAYOFFS[:height]], text
        assert game.heading.column_labels == (TOP[:width] if has_top else None), text
        assert game.heading.row_labels == (LEFT[:height] if has_left else None), text


@pytest.mark.parametrize("titles", TITLES, ids="/".join)
def test_between_spaces_a_title_may_stand_above_labels(saved, titles):
    # Above only two labels, two words could be a spoilt row, and are refused.
    for width, has_left in (2, True), (3, False), (3, True):
        rows = [" ".join(map(str, row)) for row in table(3, width, True, has_left)]
        text = "\n".join(titles + rows)
        game = read_game(saved(text))
        assert game.cells == [row[:width] for row in PAYOFFS], text
        assert game.heading.column_labels == TOP[:width], text


@pytest.mark.parametrize("mark", ["", "|"])
def test_stated_labels_on_top_are_no_title_though_they_lack_a_corner(saved, cli, mark):
    lines = ["left|right", "up|3|-1", "down|-2|1"]
    path = saved("".join(f"{mark}{line}{mark}\n" for line in lines))
    assert cli("solve", path, "--labels", "both", "--json").json["value"] == "1/7"
