"""What a solver or a stored file claims about a game's states, before anything is judged."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from exactgame.formats.columns import Column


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
