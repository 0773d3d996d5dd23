"""The one splitter of text tables: rows of cells, each row with its line.

It loads no NumPy, which takes longer than solving a small game.
"""

import csv
import io
import re
from array import array
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

from exactgame.errors import InputError
from exactgame.formats.delimiters import CURRENCY, SPACES, find_delimiter, make_commas_points
from exactgame.formats.source import MAX_FILE_BYTES
from exactgame.numbers.text import is_not_finite, is_number, quoted

BRACKETS = "]"  # stands for the delimiter of a matrix that was pasted from a program

_BATCH = 65536
_REMEMBERED_COMMENTS = 1000
_NOTED_TITLES = 3

# A spreadsheet's #N/A, #DIV/0! or ##### is a spoilt cell and starts no comment.
_HASH = r"#(?!N/A|NV\b|[A-Z/0]++[!?]|###++[,;\t])"
_COMMENT = re.compile(rf"(?:{_HASH}|//)(.*)")
_COMMENT_AFTER_CELLS = re.compile(
    rf"(?<=[0-9])[ \t]++(?:{_HASH}|//)|(?<![,;\s])[ ]++#[ ]++(?=[^0-9])"
)
_PREAMBLE = re.compile(r'\A(?:"?sep=.{1,4}|(\s*)\w+ = *)$', re.MULTILINE)  # Excel's and MATLAB's
_LINES = re.compile(rf"(?s:.{{1,{_BATCH}}}).*\n?")  # whole lines, about a batch long
_INNER_SEMICOLON = re.compile(r";[ \t]*+[^\n]")
_RULE = re.compile(r"[-=+|: \t]*+|```\w*+")
_BARE_DECIMAL_COMMA = re.compile(r"(?<!\S)[-+−]?[0-9.]++,[-+−]?[0-9]\S*+")
_FORMATTED = re.compile(  # as spreadsheets show numbers: 1,200.5 and, for negatives, (2) and 2-
    r"[-+−(]?\d{1,3}(?:[.,'\s]\d{3})++(?:[.,]\d++)?[-)]?|\([\d.]++\)|\d[\d.,]*+-"
)
_integers = partial(array, "q")


@dataclass
class TextRows:
    """The rows that are not blank. Cells are stripped, and decimal commas are made points."""

    name: str
    delimiter: str
    comments: dict[int, list[str]]  # the first comment lines, split like rows
    cells: list[str] = field(default_factory=list)  # end to end: a million lists would fill memory
    starts: "array[int]" = field(default_factory=_integers)
    widths: "array[int]" = field(default_factory=_integers)
    filled: "array[int]" = field(default_factory=_integers)  # widths without blanks at the end
    lines: "array[int]" = field(default_factory=_integers)
    blank_lines: "array[int]" = field(default_factory=_integers)  # with delimiters and no more
    file_notes: tuple[str, ...] = ()  # on decimal marks, and on which sheet of a workbook this is

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def is_spaced(self) -> bool:
        return self.delimiter == SPACES

    def row(self, index: int) -> list[str]:
        """A row's cells, up to the last that is not blank."""
        return self.cells[self.starts[index] : self.starts[index] + self.filled[index]]

    def place(self, index: int) -> str:
        return f"{self.name}, line {self.lines[index]}"

    def notes(self, titles: Sequence[int]) -> list[str]:
        """What was assumed or left out, given the rows that were taken for titles."""
        notes = [
            f"Line {self.lines[index]} was skipped as a title:"
            f" {quoted(self.delimiter.join(self.row(index)), 60)}."
            for index in titles[:_NOTED_TITLES]
        ]
        if more := len(titles[_NOTED_TITLES:]):
            notes.append(f"So were {more:,} more, up to line {self.lines[titles[-1]]}.")
        if self.blank_lines:
            notes.append(f"Rows of blank cells were skipped, first at line {self.blank_lines[0]}.")
        return [*notes, *self.file_notes]


def stands_for_number(cell: str) -> bool:
    """Whether the cell is a number, an amount, or what programs print in place of one."""
    cell = CURRENCY.sub("", cell)
    return is_number(cell) or is_not_finite(cell) or bool(_FORMATTED.fullmatch(cell))


def ragged(place: str, width: int, expected: int) -> InputError:
    way_out = (
        "complete the row or remove it"
        if width < expected
        else "remove what is extra; decimal commas need semicolons, tabs or quotes around them"
    )
    cells = "1 cell" if width == 1 else f"{width:,} cells"
    return InputError(f"{place}: {cells} where the table has {expected:,}; {way_out}")


