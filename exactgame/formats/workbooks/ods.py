"""The survey of a sheet in an .ods file (OpenDocument)."""

import io
import re
from itertools import product
from xml.etree.ElementTree import Element, iterparse

from exactgame.formats.workbooks.sheet import OTHER_ERROR, Survey

_TABLE, _OFFICE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "text")
)
_SHEET, _ROW, _COLUMN = (f"{_TABLE}table{part}" for part in ("", "-row", "-column"))
_ROWS, _COLUMNS = (f"{_TABLE}number-{lines}-repeated" for lines in ("rows", "columns"))
_SPANS = [f"{_TABLE}number-{lines}-spanned" for lines in ("rows", "columns")]
_FORMULA, _VISIBILITY, _PARAGRAPH = f"{_TABLE}formula", f"{_TABLE}visibility", f"{_TEXT}p"
_TYPE = f"{_OFFICE}value-type"
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_VALUES = [f"{_OFFICE}{kind}value" for kind in ("", "string-", "boolean-", "date-", "time-")]
_HIDDEN = ("collapse", "filter")

# Most rows hold only plain values or results, and emptying them is far quicker than parsing them.
_PLAIN_ROW = re.compile(
    rb"""<table:table-row (?:\ table:style-name="[^"]*+")?+ >
    (?: <table:table-cell
        (?: \ (?:office:value|\w++:value-type|table:style-name|table:number-columns-repeated)
            ="(?!error)[^"]*+"
        |   \ table:formula="[^"]*+"\ office:value-type="float"\ office:value="(?!0"|0\.0")[^"]++"
        )*+
        (?: /> | ><text:p>[^<]*+</text:p></table:table-cell> )
    )*+ </table:table-row>""",
    re.VERBOSE,
)


def survey_ods(content: bytes, sheet_name: str) -> Survey:
    survey, row, column = Survey(), 0, 0
    for _, element in iterparse(io.BytesIO(_PLAIN_ROW.sub(_emptied, content))):
        if element.tag == _ROW:
            rows = range(row, row := row + int(element.get(_ROWS, 1)))
            if element.get(_VISIBILITY) in _HIDDEN:
                survey.hidden_rows.append(rows)
            survey.has_other_formulas |= "results" in element.attrib
            _survey_cells(element, rows, survey)
            element.clear()
        elif element.tag == _COLUMN:
            columns = range(column, column := column + int(element.get(_COLUMNS, 1)))
            if element.get(_VISIBILITY) in _HIDDEN:
                survey.hidden_columns.append(columns)
        elif element.tag == _SHEET:
            if element.get(f"{_TABLE}name", "") == sheet_name:
                return survey
            survey, row, column = Survey(), 0, 0
    raise LookupError(sheet_name)


def _emptied(row: re.Match[bytes]) -> bytes:
    """The row stays, to be counted, and says whether it held results of formulas."""
    mark = b'results=""' if b" table:formula=" in row[0] else b""
    return b"<table:table-row %b/>" % mark


def _survey_cells(cells: Element, rows: range, survey: Survey) -> None:
    end = 0
    for cell in cells:
        has = cell.attrib
        start, end = end, end + int(has.get(_COLUMNS, 1))
        is_error = "error" in (has.get(_CALC_TYPE), has.get(_TYPE))
        is_merged = _SPANS[0] in has or _SPANS[1] in has
        if not (is_error or is_merged or _FORMULA in has):
            continue
        shown = cell.findtext(_PARAGRAPH)
        for i, j in product(rows, range(start, end)):
            if is_error:
                survey.errors[i, j] = shown or OTHER_ERROR
            if _FORMULA in has:
                values = (has[key] for key in _VALUES if key in has)
                survey.add_formula((i, j), survey.errors.get((i, j)) or next(values, shown))
            if is_merged and (spans := [int(has.get(key, 1)) for key in _SPANS]) != [1, 1]:
                survey.merged.append(((i, j), (i + spans[0] - 1, j + spans[1] - 1)))
