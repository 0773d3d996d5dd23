"""The ways in which one format, or one writer, spells things."""

import io
import re
import zipfile

import openpyxl
import pytest
import xlsxwriter

from exactgame.errors import InputError, LimitError
from exactgame.formats.games import read_game
from exactgame.formats.workbooks import ods, reader, xlsx

SHEET = "xl/worksheets/sheet1.xml"


def by_openpyxl(*rows, change=lambda sheet: None):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(stream)
    return stream.getvalue()


def by_xlsxwriter(*results, mode="auto"):
    with xlsxwriter.Workbook(stream := io.BytesIO()) as book:
        book.set_calc_mode(mode)
        sheet = book.add_worksheet()
        for column, result in enumerate(results):
            sheet.write_formula(0, column, "=1-1", None, result)
    return stream.getvalue()


def rewritten(data, part, *changes):
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(new := io.BytesIO(), "w") as out:
        for name in old.namelist():
            text = old.read(name)
            for pattern, replacement in changes if name == part else ():
                text, count = re.subn(pattern, replacement, text)
                assert count
            out.writestr(name, text)
    return new.getvalue()


def as_if_calculated(data):
    return rewritten(data, "xl/workbook.xml", (b' fullCalcOnLoad="1"', b""))


@pytest.mark.parametrize(
    ("data", "cells", "in_doubt"),
    [
        (by_xlsxwriter(0, 0), ["#UNCALCULATED!"] * 2, []),
        (by_xlsxwriter(0, mode="manual"), ["#UNCALCULATED!"], []),
        (by_xlsxwriter(2, 0), ["2", "0"], [(0, 1)]),
        (as_if_calculated(by_xlsxwriter(0)), ["0"], [(0, 0)]),
        (as_if_calculated(by_xlsxwriter(2, 0)), ["2", "0"], []),
        (as_if_calculated(by_openpyxl([1, "=1-1"])), ["1", "#UNCALCULATED!"], []),
    ],
    ids=["zeros", "manual", "some results", "saved again", "calculated", "nothing stored"],
)
def test_a_stored_zero_is_trusted_as_far_as_the_file_allows(data, cells, in_doubt):
    sheet = reader.read(data).sheet
    assert (sheet.rows[0], sheet.survey.zero_formulas) == (cells, in_doubt)


def test_a_zero_in_doubt_gets_a_note(saved):
    (note,) = read_game(saved(by_xlsxwriter(2, 0))).heading.notes
    assert "may never have been calculated were read as the 0 or blank that is stored: B1" in note


@pytest.mark.parametrize(
    "changes",
    [
        [(rb' r="\w+"', b"")],
        [(rb' r="(3|C3)"', b"")],
        [(rb'"', b"'")],
        [(rb"<(/?)(?=\w)", rb"<\1x:"), (b"xmlns=", b"xmlns:x=")],
        [(rb"<(c|row) ", rb"\n  <\1 "), (b'hidden="1"', b'hidden="true"')],
    ],
    ids=["no addresses", "some addresses", "single quotes", "a prefix", "indented"],
)
def test_xml_may_be_spelled_in_any_way(changes):
    def hide(sheet):
        sheet.row_dimensions[3].hidden = True

    data = by_openpyxl([1, 2, 3], [4, 5, 6], [7, 8, "#REF!", "=1+1"], change=hide)
    survey = reader.read(rewritten(data, SHEET, *changes)).sheet.survey
    assert survey == reader.read(data).sheet.survey
    assert (survey.errors, survey.uncalculated) == ({(2, 2): "#REF!"}, [(2, 3)])
    assert survey.hidden_rows == [range(2, 3)]


@pytest.mark.parametrize("results", [(0, 0), (0, 2)])
def test_cutting_out_plain_cells_changes_no_survey(workbook, monkeypatch, results):
    rows = [1, "a"], [2, ("=1", results[0])], [3, ("=1", results[1])], ["#N/A", 4], [5, 6], [7, 8]
    data = workbook(*rows, hidden_rows=[4]).read_bytes()
    quick = reader.read(data)
    monkeypatch.setattr(xlsx, "_PLAIN", nothing := re.compile(b"(?!)"))
    monkeypatch.setattr(xlsx, "_RESULT", nothing)
    monkeypatch.setattr(ods, "_PLAIN_ROW", nothing)
    assert reader.read(data) == quick
    assert (quick.sheet.survey.errors, quick.sheet.survey.hidden_rows) == (
        {(3, 0): "#N/A"},
        [range(4, 5)],
    )


def test_a_panic_is_a_refusal_and_prints_nothing(saved, capfd):
    def as_date(sheet):
        sheet["A1"].number_format = "yyyy-mm-dd"

    with pytest.raises(InputError, match="damaged or locked workbook"):
        read_game(saved(by_openpyxl([-1e300], change=as_date)))
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("far", ["AZ1048576", "XFD1048576"])
def test_a_cell_in_the_last_row_is_refused(saved, far):
    data = by_openpyxl([1, 0], [0, 1], change=lambda sheet: sheet.__setitem__(far, " "))
    with pytest.raises(LimitError, match="needs more than 500 MB"):
        read_game(saved(data))


def test_a_reader_that_cannot_start_does_not_blame_the_file(saved, tmp_path, monkeypatch):
    (tmp_path / "olefile.py").write_text("raise ImportError('olefile is broken')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(InputError, match=r"cannot read .*: ImportError: olefile is broken"):
        read_game(saved(by_openpyxl([1])))
