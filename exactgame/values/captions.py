"""What a game says about a picture of one of its quantities."""

from typing import NamedTuple


class Captions(NamedTuple):
    title: str
    scale: str  # what the colours or the heights stand for
    contours: tuple[float, ...] = ()  # the levels to draw, if the quantity is smooth
    size: str = "the sum of the coordinates"
    if_empty: str = "No state of this range has the quantity."
