"""The words and contour lines of the card game's pictures."""

from exactgame.values.captions import Captions

_VALUE_LEVELS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)
_STRATEGY_LEVELS = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)


def card_captions(of: str, precision: str) -> Captions:
    """`precision` is that of the float solver, where `of` is "error"."""
    subject, scale, contours = {
        "value": ("The mover's chance to win,", "the mover's chance to win", _VALUE_LEVELS),
        "bluff": ("How often the mover bluffs,", "the chance of a bluff", _STRATEGY_LEVELS),
        "call": (
            "How often the opponent believes a mover",
            "the chance of a call",
            _STRATEGY_LEVELS,
        ),
        "error": (f"Error of the {precision} solver,", "absolute error", ()),
    }[of]
    return Captions(
        f"{subject} with x cards against y",
        scale,
        contours,
        size="x + y, the cards in both hands",
        if_empty=f"Nobody can {of} until both hands hold a card: try --max 1 or more.",
    )
