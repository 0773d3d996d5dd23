"""One small sheet, written in each format by that format's usual library."""

import struct

import pytest
import xlsxwriter
import xlwt
from odf import opendocument, style, table, text
from xlwt.Cell import ErrorCell


def formula_of(cell):
    """A test spells a formula `=1+1`, or `("=1+1", 2)` if its result is stored."""
    if isinstance(cell, tuple):
        return cell
    return (cell, None) if str(cell).startswith("=") else (None, None)


def is_error(cell):
    return str(cell).startswith("#") and not str(cell).startswith("# ")


def write_xlsx(path, cells, hidden_rows, hidden_columns, merged, first_sheet):
    with xlsxwriter.Workbook(path) as book:
        first = book.add_worksheet("First") if first_sheet else None
        sheet = book.add_worksheet("Game")
        if first:
            first.write(0, 0, first_sheet[0])
            if first_sheet[1] == "hidden":
                sheet.activate()
                first.hide()
        for span in merged:
            sheet.merge_range(*span, "")
        for (i, j), cell in cells.items():
            formula, result = ("=1/0", cell) if is_error(cell) else formula_of(cell)
            if formula:
                sheet.write_formula(i, j, formula, None, 0 if result is None else result)
            else:
                sheet.write(i, j, cell)
        for i in hidden_rows:
            sheet.set_row(i, options={"hidden": True})
        for j in hidden_columns:
            sheet.set_column(j, j, options={"hidden": True})


def write_xls(path, cells, hidden_rows, hidden_columns, merged, first_sheet):
    book, results = xlwt.Workbook(), {}

    def write(sheet, i, j, cell):
        formula, result = formula_of(cell)
        if is_error(cell):
            code = {"#DIV/0!": 0x07, "#N/A": 0x2A}[cell]
            sheet.row(i).insert_cell(j, ErrorCell(i, j, 17, code))
        else:
            sheet.write(i, j, xlwt.Formula(formula[1:]) if formula else cell)
        if result is not None:
            results[struct.pack("<3H", i, j, 17)] = struct.pack("<d", result)

    if first_sheet:
        write(first := book.add_sheet("First"), 0, 0, first_sheet[0])
        first.visibility = int(first_sheet[1] == "hidden")
    sheet = book.add_sheet("Game", cell_overwrite_ok=True)
    for top, left, bottom, right in merged:
        sheet.merge(top, bottom, left, right)
    for (i, j), cell in cells.items():
        write(sheet, i, j, cell)
    for line in [*map(sheet.row, hidden_rows), *map(sheet.col, hidden_columns)]:
        line.hidden = True
    book.save(path)
    data = path.read_bytes()
    for place, result in results.items():  # xlwt cannot store a result
        data = data.replace(place + b"\x03\0\0\0\0\0\xff\xff", place + result)
    path.write_bytes(data)


def ods_cell(cell, span=None):
    formula, result = formula_of(cell)
    shown, has = (result if formula else cell), {"formula": f"of:{formula}"} if formula else {}
    if isinstance(shown, str):
        has |= {"valuetype": "string"} | ({"stringvalue": ""} if shown == "#DIV/0!" else {})
    elif shown is not None:
        has |= {"valuetype": "float", "value": shown}
    if span:
        has |= {"numberrowsspanned": span[0], "numbercolumnsspanned": span[1]}
    element = table.TableCell(**has)
    if is_error(cell):  # as LibreOffice marks it
        calc = "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"
        element.setAttrNS(calc, "value-type", "error")
    if shown is not None:
        element.addElement(text.P(text=str(shown)))
    return element


def ods_sheet(name, cells, hidden_rows=(), hidden_columns=(), merged=(), **look):
    sheet, next_row = table.Table(name=name, **look), 0
    spans = {(i, j): (bottom - i + 1, right - j + 1) for i, j, bottom, right in merged}
    for j in range(max(hidden_columns, default=0) + 1):
        visibility = "collapse" if j in hidden_columns else "visible"
        sheet.addElement(table.TableColumn(visibility=visibility))
    for i in sorted({i for i, _ in cells}):
        if i > next_row:
            sheet.addElement(gap := table.TableRow(numberrowsrepeated=i - next_row))
            gap.addElement(table.TableCell())
        sheet.addElement(
            row := table.TableRow(**{"visibility": "filter"} if i in hidden_rows else {})
        )
        next_row, next_column = i + 1, 0
        for j in sorted(j for k, j in cells if k == i):
            if j > next_column:
                row.addElement(table.TableCell(numbercolumnsrepeated=j - next_column))
            row.addElement(ods_cell(cells[i, j], spans.get((i, j))))
            next_column = j + 1
    return sheet


def write_ods(path, cells, hidden_rows, hidden_columns, merged, first_sheet):
    book = opendocument.OpenDocumentSpreadsheet()
    if first_sheet:
        look = style.Style(name="first", family="table")
        look.addElement(style.TableProperties(display=str(first_sheet[1] != "hidden").lower()))
        book.automaticstyles.addElement(look)
        book.spreadsheet.addElement(ods_sheet("First", {(0, 0): first_sheet[0]}, stylename=look))
    book.spreadsheet.addElement(ods_sheet("Game", cells, hidden_rows, hidden_columns, merged))
    book.save(path)


@pytest.fixture(params=[write_xlsx, write_ods, write_xls], ids=["xlsx", "ods", "xls"])
def workbook(request, tmp_path):
    """Write the rows as the sheet 'Game', and return the path. None is a blank cell.

    `first_sheet` is the one cell of a sheet before it, and "hidden" or "visible".
    """

    def write(*rows, also=None, hidden_rows=(), hidden_columns=(), merged=(), first_sheet=None):
        cells = {
            (i, j): c for i, row in enumerate(rows) for j, c in enumerate(row) if c is not None
        }
        path = tmp_path / "book"
        request.param(path, cells | (also or {}), hidden_rows, hidden_columns, merged, first_sheet)
        return path

    return write
