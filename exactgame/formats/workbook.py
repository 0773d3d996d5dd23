"""A workbook (.xlsx, .ods, .xls) as rows of cells."""

import io
import re
from collections.abc import Iterable

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from exactgame.errors import InputError
from exactgame.formats.cell_table import CellTable
from exactgame.formats.delimiters import with_decimal_points
from exactgame.formats.text_rows import gather
from exactgame.numbers.text import quoted

# calamine gives a blank for an error such as #DIV/0!, and for a formula that was never calculated.
_NO_VALUE = re.compile(rb'<c [^>]*\bt="e"|value-type="error"|</f>(?:<v ?/>|<v></v>|</c>)')


def read_workbook(data: bytes, unpacked: Iterable[bytes], name: str) -> CellTable:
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
    others = quoted(", ".join(other for other in names if other != sheet.name), 100)
    notes = [f"The sheet {quoted(sheet.name)} was read. Not read: {others}."] if names[1:] else []
    if any(map(_NO_VALUE.search, unpacked)):
        notes.append("The workbook has errors or uncalculated formulas, which read as blank cells.")
    lines = dict(enumerate((list(map(_cell_text, row)) for row in rows), start=1))
    comments = {n: lines.pop(n) for n in list(lines) if "".join(lines[n]).startswith("# ")}
    empty = CellTable(name, [], [], ",", notes=tuple(notes), comments=comments)
    return with_decimal_points(gather(empty, lines.items()))


def _cell_text(value: object) -> str:
    """A float means its shortest spelling, which is what was typed."""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return " ".join(str(value).split())
