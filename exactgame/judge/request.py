"""What a check was asked to judge by, and the same request as a command line."""

import os
import shlex
from collections.abc import Mapping
from dataclasses import dataclass

from exactgame.formats.results import ALL, is_path
from exactgame.numbers.tolerance import Closeness
from exactgame.progress import Progress
from exactgame.states import Selection, State
from exactgame.states.spelling import as_cell
from exactgame.values.game_values import GameValues


@dataclass(frozen=True)
class Request:
    game: GameValues
    wants_all: bool  # every quantity of the game, and not just `game.of`
    closeness: Closeness
    selection: Selection | None  # None where results may hold any states
    progress: Progress
    # As the user gave them: a file, something in memory, or None.
    game_source: object
    states_source: object
    parameters: Mapping[str, str]

    @property
    def of(self) -> str:
        return ALL if self.wants_all else self.game.of

    @property
    def quantities(self) -> tuple[str, ...]:
        return self.game.quantities if self.wants_all else (self.game.of,)

    @property
    def parameters_text(self) -> str | None:
        return ",".join(f"{name}={number}" for name, number in self.parameters.items()) or None

    @property
    def fixed_settings(self) -> list[str]:
        return self.selection.fixed_settings if self.selection else []

    @property
    def settings(self) -> dict[str, str]:
        """The options that say what is judged, by name, apart from `--set` and `--fix`."""
        found, selection = {}, self.selection
        if self.game_source is not None:
            found["game"] = _path_of(self.game_source) or self.game.name
        if selection is not None and selection != self.game.usual_sample():
            if self.states_source is not None:
                found["states"] = _path_of(self.states_source) or f"{selection.count} listed"
            found |= selection.settings
        if self.of != "value":
            found["of"] = self.of
        return found | self.closeness.settings

    def value_command(self, state: State, of: str) -> str | None:
        """A command that prints this quantity at the state, if there is one."""
        if self.closeness.prime is not None and of != "value":
            return None
        settings = {name: text for name, text in self.settings.items() if name in ("game", "mod")}
        return self._command(["value", *map(as_cell, state)], settings)

    def batch_command(self, program: tuple[str, ...], timeout: float) -> str | None:
        words = ["check", "--run", shlex.join(program), "--batch", "--timeout", f"{timeout:g}"]
        for setting in self.fixed_settings:
            words += ["--fix", setting]
        return self._command(words, self.settings)

    def _command(self, words: list[str], settings: Mapping[str, str]) -> str | None:
        """None if it needs something that only this process had."""
        sources = {"game": self.game_source, "states": self.states_source}
        if any(name in settings and not _path_of(source) for name, source in sources.items()):
            return None
        for name, text in settings.items():
            words += [f"--{name}", text]
        for name, number in self.parameters.items():
            words += ["--set", f"{name}={number}"]
        return shlex.join(["exactgame", *words])


def _path_of(source: object) -> str | None:
    return os.fspath(source) if is_path(source) and source != "-" else None
