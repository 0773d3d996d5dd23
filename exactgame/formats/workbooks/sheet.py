"""A workbook's sheet as plain data. Rows and columns count from 0."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

Cell: TypeAlias = tuple[int, int]  # row and column

EXCEL_ERRORS = {  # by their codes in an .xls file
    0x00: "#NULL!",
    0x07: "#DIV/0!",
    0x0F: "#VALUE!",
    0x17: "#REF!",
    0x1D: "#NAME?",
    0x24: "#NUM!",
    0x2A: "#N/A",
}
OTHER_ERROR = "#ERROR!"
UNCALCULATED = "#UNCALCULATED!"  # spelled like an error, so that no reader takes it for a label
RECALCULATE = "open the workbook, recalculate it (Ctrl+Shift+F9 in LibreOffice), and save it"
OUT_OF_MEMORY, UNREADABLE = 3, 4  # exit statuses of `reader`


@dataclass
class Survey:
    """What a sheet's values do not show."""

    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merged: list[tuple[Cell, Cell]] = field(default_factory=list)  # first and last cells
    errors: dict[Cell, str] = field(default_factory=dict)
    uncalculated: list[Cell] = field(default_factory=list)
    # Formulas whose stored result is 0 or empty text, which writers also store for "not known".
    zero_formulas: list[Cell] = field(default_factory=list)
    has_other_formulas: bool = False
    is_stale: bool = False  # whether the file shows that its writer calculated nothing

    def add_formula(self, cell: Cell, result: str | None) -> None:
        if result is None:
            self.uncalculated.append(cell)
        elif result in ("", "0", "0.0"):
            self.zero_formulas.append(cell)
        else:
            self.has_other_formulas = True

    def settle_zero_formulas(self) -> None:
        """Count them as uncalculated, or as calculated, or else leave them in doubt."""
        if self.is_stale and not self.has_other_formulas:
            self.uncalculated, self.zero_formulas = (
                sorted(self.uncalculated + self.zero_formulas),
                [],
            )
        elif self.has_other_formulas and not self.is_stale:
            self.zero_formulas = []


class Sheet(NamedTuple):
    name: str
    rows: dict[int, list[str]]  # those that are not blank
    height: int
    width: int
    survey: Survey | None  # None for a format that has no survey


class Workbook(NamedTuple):
    sheet: Sheet | None  # the first that is visible and not empty
    is_visible: dict[str, bool]  # by the name of each sheet
