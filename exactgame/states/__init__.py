"""A state of a recursive game, and the states that a command covers."""

from exactgame.states.order import listing_order, state_order
from exactgame.states.selection import Selection, format_max
from exactgame.states.spelling import format_state
from exactgame.states.state import Coordinate, State, is_natural

__all__ = [
    "Coordinate",
    "Selection",
    "State",
    "format_max",
    "format_state",
    "is_natural",
    "listing_order",
    "state_order",
]