def split_sheet(text: str, name: str) -> TextRows:
    text, comments = _without_comments(_PREAMBLE.sub(r"\1", text, count=1))
    if ";" in text and not _INNER_SEMICOLON.search(text) and not _is_decimal_column(text):
        text = text.replace(";", "")  # MATLAB's ends of rows
    delimiter = find_delimiter(text)
    if delimiter == SPACES and "," in text:
        _refuse_bare_commas(text, name)
    mark = None if delimiter == SPACES else delimiter
    split = {line: [c.strip(' \t"') for c in body.split(mark)] for line, body in comments.items()}
    return gather(TextRows(name, delimiter, split), _split(text, name, delimiter))


def gather(sheet: TextRows, rows: Iterable[tuple[int, list[str]]]) -> TextRows:
    """Fill an empty sheet with rows, each given with the number of its line."""
    pending, start = list[str](), 0
    for line, row in rows:
        width = filled = len(row)
        while filled and not row[filled - 1].strip():
            filled -= 1
        if filled:
            pending += row
            sheet.starts.append(start)
            sheet.widths.append(width)
            sheet.filled.append(filled)
            sheet.lines.append(line)
            start += width
        elif width > 1:
            sheet.blank_lines.append(line)
        if len(pending) >= _BATCH:
            sheet.cells += _stripped_and_shared(pending)
            pending = []
    sheet.cells += _stripped_and_shared(pending)
    if not sheet:
        raise InputError(f"{sheet.name} is empty" + ", apart from comments" * bool(sheet.comments))
    sheet.file_notes += make_commas_points(
        sheet.cells, sheet.delimiter, lambda cell: sheet.place(bisect(sheet.starts, cell) - 1)
    )
    return sheet


def _is_decimal_column(text: str) -> bool:
    """Whether the lines with a comma are like `0,5;`, which may be one number."""
    lines = (line.strip("; \t\n") for line in _lines(text) if "," in line)
    return "," in text and all(is_number(line.replace(",", ".")) for line in lines)


def _without_comments(text: str) -> tuple[str, dict[int, str]]:
    """Blank out comments and ruled lines, so that the other lines keep their numbers."""
    comments: dict[int, str] = {}
    if not any(mark in text for mark in ("#", "//", "---", "===", "```")):
        return text, comments
    kept = io.StringIO()
    for number, line in enumerate(_lines(text), start=1):
        if "#" in line or "//" in line:
            if comment := _COMMENT.match(line.lstrip()):
                if len(comments) < _REMEMBERED_COMMENTS:
                    comments[number] = comment[1]
                line = "\n"
            elif (start := _COMMENT_AFTER_CELLS.search(line)) and not (
                line.count('"', 0, start.start()) % 2
            ):
                line = line[: start.start()] + "\n"
        elif ("---" in line or "===" in line or "```" in line) and _RULE.fullmatch(line.rstrip()):
            line = "\n"
        kept.write(line)
    return kept.getvalue(), comments


def _refuse_bare_commas(text: str, name: str) -> None:
    for found in _BARE_DECIMAL_COMMA.finditer(text):
        start, end = text.rfind("\n", 0, found.start()) + 1, text.find("\n", found.end())
        words = text[start : end if end >= 0 else None].replace(",", " ").split()
        if 2 * sum(map(is_number, words)) > len(words):
            line = text.count("\n", 0, start) + 1
            raise InputError(
                f"{name}, line {line}: {quoted(found[0])} has a comma, but other lines have none;"
                " separate all cells in one way, and write decimals with a point"
            )


def _lines(text: str) -> Iterator[str]:
    """The lines with their breaks, without holding them all."""
    return chain.from_iterable(io.StringIO(lines[0]) for lines in _LINES.finditer(text))


def _split(text: str, name: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    # An exact fraction may be far longer than the default. The setting is global, so only raise it.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))
    source = _lines(text)
    if delimiter == SPACES:
        source = (line.strip().replace("\t", " ") + "\n" for line in source)
    # Only a quote that is never closed makes a row reach the last of the extra lines.
    reader = csv.reader(chain(source, ["\n", "\n"]), delimiter=delimiter, skipinitialspace=True)
    line, end = 1, text.count("\n") + 2 + (not text.endswith("\n"))
    for row in reader:
        if reader.line_num > line:
            row = _joined_lines(row, delimiter, reader.line_num == end, f"{name}, line {line}")
        yield line, row
        line = reader.line_num + 1


def _joined_lines(row: list[str], delimiter: str, ends_file: bool, place: str) -> list[str]:
    """Put quoted cells on one line, unless a stray quote has swallowed rows."""
    swallowed = (
        piece for cell in row for line in cell.split("\n")[1:] for piece in line.split(delimiter)
    )
    if ends_file or any(map(is_number, swallowed)):
        raise InputError(f'{place}: a quote (") opens here and is not closed on the line')
    return [" ".join(cell.split()) for cell in row]


def _stripped_and_shared(cells: list[str]) -> Iterator[str]:
    """Equal cells become one object, which halves the memory that a table of states takes."""
    cells, shared = list(map(str.strip, cells)), dict[str, str]()
    return map(shared.setdefault, cells, cells)
