"""What a check was asked to judge by, and the same request as a command line."""

import os
import shlex
from dataclasses import dataclass
from fractions import Fraction

from exactgame.commands.open_game import GameLike
from exactgame.numbers.text import format_short
from exactgame.progress import Progress
from exactgame.recursive.game import Game
from exactgame.recursive.values import GameValues, State


@dataclass(frozen=True)
class Request:
    game: GameLike | None
    truth: GameValues
    of: str
    tolerance: Fraction
    max: int | None
    progress: Progress

    @property
    def cards_of(self) -> str | None:
        """What is asked of the card game; None for a user's game."""
        return self.of if self.game is None else None

    @property
    def has_complement(self) -> bool:
        """Whether a solver may follow f with 1 - f, as in the contest."""
        return self.cards_of == "value"

    def value_command(self, state: State) -> str | None:
        return self._command("value", *map(str, state))

    def batch_command(self, program: tuple[str, ...], timeout: float) -> str | None:
        words = ["--run", shlex.join(program), "--batch", "--timeout", f"{timeout:g}"]
        words += ["--tolerance", format_short(self.tolerance)]
        words += [] if self.max is None else ["--max", str(self.max)]
        words += [] if self.of == "value" else ["--of", self.of]
        return self._command("check", *words)

    def _command(self, *words: str) -> str | None:
        if isinstance(self.game, Game):
            return None  # it exists only in the caller's process
        game = [] if self.game is None else ["--game", os.fspath(self.game)]
        return shlex.join(["exactgame", *words, *game])
