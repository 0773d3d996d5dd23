"""The survey of a sheet in an .xls file. Records and their fields are named as in [MS-XLS]."""

import io
from collections.abc import Iterator
from struct import unpack_from

from olefile import OleFileIO

from exactgame.formats.workbooks.sheet import EXCEL_ERRORS, OTHER_ERROR, Survey

_BOF, _EOF, _BOUND_SHEET = 0x809, 0xA, 0x85
_ROW, _COL_INFO, _BOOL_ERR, _FORMULA = 0x208, 0x7D, 0x205, 0x6
_HIDDEN_ROW, _HIDDEN_COLUMN = 0x20, 0x1  # fDyZero and fHidden
_NO_NUMBER, _ERROR_RESULT, _EMPTY_RESULT = 0xFFFF, 2, 3  # in a FormulaValue
_EMPTY_LITERAL = b"\x17\x00\x00"  # "" in a formula


def survey_xls(data: bytes, sheet_index: int) -> Survey:
    file = OleFileIO(io.BytesIO(data))
    stream = file.openstream("Workbook" if file.exists("Workbook") else "Book").read()
    sheets = [body for kind, body in _records(stream, 0) if kind == _BOUND_SHEET]
    survey = Survey()
    for kind, body in _records(stream, *unpack_from("<I", sheets[sheet_index])):
        if kind == _ROW:
            row, flags = unpack_from("<H10xH", body)
            survey.hidden_rows += [range(row, row + 1)] * bool(flags & _HIDDEN_ROW)
        elif kind == _COL_INFO:
            first, last, width, flags = unpack_from("<3H2xH", body)
            if flags & _HIDDEN_COLUMN or not width:
                survey.hidden_columns.append(range(first, last + 1))
        elif kind == _BOOL_ERR:
            row, column, code, is_error = unpack_from("<2H2x2B", body)
            if is_error:
                survey.errors[row, column] = EXCEL_ERRORS.get(code, OTHER_ERROR)
        elif kind == _FORMULA:
            _survey_formula(body, survey)
    return survey


def _survey_formula(body: bytes, survey: Survey) -> None:
    row, column, kind, code, mark = unpack_from("<2H2xBxB3xH", body)
    if mark != _NO_NUMBER:
        result = str(*unpack_from("<6xd", body))
    elif kind == _EMPTY_RESULT:
        # xlwt stores this for every formula. A real one nearly always has "" in it.
        result, survey.is_stale = "", survey.is_stale or _EMPTY_LITERAL not in body[22:]
    elif kind == _ERROR_RESULT:
        result = survey.errors[row, column] = EXCEL_ERRORS.get(code, OTHER_ERROR)
    else:
        result = "text, or true or false"
    survey.add_formula((row, column), result)


def _records(stream: bytes, position: int) -> Iterator[tuple[int, bytes]]:
    """The records from a BOF to its EOF, without those of any chart in between."""
    depth = 0
    while position + 4 <= len(stream):
        kind, size = unpack_from("<2H", stream, position)
        position += 4 + size
        depth += (kind == _BOF) - (kind == _EOF)
        if not depth:
            return
        if depth == 1:
            yield kind, stream[position - size : position]
