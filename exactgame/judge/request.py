"""What a check was asked to judge by, and the same request as a command line."""

import os
import shlex
from dataclasses import dataclass
from fractions import Fraction

from exactgame.files import PathLike
from exactgame.numbers.text import format_short
from exactgame.progress import Progress
from exactgame.recursive.game import Game
from exactgame.recursive.values import GameValues
from exactgame.states import Selection, State, format_max


@dataclass(frozen=True)
class Request:
    game: Game | PathLike | None  # as the user named it
    truth: GameValues
    tolerance: Fraction
    selection: Selection | None  # None where a file may hold any states
    progress: Progress

    @property
    def max(self) -> int | State | None:
        """The range that has to be covered whole, if any."""
        return self.selection.max if self.selection and self.selection.listed is None else None

    def value_command(self, state: State) -> str | None:
        return self._command("value", *map(str, state))

    def batch_command(self, program: tuple[str, ...], timeout: float) -> str | None:
        words = ["--run", shlex.join(program), "--batch", "--timeout", f"{timeout:g}"]
        words += ["--tolerance", format_short(self.tolerance)]
        words += [] if self.max is None else ["--max", format_max(self.max)]
        words += [] if self.truth.of == "value" else ["--of", self.truth.of]
        return self._command("check", *words)

    def _command(self, *words: str) -> str | None:
        if isinstance(self.game, Game):
            return None  # it exists only in the caller's process
        game = [] if self.game is None else ["--game", os.fspath(self.game)]
        return shlex.join(["exactgame", *words, *game])
