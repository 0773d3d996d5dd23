"""Bounds without long fractions: from compiled code if the job is large, else from the engine."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, TypeGuard

from exactgame.engine.depth_first import Engine
from exactgame.engine.fast_route import LARGE_JOB, FastRoute
from exactgame.engine.rising_engine import RisingEngine
from exactgame.equations.refusals import TiedLoopError
from exactgame.errors import UndecidedError
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import DEFAULT_BITS, Answer, Effort
from exactgame.numbers.quick_enclosure import QuickEnclosure
from exactgame.signals import watched
from exactgame.states import State

if TYPE_CHECKING:
    from exactgame.formats.claims import States
    from exactgame.numbers.balls import Balls

QUICK_DIGITS = 30

_BALL_BITS = 60  # a ball that is less sharp than this is computed again


class QuickRoute:
    def __init__(self, rising: RisingEngine, fast: FastRoute, max_digits: int) -> None:
        self.rising, self.fast, self.digits = rising, fast, min(max_digits, QUICK_DIGITS)

    def answers(
        self, states: Collection[State], question: Callable[[State, Enclosure], Answer], bits: int
    ) -> dict[State, Answer]:
        """Like `GameValues.decide`, with no second try at a higher precision."""
        answers: dict[State, Answer] = {}
        for source in (self._compiled, self._interpreted):
            for state, value in watched(source([s for s in states if s not in answers], bits)):
                with suppress(UndecidedError):
                    answers[state] = question(state, value)
        return answers

    def balls(self, states: "States", sharpen: Callable[[State], Enclosure]) -> "Balls":
        import numpy as np

        from exactgame.numbers.balls import Balls

        def by_engine(rows: "States") -> Balls:
            quick = dict(watched(self._interpreted(wanted := _tuples(rows), DEFAULT_BITS)))
            return Balls.of_enclosures(
                value if _is_sharp(value := quick.get(state)) else sharpen(state)
                for state in wanted
            )

        is_large = len(states) > LARGE_JOB or self._proves_large(_tuples(states), DEFAULT_BITS)
        if not is_large or (found := self.fast.balls(states)) is None:
            return by_engine(states)
        is_sharp = found.radius <= np.maximum(abs(found.high), 1) * 2.0**-_BALL_BITS
        found[~is_sharp] = by_engine(states[~is_sharp])
        return found

    def reachable(self, start: State) -> Collection[State]:
        """For a route that has solved nothing else."""
        if self._proves_large([start], DEFAULT_BITS) and (states := self.fast.reachable(start)):
            return states
        self.rising.ask(Engine.value, start, Effort(DEFAULT_BITS, self.digits))
        return list(self.rising.engine.states)

    def _proves_large(self, states: Collection[State], bits: int) -> bool:
        with suppress(UndecidedError):
            return self.fast.proves_large(states, self.rising.at_least(Effort(bits, self.digits)))
        return False

    def _compiled(self, states: Collection[State], bits: int) -> Iterator[tuple[State, Enclosure]]:
        if states and self._proves_large(states, bits) and self.fast.may_reach(bits):
            yield from self.fast.values(states)

    def _interpreted(
        self, states: Collection[State], bits: int
    ) -> Iterator[tuple[State, Enclosure]]:
        """The engine's values, until the game's own code meets a tie."""
        with suppress(UndecidedError, TiedLoopError):
            for state in states:
                yield state, self.rising.at_least(Effort(bits, self.digits)).value(state)


def _tuples(states: "States") -> list[State]:
    return list(map(tuple, states.tolist()))


def _is_sharp(value: Enclosure | None) -> TypeGuard[Enclosure]:
    if type(value) is QuickEnclosure:
        return value.high - value.low <= max(abs(value.low), value.unit) >> _BALL_BITS
    return value is not None
