"""A workbook (.xlsx, .ods, .xls) as rows of cells."""

import csv
import io

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from exactgame.errors import InputError
from exactgame.formats.text_rows import TextRows, split_sheet
from exactgame.numbers.text import quoted


def read_workbook(data: bytes, name: str) -> TextRows:
    """The first visible sheet that is not empty. A line's number is its row's."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheet = next((s for s in map(book.get_sheet_by_name, names) if s.start is not None), None)
        rows = sheet.to_python(skip_empty_area=False) if sheet else []
    except Exception:  # the library's errors are of many types, and speak of XML
        raise InputError(
            f"{name} is a damaged or locked workbook, or some other archive; save the table as CSV"
        ) from None
    if sheet is None:
        raise InputError(f"{name} is empty")
    # By way of CSV, so that a sheet follows the rules of any other table.
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n")
    for row in rows:
        cells = list(map(_cell_text, row))
        is_comment = sum(map(bool, cells)) == 1 and "".join(cells).startswith("# ")
        writer.writerow([] if is_comment else cells)
    table = split_sheet(text.getvalue(), name, ",")
    if others := ", ".join(other for other in names if other != sheet.name):
        table.file_notes = (
            f"The sheet {quoted(sheet.name)} was read. Not read: {quoted(others, 100)}.",
        )
    return table


def _cell_text(value: object) -> str:
    """A float means its shortest spelling, which is what was typed."""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return " ".join(str(value).split())
