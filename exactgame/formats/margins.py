"""What surrounds a table in a text or a sheet: titles above it, and blank columns at its sides."""

from collections import Counter
from dataclasses import replace

from exactgame.formats.cell_kinds import counts, has_number
from exactgame.formats.cell_table import CellTable, Rows, filled, ragged
from exactgame.numbers.text import quoted

SAMPLE_ROWS = 1000  # enough to tell a table's shape

_NOTED_TITLES = 3


def lacks_corner(rows: Rows) -> bool:
    """Whether names start one column late, above an index or labels, as R and pandas print them."""
    if not is_one_short(rows):
        return False
    top, left = rows[0], [row[0] for row in rows[1:]]
    if has_number(top):
        return counts(top) and counts(left) and top[0] == left[0]
    return counts(left) or not has_number(left)


def is_one_short(rows: Rows) -> bool:
    """Whether the first row has no blank cell, and one cell fewer than the next and the longest."""
    top = filled(rows[0])
    is_short = len(rows) > 1 and len(top) + 1 == len(filled(rows[1]))
    return is_short and all(top) and not any(any(row[len(top) + 1 :]) for row in rows)


def without_titles(table: CellTable, count: int) -> CellTable:
    titles = {table.lines[index]: filled(table.rows[index]) for index in range(count)}
    notes = [
        f"Line {line} was skipped as a title: {quoted(table.delimiter.join(row), 60)}."
        for line, row in list(titles.items())[:_NOTED_TITLES]
    ]
    if count > _NOTED_TITLES:
        notes.append(f"So were {count - _NOTED_TITLES:,} more, up to line {max(titles)}.")
    return replace(table.without_first(count), titles=titles, notes=(*notes, *table.notes))


def without_margins(table: CellTable) -> CellTable:
    """Cut off the blank columns at both sides. A row that is too long is refused."""
    header, width = table.rows[0], usual_width(table, table.labels.top)
    if table.labels.top:  # it sets the width, and may end in blank names
        width = max(len(filled(header)), min(len(header), width))
    left = next((j for j in range(width) if any(any(row[j : j + 1]) for row in table.rows)), 0)
    if not left and max(map(len, table.rows)) <= width:
        return table
    for index, row in enumerate(table.rows):
        if any(row[width:]):
            raise ragged(table.place(index), len(filled(row)), width)
    right = max(min(map(len, table.rows)) - width, 0)
    rows = [row[left:width] for row in table.rows]
    return replace(table, rows=rows, left_margin=left, right_margin=right)


def usual_width(table: CellTable, first: int) -> int:
    """The most common one from this row on, without blank columns; in a tie, the earliest."""
    rows = table.rows[first : first + SAMPLE_ROWS]
    longest = max(map(len, map(filled, rows)))
    return Counter(min(len(row), longest) for row in rows).most_common(1)[0][0]
