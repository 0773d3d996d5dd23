"""When a job goes to compiled code, and how it comes back to the engine.

Compiling takes a moment, so the engine starts every job. Once the job proves large, compiled code
starts it again. The methods that give values give what that code can, which may be nothing.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from flint import fmpq

from exactgame.engine.arithmetic import RealArithmetic
from exactgame.engine.depth_first import Engine
from exactgame.equations.refusals import TiedLoopError
from exactgame.errors import UndecidedError
from exactgame.limits import DEFAULT_MAX_DIGITS
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import Effort
from exactgame.numbers.residue import residue_of
from exactgame.progress import Note, Progress, without_notes
from exactgame.rules.game import Game
from exactgame.states import State

if TYPE_CHECKING:
    from exactgame.engine.compiled.program import Program
    from exactgame.expressions import Formula
    from exactgame.formats.claims import States
    from exactgame.numbers.balls import Balls

LARGE_JOB = 5_000  # calls of `f`, or states to solve
_BITS = 100  # no ball is sharper
_PRIME, _MOST_FRACTIONS = 2**61 - 1, 200  # for telling a value from fractions near it


class FastRoute:
    """Residues modulo `prime`, or with none the real values."""

    def __init__(self, game: Game, progress: Progress, prime: int | None = None) -> None:
        self._game, self._progress, self._prime = game, progress, prime
        self._program: Program | None = None
        self.is_large = self._has_stopped = False

    def proves_large(self, states: Collection[State], engine: Engine) -> bool:
        """The engine keeps the values that it finds on the way."""
        if not self.is_large:
            with suppress(UndecidedError, TiedLoopError):
                self.is_large = len(states) > LARGE_JOB or not (
                    engine.solves(states, LARGE_JOB) or engine.solves(states, self._cost)
                )
        return self.is_large

    @cached_property
    def _cost(self) -> int:
        from exactgame.engine.compiled.survey import compiling_cost

        return 0 if isinstance(self._formula, str) else compiling_cost(self._formula)

    @property
    def gives_exact_values(self) -> bool:
        """It does for a game of whole numbers, unless it has stopped."""
        return not self._has_stopped and self._is_whole

    @cached_property
    def _is_whole(self) -> bool:
        from exactgame.engine.compiled.survey import is_whole

        return not isinstance(self._formula, str) and is_whole(self._formula)

    def may_reach(self, bits: int) -> bool:
        """Whether its values may be as precise as that, or cost nothing to try."""
        return bits <= _BITS or self._program is not None or self.gives_exact_values

    def values(self, states: Collection[State]) -> Iterator[tuple[State, Any]]:
        """Enclosures, or residues."""
        fitting = [] if self._has_stopped else list(filter(_fits, states))
        if len(fitting) < len(states):
            self._stop_at(f"{self._game.name}: a state holds more than integers of 64 bits")
        elif (rows := self._rows(list(chain(*fitting)))) and self._program:
            found = zip(states, map(self._program.value, rows), strict=True)
            yield from ((state, value) for state, value in found if value is not None)

    def balls(self, states: "States") -> "Balls | None":
        if states.dtype != "int64" or not states.size:
            return None
        rows = self._rows(states.ravel().data.cast("B").cast("q"))
        return self._program.balls(rows) if rows and self._program else None

    def rules_out(self, state: State, fractions: Iterator[fmpq]) -> bool:
        """Whether the value is proven to be none of these.

        Balls are so wide that they hold a short fraction by chance. A residue tells it apart.
        """
        first = list(islice(fractions, _MOST_FRACTIONS + 1))
        if not (self._program and 0 < len(first) <= _MOST_FRACTIONS):
            return not first
        residues = {residue_of(fraction, _PRIME) for fraction in first}
        return any(residue not in residues for _, residue in self._modular.values([state]))

    @cached_property
    def _modular(self) -> "FastRoute":
        return FastRoute(self._game, without_notes(self._progress), _PRIME)

    def reachable(self, start: State) -> list[State] | None:
        """For a route that has solved nothing else."""
        return self._program.states() if list(self.values([start])) and self._program else None

    def engine_that_knows(self, state: State) -> Engine | None:
        """One that takes each finished value from the compiled code."""
        engine = self._program and self._informed_engine(self._program)
        return engine if engine and engine.knows(state) else None

    def _informed_engine(self, program: "Program") -> Engine:
        arity, effort = len(self._game.coordinates), Effort(2 * _BITS, DEFAULT_MAX_DIGITS)
        known = _Known(lambda s: program.known(s) if len(s) == arity and _fits(s) else None)
        arithmetic = RealArithmetic(effort, endless=self._game.endless_value)
        return Engine(self._game.stage, arity, arithmetic, known=known)

    @cached_property
    def _formula(self) -> "Formula | str":
        """Or else why there is none."""
        from exactgame.formulas.read import read_formula
        from exactgame.formulas.source import UnreadableError

        try:
            return read_formula(self._game.stage, self._game.coordinates)
        except UnreadableError as error:
            return str(error)

    def _rows(self, coordinates: Sequence[int]) -> Sequence[int]:
        if self._has_stopped or not coordinates:
            return ()
        if isinstance(formula := self._formula, str):
            return self._stop_at(formula)
        try:
            from exactgame.engine.compiled.program import Program, StoppedError
        except (ImportError, OSError) as error:
            return self._stop_at(f"llvmlite cannot be loaded ({error})")
        # A program that an error or a signal leaves in the middle of its search is dropped.
        program, self._program = self._program, None
        try:
            program = program or Program(self._game.stage, formula, self._prime, self._progress)
            rows = program.rows(coordinates)
        except StoppedError as stop:
            if program and stop.failing is not None and self._prime is None:
                # One call of `stage` there raises the error that the engine would get to.
                with suppress(UndecidedError, TiedLoopError):
                    self._informed_engine(program).solves([stop.failing], most_asks=0)
            return self._stop_at(str(stop))
        self._program = program
        return rows

    def _stop_at(self, obstacle: str) -> tuple[()]:
        if not self._has_stopped:
            self._progress(Note(f"{obstacle}, so the game is solved without compiled code"), 0, 0)
        self._has_stopped = True
        return ()


class _Known(dict[State, Any]):
    """An engine's values, with more of them to look up."""

    def __init__(self, look_up: Callable[[State], Enclosure | None]) -> None:
        self._look_up = look_up

    def __contains__(self, state: Any) -> bool:
        if not super().__contains__(state) and (value := self._look_up(state)) is not None:
            self[state] = value
        return super().__contains__(state)

    def get(self, state: State, default: Any = None) -> Any:
        return super().get(state) if state in self else default


def _fits(state: State) -> bool:
    return all(type(part) is int and -(2**63) <= part < 2**63 for part in state)
