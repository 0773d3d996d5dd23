"""A user's game as a `GameValues`: the engine, run again with more effort when it must be."""

import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import redirect_stdout, suppress
from math import prod
from typing import TYPE_CHECKING, NoReturn

from exactgame.errors import InputError, LimitError, UndecidedError
from exactgame.limits import whole_number
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import DEFAULT_BITS, Answer, Effort, first_decided
from exactgame.progress import Progress, silent
from exactgame.recursive.engine import MAX_COORDINATE, MAX_STATES, Engine
from exactgame.recursive.game import Game
from exactgame.recursive.move_names import names_at
from exactgame.recursive.state_value import GameValue, game_value
from exactgame.recursive.values import GameValues, Labels, Stage
from exactgame.states import Selection, State, format_max, format_state

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from exactgame.numbers.balls import Balls

_GUARD_BITS = 32  # each level adds a rounding
_MOST_DEMANDED_DIGITS = 200_000  # for --exact, with no size prediction to go by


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

    def require_range(self, bounds: State) -> None:
        if prod(bound + 1 for bound in bounds) > MAX_STATES:
            raise LimitError(
                f"--max {format_max(Selection(bounds).max or 0)} in {len(bounds)} coordinates is "
                f"past the limit of {MAX_STATES:,} states; give a smaller --max"
            )

    def solve(self, state: State, digits: int, *, exact: bool = False) -> GameValue:
        if not exact:
            return game_value(self, state, digits)
        max_digits = max(self.max_digits, _MOST_DEMANDED_DIGITS)
        found = game_value(EngineValues(self._game, max_digits, self._progress), state, digits)
        if found.value.fraction is None:
            raise LimitError(
                f"the fraction at {format_state(state)} needs more than {max_digits:,} digits; "
                "raise --max-digits, or drop --exact for proven decimals"
            )
        return found

    def enclose(
        self, states: Collection[State], effort: Effort
    ) -> Iterator[tuple[State, Enclosure]]:
        return ((state, self.enclosure(state, effort)) for state in states)

    def enclosure(self, state: State, effort: Effort) -> Enclosure:
        return self._ask(Engine.value, state, effort)

    def stage(self, state: State, effort: Effort | None = None) -> Stage:
        return self._ask(Engine.stage, state, effort or Effort(DEFAULT_BITS, self.max_digits))

    def labels(self, state: State) -> Labels:
        """Names only where a matrix game is played, and then one for each row or column."""
        rows, columns = self._game.rows, self._game.columns
        if (rows is None and columns is None) or isinstance(stage := self.stage(state), Enclosure):
            return (), ()
        return (
            names_at(rows, state, len(stage), "rows"),
            names_at(columns, state, len(stage[0]), "columns"),
        )

    def is_base_case(self, state: State) -> bool:
        asked = []

        def refuse(*other: int) -> NoReturn:
            asked.append(other)  # the user's code may catch the error
            raise LookupError

        with suppress(Exception), redirect_stdout(sys.stderr):
            self._game.stage(refuse, *state)
        return not asked

    def balls(self, states: "NDArray[np.int64]") -> "Balls":
        from exactgame.numbers.balls import Balls

        wanted = [tuple(state) for state in states.tolist()]
        found = self.enclose(wanted, Effort(DEFAULT_BITS, self.max_digits))
        return Balls.of_enclosures(value for _, value in found)

    def _ask(
        self, question: Callable[[Engine, State], Answer], state: State, least: Effort
    ) -> Answer:
        """Try harder while a comparison in the user's code is undecided."""
        doubts: list[UndecidedError] = []

        def attempt(effort: Effort) -> Answer | None:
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
                doubts.append(error)
                return None

        if (answer := first_decided(attempt, least)) is None:
            raise UndecidedError(
                f"{doubts[-1]}\nIt stays undecided at the highest precision. Use min, max or abs "
                "in place of a comparison, keep no result of f between calls, or raise "
                "--max-digits."
            )
        return answer
