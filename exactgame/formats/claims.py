"""What a solver or a stored file claims about a game's states, before anything is judged."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray


class Column(ABC):
    """One claimed number a row, kept as compactly as it came."""

    @abstractmethod
    def text(self, row: int) -> str:
        """The cell as written, with a decimal comma made a point; empty if it was blank."""

    @abstractmethod
    def exact(self, row: int) -> Fraction | None:
        """The rational that the cell spells or stores; None if it is blank or no finite number."""

    @abstractmethod
    def nearest_floats(self) -> NDArray[np.float64]:
        """Each cell's correctly rounded binary64 value; not finite where `exact` is None."""

    @abstractmethod
    def at(self, rows: NDArray[np.intp]) -> "Column":
        """The column of just these rows."""


@dataclass(frozen=True)
class Claims:
    """Rows of a state and the numbers claimed for it. No state occurs twice."""

    states: NDArray[np.int64]  # a row a state, a column a coordinate
    value: Column  # the numbers for the quantity that was asked for
    complement: Column | None = None  # 1 - value; blank where not given
    fraction: Column | None = None  # the value once more, as `table` writes it; blank likewise
    of: str | None = None  # the quantity in `value`, if the results name it
    notes: tuple[str, ...] = ()  # what the reader assumed or left out
    others: Mapping[str, Column] = field(default_factory=dict)  # the other quantities, by name
