"""All that the readers of results know of the game and of the user's options."""

from dataclasses import dataclass

ALL = "all"


@dataclass(frozen=True)
class ResultsSpec:
    coordinates: tuple[str, ...]
    quantities: tuple[str, ...] = ("value",)  # "value" comes first
    of: str | None = None  # the quantity asked for, or `ALL`; None leaves it to the file
    column: str | None = None  # the name of the column to judge
    has_complement: bool = False  # whether a last column without a name is 1 - value
    first_column: int | None = None  # the number that fills a right grid's first column
    modulus: int | None = None
    side_columns: tuple[str, ...] = ()  # more names for columns that are no answer
    shape: tuple[int, ...] | None = None  # of a grid that holds just the states asked for
    any_states: bool = False  # whether a coordinate may be more than a whole number from 0 up
    has_strings: bool = False  # whether a string such as "1" is known not to stand for a number

    @property
    def wanted(self) -> tuple[str, ...]:
        """The quantities to judge, unless the file says that it holds another."""
        return self.quantities if self.of == ALL else (self.of or "value",)

    @property
    def row_widths(self) -> tuple[int, ...]:
        """How wide rows without a header can be: a lone number may have its complement after it."""
        width = len(self.coordinates + self.wanted)
        return (width,) if self.wanted[1:] else (width, width + 1)
