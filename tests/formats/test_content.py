"""Workbooks and NumPy's archives, as pandas and NumPy write them."""

import datetime
import io
import zipfile
from fractions import Fraction as F

import numpy as np
import openpyxl
import pandas as pd
import pytest

from exactgame.errors import InputError, LimitError
from exactgame.formats import source
from exactgame.formats.content import read_content
from exactgame.formats.games import read_game

GAME = [[3, F(-1, 10)], [-2, 1]]


def workbook(*rows):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(stream)
    return stream.getvalue()


def archive(**arrays):
    np.savez_compressed(stream := io.BytesIO(), **arrays)
    return stream.getvalue()


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_the_first_sheet_with_cells_is_read_and_a_float_means_what_was_typed(tmp_path, kind):
    frame = pd.DataFrame([[3, -0.1], [-2, 1]], ["up", "down"], [10, 20])
    with pd.ExcelWriter(path := tmp_path / f"game.{kind}") as writer:
        pd.DataFrame().to_excel(writer, sheet_name="Empty")
        frame.to_excel(writer, sheet_name="Duel", startrow=2, startcol=1)
        (-frame).to_excel(writer, sheet_name="Other")
    game = read_game(path)
    assert (game.cells, game.heading.column_labels) == (GAME, ("10", "20"))
    assert "The sheet 'Duel' was read. Not read: 'Empty, Other'." in game.heading.notes
    assert game.place(1, 1) == f"{path}, line 5, cell 4"


def test_a_sheet_may_have_titles_comments_and_numbers_as_text(saved):
    game = read_game(saved(workbook(["A duel"], ["#1", 3, "-0,1"], ["#2", "-2", 1], ["# mine"])))
    assert (game.cells, game.heading.row_labels) == (GAME, ("#1", "#2"))


def test_an_archive_gives_its_one_table(saved):
    assert read_game(saved(archive(A=np.eye(2)))).heading.notes == ()
    game = read_game(saved(archive(names=["a", "b"], A=np.eye(2))))
    assert game.cells == [[1, 0], [0, 1]]
    assert game.heading.notes == ("The array 'A' was read. Not read: 'names'.",)


def test_an_archives_lists_are_named_columns(saved):
    array, _ = read_content(saved(archive(x=[1, 2], value=[0.5, 0.25])))
    assert (array.dtype.names, array.tolist()) == (("x", "value"), [(1, 0.5), (2, 0.25)])


@pytest.mark.skipif(np.longdouble().itemsize == 8, reason="long doubles are doubles here")
def test_long_doubles_get_a_note(saved):
    assert "x86 and Arm" in read_game(saved(np.eye(2, dtype=np.longdouble))).heading.notes[0]


def test_an_archive_is_measured_before_it_is_unpacked(saved, monkeypatch):
    monkeypatch.setattr(source, "MAX_FILE_BYTES", 10**6)
    with pytest.raises(LimitError, match="unpacked, is past the limit of 1 MB"):
        read_game(saved(archive(A=np.zeros((400, 400)))))


def zipped_text():
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as files:
        files.writestr("game.csv", "1,2\n")
    return stream.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (workbook(), "is empty"),
        (workbook([1, datetime.date(2024, 1, 2)], [0, 1]), "line 1, cell 2: .* is a date"),
        (workbook([1, True], [0, 1]), "line 1, cell 2: a payoff must be a finite number"),
        (workbook([1, 2])[:-30], "damaged zip archive"),
        (zipped_text(), "some other archive"),
        (archive(A=np.eye(2), B=-np.eye(2)), r"several arrays \('A, B'\)"),
        (archive(A=np.array([[F(1)]], object)), "pickled"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_game(saved(content))
