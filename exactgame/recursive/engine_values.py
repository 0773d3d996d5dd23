"""A user's game as a `GameValues`: the engine, run again with more effort when it must be."""

from collections.abc import Callable, Collection, Iterator
from typing import TYPE_CHECKING

from exactgame.errors import InputError, LimitError, UndecidedError
from exactgame.limits import whole_number
from exactgame.numbers.enclosure import Enclosure
from exactgame.progress import Progress, silent
from exactgame.recursive.engine import MAX_COORDINATE, MAX_STATES, Engine
from exactgame.recursive.game import Game
from exactgame.recursive.values import (
    DEFAULT_BITS,
    Answer,
    Effort,
    GameValues,
    Stage,
    State,
    efforts,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from exactgame.numbers.balls import Balls

_GUARD_BITS = 32  # each level adds a rounding


class EngineValues(GameValues):
    def __init__(self, game: Game, max_digits: int, progress: Progress = silent) -> None:
        self.name, self.coordinates, self.max_digits = game.name, game.coordinates, max_digits
        self._game, self._progress = game, progress
        self._engine = Engine(game.stage, len(self.coordinates), Effort(0, 0))

    def require_state(self, state: Collection[int]) -> State:
        if len(state) != len(self.coordinates):
            raise InputError(
                f"a state of {self.name} has {len(self.coordinates)} coordinate(s), "
                f"{' '.join(self.coordinates)}, but got {len(state)}"
            )
        named = zip(self.coordinates, state, strict=True)
        return tuple(whole_number(name, n, most=MAX_COORDINATE - 1) for name, n in named)

    def require_range(self, max: int) -> int:
        max = whole_number("--max", max, most=MAX_STATES - 1)
        if (max + 1) ** len(self.coordinates) > MAX_STATES:
            raise LimitError(
                f"--max {max} in {len(self.coordinates)} coordinates is past the limit of "
                f"{MAX_STATES:,} states; give a smaller --max"
            )
        return max

    def enclose(
        self, states: Collection[State], effort: Effort
    ) -> Iterator[tuple[State, Enclosure]]:
        return ((state, self.enclosure(state, effort)) for state in states)

    def enclosure(self, state: State, effort: Effort) -> Enclosure:
        return self._ask(Engine.value, state, effort)

    def stage(self, state: State) -> Stage:
        return self._ask(Engine.stage, state, Effort(DEFAULT_BITS, self.max_digits))

    def balls(self, states: "NDArray[np.int64]") -> "Balls":
        from exactgame.numbers.balls import Balls

        wanted = [tuple(state) for state in states.tolist()]
        found = self.enclose(wanted, Effort(DEFAULT_BITS, self.max_digits))
        return Balls.of_enclosures(value for _, value in found)

    def _ask(
        self, question: Callable[[Engine, State], Answer], state: State, least: Effort
    ) -> Answer:
        """Try harder while a comparison in the user's code is undecided."""
        reason = None
        for effort in efforts(*least):
            # The engine only ever gets better, so the states of a table share its work.
            held = self._engine.effort
            needed = Effort(
                max(effort.bits + _GUARD_BITS, held.bits), max(effort.max_digits, held.max_digits)
            )
            if needed != held:
                arity = len(self.coordinates)
                self._engine = Engine(self._game.stage, arity, needed, self._progress)
            try:
                return question(self._engine, state)
            except UndecidedError as error:
                reason = error
        raise UndecidedError(
            f"{reason}\nIt stays undecided at the highest precision. Use min, max or abs in place "
            "of a comparison, keep no result of f between calls, or raise --max-digits."
        )
