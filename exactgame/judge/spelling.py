"""The spellings that `check` reads in a program's output, and a contest judge does not."""

import re

from exactgame.numbers.text import quoted
from exactgame.states import State
from exactgame.values.game_values import GameValues

_DECIMAL = re.compile(rb"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?")
_RESIDUE = re.compile(rb"0|[1-9][0-9]*+")  # a contest compares these as text
_DIGIT = re.compile(rb"[0-9]")


def unusual_number(output: bytes, *, residues: bool) -> str | None:
    """The first number that a contest would reject. It splits at ASCII white space alone."""
    usual = _RESIDUE if residues else _DECIMAL
    for word in output.split():
        # A word with no digit may stand for a quantity that the state does not have.
        if _DIGIT.search(word) and not usual.fullmatch(word):
            return word.decode(errors="replace")
    return None


def spelling_note(game: GameValues, state: State, word: str, count: int, *, residues: bool) -> str:
    """`count` answers passed with an unusual number, and `word` is the one at `state`."""
    others = f", and at {count - 1:,} more {game.unit}{'s' * (count > 2)}" * (count > 1)
    usual = "the residue's digits and nothing else" if residues else "decimals such as 0.5 or 5e-1"
    return (
        f"A contest judge would reject the spelling at {game.format_state(state)}, {quoted(word)}"
        f"{others}. Print {usual}."
    )
