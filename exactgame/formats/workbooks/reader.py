"""The program that reads a workbook: its bytes come in, and a pickled `Workbook` goes out.

It runs in a process of its own, with a cap on its memory, because calamine cannot be stopped in
any other way. It reserves every cell up to the farthest one, aborts if that fails, and prints its
panics to standard error.
"""

import gc
import io
import pickle
import resource
import sys
from functools import lru_cache
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from exactgame.formats.workbooks.ods import survey_ods
from exactgame.formats.workbooks.sheet import (
    EXCEL_ERRORS,
    OTHER_ERROR,
    OUT_OF_MEMORY,
    UNCALCULATED,
    UNREADABLE,
    Sheet,
    Survey,
    Workbook,
)
from exactgame.formats.workbooks.xls import survey_xls
from exactgame.formats.workbooks.xlsx import survey_xlsx


def read(data: bytes) -> Workbook:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    is_visible = {s.name: s.visible == SheetVisibleEnum.Visible for s in book.sheets_metadata}
    archive = ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
    for index, name in enumerate(book.sheet_names):
        if is_visible[name]:
            survey = _survey(archive, name) if archive else survey_xls(data, index)
            # calamine reads no merged cells from OpenDocument; its survey has them.
            needs_merged = survey is not None and not (archive and _is_ods(archive))
            values = book.get_sheet_by_index(index, load_merged_cells=needs_merged)
            if survey and needs_merged:
                survey.merged += values.merged_cell_ranges
            sheet = _sheet(values, survey)
            if sheet.height or sheet.rows:
                return Workbook(sheet, is_visible)
    return Workbook(None, is_visible)


def _is_ods(archive: ZipFile) -> bool:
    return "content.xml" in archive.namelist()


def _survey(archive: ZipFile, name: str) -> Survey | None:
    if _is_ods(archive):
        return survey_ods(archive.read("content.xml"), name)
    return None if "xl/workbook.bin" in archive.namelist() else survey_xlsx(archive, name)


def _sheet(values: CalamineSheet, survey: Survey | None) -> Sheet:
    height, width = (values.end[0] + 1, values.end[1] + 1) if values.end else (0, 0)
    margin, rows = [""] * (width - values.width), {}
    for index, row in enumerate(values.iter_rows()):
        if row.count("") < len(row) and any(cells := list(map(_cell_text, row))):
            rows[index] = margin + cells
    if survey:
        survey.settle_zero_formulas()
        # calamine gives these cells as blanks, or as the 0 that was stored for them.
        known = EXCEL_ERRORS.values()
        texts = {cell: e if e in known else OTHER_ERROR for cell, e in survey.errors.items()}
        for (i, j), text in (texts | dict.fromkeys(survey.uncalculated, UNCALCULATED)).items():
            cells = rows.setdefault(i, [])
            cells += [""] * (max(width, j + 1) - len(cells))
            cells[j] = text
    return Sheet(values.name, rows, height, width, survey)


@lru_cache(4096, typed=True)  # equal cells become one object, to save time and memory
def _cell_text(value: object) -> str:
    """A float means its shortest spelling, which is what was typed."""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return " ".join(str(value).split())


def main(memory: int) -> None:
    allowed, _ = resource.getrlimit(resource.RLIMIT_AS)
    cap = memory if allowed == resource.RLIM_INFINITY else min(memory, allowed)
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    gc.disable()  # rows hold no cycles, and looking for them takes long
    try:
        pickle.dump(read(sys.stdin.buffer.read()), sys.stdout.buffer)
    except BaseException as error:  # a panic is no `Exception`
        is_too_large = isinstance(error, MemoryError) or "Cell limit exceeded" in str(error)
        sys.exit(OUT_OF_MEMORY if is_too_large else UNREADABLE)


if __name__ == "__main__":
    main(int(sys.argv[1]))
