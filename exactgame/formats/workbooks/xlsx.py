"""The survey of a sheet in an .xlsx file (ECMA-376, SpreadsheetML)."""

import io
import posixpath
import re
from collections.abc import Iterator
from functools import cache
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from exactgame.formats.workbooks.sheet import OTHER_ERROR, Survey

# Most rows and cells hold plain values or results, and cutting them out is far quicker than
# parsing them. One stays if the next has no address, since that is placed by counting.
_RESULT = re.compile(rb"<f(?: [^<>]*+(?<=/)>|\b[^<]*+</f>)<v>(?!<|0<|0\.0<)")  # not 0 or blank
_PLAIN_CELL = (
    rb'(?:<c r="\w++"(?: s="\d++")?+(?: t="(?:n|s|str|inlineStr)")?+'
    rb"(?:>(?:<v>|%b)[^<]*+</v></c>|><is><t>[^<]*+</t></is></c>| ?/>)(?=<c r=|</row>))"
) % _RESULT.pattern
_SHOWN_ROW = rb'<row r="\d++"(?: (?!hidden="[1t]|ht="0)[\w:]++="[^"]*+")*+>'
_PLAIN = re.compile(rb"%b%b*+</row>(?=<row r=)|%b++" % (_SHOWN_ROW, _PLAIN_CELL, _PLAIN_CELL))
_TRUE = ("1", "true")


def survey_xlsx(archive: ZipFile, sheet_name: str) -> Survey:
    book = fromstring(_read(archive, book_part := _workbook_part(archive)))
    sheet = next(s for s in book.iterfind("{*}sheets/{*}sheet") if s.get("name") == sheet_name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    xml = _read(archive, next(part for to, part in _links(archive, book_part) if to["Id"] == link))
    survey, row = Survey(is_stale=any(map(_awaits_calculation, book.iterfind("{*}calcPr")))), -1
    survey.has_other_formulas = bool(_RESULT.search(xml))
    for _, element in iterparse(io.BytesIO(_PLAIN.sub(b"", xml))):
        if (kind := _local(element.tag)) == "row":
            row = int(element.get("r", row + 2)) - 1
            if _is_hidden(element, "ht"):
                survey.hidden_rows.append(range(row, row + 1))
            _survey_cells(element, row, survey)
            element.clear()
        elif kind == "col" and _is_hidden(element, "width"):
            first, last = (int(element.attrib[end]) for end in ("min", "max"))
            survey.hidden_columns.append(range(first - 1, last))
    return survey


def _survey_cells(cells: Element, row: int, survey: Survey) -> None:
    column = -1
    for cell in cells:
        if address := cell.get("r"):
            letters = address.rstrip("0123456789")
            row, column = int(address[len(letters) :]) - 1, _column_number(letters)
        else:
            column += 1
        parts = {_local(part.tag): part for part in cell}
        stored = parts.get("v", parts.get("is"))
        text = "" if stored is None else "".join(stored.itertext())
        if cell.get("t") == "e":
            survey.errors[row, column] = text or OTHER_ERROR
        if "f" in parts:
            is_empty_text = stored is not None and cell.get("t") in ("str", "inlineStr")
            survey.add_formula((row, column), text if text or is_empty_text else None)


def _awaits_calculation(settings: Element) -> bool:
    is_manual = (
        settings.get("calcMode") == "manual" and settings.get("calcOnSave", "1") not in _TRUE
    )
    return is_manual or settings.get("fullCalcOnLoad") in _TRUE


def _is_hidden(line: Element, size: str) -> bool:
    return line.get("hidden") in _TRUE or line.get(size) in ("0", "0.0")


@cache
def _column_number(letters: str) -> int:
    return sum((int(letter, 36) - 9) * 26**place for place, letter in enumerate(letters[::-1])) - 1


@cache
def _local(tag: str) -> str:
    """The name without its namespace, which differs between editions of the format."""
    return tag.rpartition("}")[2]


def _workbook_part(archive: ZipFile) -> str:
    return next(part for to, part in _links(archive, "") if to["Type"].endswith("/officeDocument"))


def _links(archive: ZipFile, source: str) -> Iterator[tuple[dict[str, str], str]]:
    """Each relationship of a part, with the part that it leads to."""
    folder, file = posixpath.split(source)
    for link in fromstring(_read(archive, posixpath.join(folder, "_rels", f"{file}.rels"))):
        target = posixpath.join("/", folder, link.attrib["Target"])
        yield link.attrib, posixpath.normpath(target).lstrip("/")


def _read(archive: ZipFile, part: str) -> bytes:
    """Names of parts ignore case, and some writers put backslashes in them."""
    files = {file.lower().replace("\\", "/"): file for file in archive.namelist()}
    return archive.read(files[part.lower()])
