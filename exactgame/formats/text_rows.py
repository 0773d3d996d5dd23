"""The one splitter of text tables."""

import csv
import re
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from exactgame.errors import InputError
from exactgame.formats.cell_kinds import is_mostly_numbers
from exactgame.formats.cell_table import SPACES, CellTable
from exactgame.formats.delimiters import find_delimiter, with_decimal_points
from exactgame.formats.source import MAX_FILE_BYTES
from exactgame.numbers.text import is_number, quoted

_REMEMBERED_COMMENTS = 1000
_SHARED_CELLS = 4096

# A spreadsheet's #N/A, #DIV/0! or ##### is a spoilt cell and starts no comment.
_HASH = r"#(?!N/A|NV\b|[A-Z/0]++[!?]|###++[,;\t])"
_COMMENT = re.compile(rf"\s*+(?:{_HASH}|//)(.*)")
_COMMENT_AFTER_CELLS = re.compile(
    rf"(?<=[0-9])[ \t]++(?:{_HASH}|//)|(?<![,;\s])[ ]++#[ ]++(?=[^0-9|])"
)
_HASH_LABEL = re.compile(r"\s*+#\w")
_RULE = re.compile(r"(?=[-=+|:\s]*+$).*(?:---|===).*|```\w*+\s*+")
# Markdown's may be as short as |-|-|, but only under the first line of a table.
_MARKDOWN_RULE = re.compile(r"\A([^|]{0,10000}+\|.*+\n)(?=.*\|)[ :|]*+-[-:| ]*+$", re.MULTILINE)
_SKIPPED_MARKS = ("#", "//", "---", "===", "```")
_PREAMBLE = re.compile(r'\A(?:"?sep=.{1,4}|(\s*)\w+ = *)$', re.MULTILINE)  # Excel's and MATLAB's
_INNER_SEMICOLON = re.compile(r";[ \t]*+[^\n]")
_BARE_DECIMAL_COMMA = re.compile(r"(?<!\S)[-+−]?[0-9.]++,[-+−]?[0-9]\S*+")


def split_table(text: str, name: str, *, hash_labels: bool = False) -> CellTable:
    """The rows that are not blank or comments, with decimal commas made points.

    With `hash_labels`, a line that starts with a label such as `#2` or `#blue` is a row.
    """
    text = _MARKDOWN_RULE.sub(r"\1", _PREAMBLE.sub(r"\1", text, count=1), count=1)
    lines = text.split("\n")
    comments = _blank_comments(lines, hash_labels) if any(m in text for m in _SKIPPED_MARKS) else {}
    if ";" in text and _has_matlab_row_ends(lines):
        lines = [line.replace(";", "") for line in lines]
    delimiter = find_delimiter(lines)
    if delimiter == SPACES:
        _refuse_bare_commas(lines, name)
        lines = [line.strip().replace("\t", " ") for line in lines]
    mark = None if delimiter == SPACES else delimiter
    split = {line: [c.strip(' \t"') for c in body.split(mark)] for line, body in comments.items()}
    empty = CellTable(name, [], [], delimiter, comments=split)
    if delimiter == "," and '"' not in text:  # plain CSV: no cell holds a comma or a line break
        return gather(empty, enumerate((line.split(",") for line in _used_up(lines)), start=1))
    return with_decimal_points(gather(empty, _split(lines, name, delimiter)))


def gather(empty: CellTable, numbered_rows: Iterable[tuple[int, list[str]]]) -> CellTable:
    """Fill a table with rows, each given with the number of its line."""
    rows, lines, blank_lines, notes = [], array("q"), [], empty.notes
    strip = lru_cache(_SHARED_CELLS)(str.strip)  # equal cells become one object, to save memory
    for line, cells in numbered_rows:
        if any(row := tuple(map(strip, cells))):
            rows.append(row)
            lines.append(line)
        elif len(row) > 1:
            blank_lines.append(line)
    if not rows:
        raise InputError(f"{empty.name} is empty" + ", apart from comments" * bool(empty.comments))
    if blank_lines:
        notes += (f"Rows of blank cells were skipped, first at line {blank_lines[0]}.",)
    return replace(empty, rows=rows, lines=lines, blank_lines=blank_lines, notes=notes)


def _blank_comments(lines: list[str], hash_labels: bool) -> dict[int, str]:
    """Blank out comments and ruled lines. Return the first whole-line comments by their numbers."""
    comments: dict[int, str] = {}
    for index, line in enumerate(lines):
        if "#" not in line and "//" not in line:
            lines[index] = "" if _RULE.fullmatch(line) else line
        elif (comment := _COMMENT.match(line)) and not (hash_labels and _HASH_LABEL.match(line)):
            lines[index] = ""
            if len(comments) < _REMEMBERED_COMMENTS:
                comments[index + 1] = comment[1]
        elif (start := _COMMENT_AFTER_CELLS.search(line)) and not (
            line.count('"', 0, start.start()) % 2
        ):
            lines[index] = line[: start.start()]
    return comments


def _has_matlab_row_ends(lines: list[str]) -> bool:
    """Whether semicolons only end lines, unless the lines are like `0,5;`, which is one number."""
    if any(map(_INNER_SEMICOLON.search, lines)):
        return False
    with_commas = [line.strip("; \t").replace(",", ".") for line in lines if "," in line]
    return not (with_commas and all(map(is_number, with_commas)))


def _refuse_bare_commas(lines: list[str], name: str) -> None:
    for number, line in enumerate(lines, start=1):
        found = "," in line and _BARE_DECIMAL_COMMA.search(line)
        if found and is_mostly_numbers([line]):
            raise InputError(
                f"{name}, line {number}: {quoted(found[0])} has a comma, but other lines have none;"
                " separate all cells in one way, and write decimals with a point"
            )


def _used_up(lines: list[str]) -> Iterator[str]:
    """Each line leaves the list as it is read, to save memory."""
    lines.reverse()
    while lines:
        yield lines.pop()


def _split(lines: list[str], name: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    # An exact fraction may be far longer than the default. The setting is global, so only raise it.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))
    # An extra row of numbers, never yielded, lets the check below catch an open quote in the
    # last line too.
    lines.append(f"0{delimiter}0")
    source = (line + "\n" for line in _used_up(lines))
    reader, line = csv.reader(source, delimiter=delimiter, skipinitialspace=True), 1
    for row in reader:
        if reader.line_num > line:  # a quoted cell has a line break
            later_lines = (part for cell in row for part in cell.split("\n")[1:])
            if any(is_number(cell) for part in later_lines for cell in part.split(delimiter)):
                raise InputError(f'{name}, line {line}: a quote (") opens here and is not closed')
            row = [" ".join(cell.split()) for cell in row]
        if lines:
            yield line, row
        line = reader.line_num + 1
