"""A workbook as rows of cells, with a note for each thing that may have changed them."""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence

from exactgame.errors import InputError, LimitError
from exactgame.formats.cell_table import CellTable
from exactgame.formats.delimiters import with_decimal_points
from exactgame.formats.text_rows import gather
from exactgame.formats.workbooks.sheet import (
    OUT_OF_MEMORY,
    RECALCULATE,
    UNREADABLE,
    Cell,
    Sheet,
    Survey,
    Workbook,
)
from exactgame.numbers.text import quoted

# calamine takes 32 bytes for each cell up to the farthest, and twice that in .ods and .xls.
BASE_MEMORY = 500_000_000
MEMORY_PER_BYTE = 20  # of the unpacked file

_NAMED_PLACES = 5


def read_workbook(data: bytes, unpacked_size: int, name: str, *, strict: bool) -> CellTable:
    """The first visible sheet that is not empty. A line's number is its row's.

    A caller that cannot show notes asks for `strict`, which refuses in their place.
    """
    sheet, is_visible = _run_reader(data, BASE_MEMORY + MEMORY_PER_BYTE * unpacked_size, name)
    hidden = [other for other, visible in is_visible.items() if not visible]
    if sheet is None:
        apart = f", apart from hidden sheets: {_sheets(hidden)}" if hidden else ""
        raise InputError(f"{name} is empty{apart}")
    notes = (*_sheet_notes(sheet.name, is_visible, hidden), *_cell_notes(sheet))
    if strict and notes:
        raise InputError(f"{name} is in doubt, so save its table as CSV. {notes[0].rstrip('.')}")
    lines = {index + 1: row for index, row in sheet.rows.items()}
    comments = {n: lines.pop(n) for n in sorted(lines) if "".join(lines[n]).startswith("# ")}
    blank, last = [""] * min(sheet.width, 2), max(sheet.height, max(lines, default=0))
    rows = ((n, lines.get(n, blank)) for n in range(1, last + 1) if n not in comments)
    empty = CellTable(name, [], [], ",", notes=notes, comments=comments)
    return with_decimal_points(gather(empty, rows))


def _run_reader(data: bytes, memory: int, name: str) -> Workbook:
    ended = subprocess.run(
        [sys.executable, "-P", "-m", f"{__package__}.reader", str(memory)],
        input=data,
        capture_output=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
    )
    if ended.returncode in (OUT_OF_MEMORY, -signal.SIGABRT):
        raise LimitError(
            f"{name} needs more than {memory // 10**6:,} MB of memory, as it does if a stray cell"
            " lies far from the others; find that cell with Ctrl+End on each sheet and delete it,"
            " or save the table as CSV"
        )
    if ended.returncode == UNREADABLE:  # the library's own messages speak of XML and of Rust
        raise InputError(
            f"{name} is a damaged or locked workbook, or some other archive; save the table as CSV"
        )
    if ended.returncode:
        cause = ended.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise InputError(f"cannot read {name}: {cause or f'status {ended.returncode}'}")
    workbook: Workbook = pickle.loads(ended.stdout)
    return workbook


def _sheet_notes(read: str, is_visible: dict[str, bool], hidden: list[str]) -> Iterator[str]:
    others = [name for name, visible in is_visible.items() if visible and name != read]
    if others or hidden:
        yield (
            f"The sheet {quoted(read)} was read."
            + f" Not read: {_sheets(others)}." * bool(others)
            + f" Hidden, and not read: {_sheets(hidden)}." * bool(hidden)
        )


def _cell_notes(sheet: Sheet) -> Iterator[str]:
    if not (survey := sheet.survey):
        yield "Errors read as blanks in this format, and hidden cells are read; save it as .xlsx."
        return
    if survey.uncalculated:
        cells = _listed(list(map(_address, survey.uncalculated)))
        yield f"Formulas that were never calculated: {cells}. To give them values, {RECALCULATE}."
    if survey.zero_formulas:
        yield (
            "Formulas that may never have been calculated were read as the 0 or blank that is"
            f" stored: {_listed(list(map(_address, survey.zero_formulas)))}. If so, {RECALCULATE}."
        )
    if survey.errors:
        errors = [f"{_address(cell)} is {quoted(text)}" for cell, text in survey.errors.items()]
        yield f"Cells with errors: {_listed(errors)}."
    if hidden := _hidden_lines(sheet, survey):
        yield f"Hidden, but read: {hidden}. Delete what is no part of the table."
    if merged := [f"{_address(a)}:{_address(b)}" for a, b in survey.merged if a[0] in sheet.rows]:
        yield (
            f"Merged, but read as separate cells: {_listed(merged)}. A merged value counts only for"
            " its first cell; if it is meant for all, unmerge them and fill them in."
        )


def _hidden_lines(sheet: Sheet, survey: Survey) -> str:
    """The hidden rows and columns that hold something."""
    filled = sheet.rows.values()
    height, width = max(sheet.rows, default=0) + 1, max(map(len, filled), default=0)
    rows = [f"row {i + 1}" for i in _below(height, survey.hidden_rows) if i in sheet.rows]
    columns = [
        f"column {_letters(j)}"
        for j in _below(width, survey.hidden_columns)
        if any(j < len(row) and row[j] for row in filled)
    ]
    return "; ".join(map(_listed, filter(None, (rows, columns))))


def _below(end: int, spans: Iterable[range]) -> list[int]:
    return [index for span in spans for index in range(span.start, min(span.stop, end))]


def _sheets(names: Iterable[str]) -> str:
    return quoted(", ".join(names), 100)


def _listed(places: Sequence[str]) -> str:
    more = len(places) - _NAMED_PLACES
    return ", ".join(places[:_NAMED_PLACES]) + f" and {more:,} more" * (more > 0)


def _address(cell: Cell) -> str:
    return f"{_letters(cell[1])}{cell[0] + 1}"


def _letters(column: int) -> str:
    """A, B, ... Z, AA, AB, ..."""
    return _letters(column // 26 - 1) + chr(ord("A") + column % 26) if column >= 0 else ""
