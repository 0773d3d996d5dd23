"""Running the engine again with more effort, while a question about a state is undecided."""

from collections.abc import Callable
from contextlib import suppress

from exactgame.engine.arithmetic import Arithmetic
from exactgame.engine.depth_first import Engine
from exactgame.equations.refusals import CycleUndecidedError, TiedLoopError
from exactgame.errors import UndecidedError
from exactgame.numbers.precision import MOST_EFFORT, Answer, Effort, first_decided
from exactgame.progress import Progress
from exactgame.rules.game import Game
from exactgame.states import State, format_state

_GUARD_BITS = 32  # each level adds a rounding
_TRIES_AT_A_TIED_LOOP = 3  # a loop that stays tied most likely is, and every try costs more
_TRIES_AT_LOOSE_BOUNDS = 2  # each try has already looked far past the precision that it was given


class RisingEngine:
    """An engine that only ever gets better, so that the states of a table share its work."""

    def __init__(
        self,
        game: Game,
        arithmetic: Callable[[Effort], Arithmetic],
        progress: Progress,
        most: Effort = MOST_EFFORT,
    ) -> None:
        self._stage, self._arity, self._progress = game.stage, len(game.coordinates), progress
        self._arithmetic, self._most = arithmetic, most
        self._loose_tries = 0
        self._start(Effort(0, 0))

    def ask(
        self, question: Callable[[Engine, State], Answer], state: State, least: Effort
    ) -> Answer:
        if self.engine.knows(state):  # a table's usual case, kept cheap
            with suppress(UndecidedError, TiedLoopError):
                return question(self.at_least(least), state)
        failures: list[Exception] = []

        def attempt(effort: Effort) -> Answer | None:
            try:
                return question(self.at_least(effort), state)
            except (UndecidedError, TiedLoopError) as error:
                failures.append(error)
                if sum(isinstance(f, TiedLoopError) for f in failures) == _TRIES_AT_A_TIED_LOOP:
                    raise
                return None

        if (answer := first_decided(attempt, least, self._most)) is not None:
            return answer
        if isinstance(failures[-1], CycleUndecidedError | TiedLoopError):
            raise failures[-1]
        raise UndecidedError(
            f"{failures[-1]}\nIt stays undecided at the highest precision. Use min, max or abs "
            "in place of a comparison, keep no result of f between calls, or raise --max-digits."
        )

    def at_least(self, effort: Effort) -> Engine:
        bits, max_digits = self._effort
        if effort.bits + _GUARD_BITS > bits or effort.max_digits > max_digits:
            self._refuse_if_loose()
            self._start(
                Effort(max(effort.bits + _GUARD_BITS, bits), max(effort.max_digits, max_digits))
            )
        return self.engine

    def _refuse_if_loose(self) -> None:
        if (state := self.engine.history.loose_state) is not None:
            self._loose_tries += 1
            if self._loose_tries >= _TRIES_AT_LOOSE_BOUNDS:
                raise CycleUndecidedError(
                    "play can go on for ever, and no strategies were found that are near enough to "
                    f"optimal: the value at {format_state(state)} is only known to be "
                    f"{self.engine.value(state)}. Ask for fewer --digits, or let each round end "
                    "the game with some chance"
                )

    def _start(self, effort: Effort) -> None:
        self._effort = effort
        self.engine = Engine(self._stage, self._arity, self._arithmetic(effort), self._progress)
