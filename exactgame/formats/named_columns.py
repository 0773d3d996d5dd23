"""Which named columns are judged. One that could be the answer is never passed over."""

import re

from exactgame.errors import InputError
from exactgame.formats.headers import Roles, find_roles, names_an_extra, plain
from exactgame.formats.table import Cells, Table
from exactgame.formats.text_rows import stands_for_number
from exactgame.numbers.text import quoted

_WRAPPED_NUMBER = re.compile(r"\d[.,/] ?\d|\d%")  # as in tensor(0.5), Fraction(1, 2) or 50%


def named_columns(
    table: Table, coordinates: tuple[str, ...], column: str | None
) -> tuple[Table, Roles]:
    """The columns' roles, and the table with notes on those that are not plain to see."""
    header, place = table.header, table.header_place
    if header is None:
        raise InputError(f"{place}: --column needs a header that names the columns")
    roles = find_roles(header, coordinates, place, column)

    def names(*positions: int) -> str:
        return ", ".join(quoted(header[i]) if header[i] else f"column {i + 1}" for i in positions)

    judged = [i for i in (roles.value, roles.complement, roles.fraction) if i is not None]
    read = [*roles.coordinates, *judged]
    # Without a name, a blank column is padding, and one before all that are read is an index.
    unread = [
        i
        for i, cells in enumerate(table.columns)
        if i not in read and (header[i] or cells.dtype != object or cells.any())
    ]
    is_reference = plain(header[roles.value]) == "expected"  # so words beside it may be errors
    for i in unread if column is None else ():
        is_extra = names_an_extra(header[i]) or (not header[i] and i < min(read))
        if not is_extra and (is_reference or not _holds_words(table.columns[i])):
            raise InputError(
                f"{place}: both {names(roles.value)} and {names(i)} could be the value;"
                " choose one with --column NAME"
            )
    if [plain(header[i]) for i in roles.coordinates] != list(map(plain, coordinates)):
        table = table.noting(f"Read as {', '.join(coordinates)}: {names(*roles.coordinates)}.")
    if unread or plain(header[roles.value]) not in ("value", "f"):
        left_out = f" Not read: {names(*unread)}." if unread else ""
        table = table.noting(f"Judged: {names(*judged)}.{left_out}")
    return table, roles


def _holds_words(cells: Cells) -> bool:
    """Blanks are not enough: they are how pandas writes a column of nan."""
    if cells.dtype != object or not cells.any():
        return False
    return not any(stands_for_number(cell) or _WRAPPED_NUMBER.search(cell) for cell in set(cells))
