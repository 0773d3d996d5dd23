"""A game's compiled search, as Python runs it: a few milliseconds at a time."""

from array import array
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from exactgame.engine import open_equations
from exactgame.engine.compiled.code import Module
from exactgame.engine.compiled.machine import MachineCode
from exactgame.engine.compiled.numbers import Outcome, UnsupportedError
from exactgame.engine.compiled.reals import REALS
from exactgame.engine.compiled.residues import Residues
from exactgame.engine.compiled.search import ROOM, Search
from exactgame.engine.compiled.survey import is_whole, operations
from exactgame.engine.compiled.wholes import WHOLES
from exactgame.engine.runaway import FIRST_LOOK, MAX_FALLS, RunawayWatch
from exactgame.errors import LimitError
from exactgame.expressions import Formula
from exactgame.progress import Progress
from exactgame.rules.coordinates import RunawayError
from exactgame.rules.game import StageFunction
from exactgame.rules.places import file_of
from exactgame.states import State
from exactgame.states.spelling import brief_state

if TYPE_CHECKING:
    from exactgame.numbers.balls import Balls

MAX_STATES = 100_000_000
MAX_BYTES = 4 * 10**9
MAX_OPERATIONS = 10_000  # Ctrl-C has to wait for the compiler

_MORE_BETWEEN_LOOKS = 8  # times as many states, from one look for a runaway to the next
_LOOKED_AT = 1000  # entries of the stack


class StoppedError(Exception):
    """The program cannot go on. The values that it has finished stay right."""

    def __init__(self, reason: str, failing: State | None = None) -> None:
        super().__init__(reason)
        self.failing = failing  # a state at which `stage` fails, and asks only for finished ones


class Program:
    """States are given as their coordinates end to end, each of which must fit 64 bits."""

    def __init__(
        self, function: StageFunction, formula: Formula, prime: int | None, progress: Progress
    ) -> None:
        if operations(formula) > MAX_OPERATIONS:
            raise StoppedError(f"{file_of(function)}: its formulas are too long to compile")
        if prime == 2:
            raise StoppedError("Montgomery's products need an odd prime")
        self._numbers = Residues(prime) if prime else WHOLES if is_whole(formula) else REALS
        self._function, self._progress = function, progress
        self._search, self._next_look = Search(formula, self._numbers), FIRST_LOOK
        self._compile(solves_cycles=False)

    def rows(self, coordinates: Sequence[int]) -> Sequence[int]:
        """Solve the states, and say where each one's value is."""
        search, rows = self._search, array("i")
        for slots in self._located(coordinates):
            search.stack.replace(reversed(slots))
            self._empty_stack()
            rows.extend(map(search.table.slots.items.__getitem__, slots))
        return rows

    def value(self, row: int) -> Any:
        width = self._numbers.width
        return self._numbers.read(self._search.values.items[row * width : (row + 1) * width])

    def balls(self, rows: Sequence[int]) -> "Balls":
        import numpy as np

        from exactgame.numbers.balls import Balls

        parts = np.asarray(self._search.values.items).reshape(-1, self._numbers.width)[rows, :].T
        if self._numbers is REALS:
            return Balls(*parts)
        upper, lower = np.divmod(parts[0], 2**32)  # each is exact as a float
        return Balls.of_sum(upper * 2.0**32, lower * 1.0)

    def known(self, state: State) -> Any:
        """The state's value, if it has one already."""
        ((slot,),) = self._located(state)
        row = self._search.table.slots.items[slot]
        return self.value(row) if row > 0 else None

    def states(self) -> list[State]:
        """All that have a value."""
        table = self._search.table
        return [table.state_in(slot) for slot, row in enumerate(table.slots.items) if row > 0]

    def _compile(self, *, solves_cycles: bool) -> None:
        module = Module()
        module.export("locate", self._search.locate)
        try:
            module.export("run", partial(self._search.run, solves_cycles))
        except UnsupportedError as error:
            raise StoppedError(
                f"{self._search.writer.places[-1]}: cannot compile {error}"
            ) from None
        try:
            self._code = MachineCode(module)
        except OSError:
            raise StoppedError("this system lets no program make machine code") from None
        self._locate, self._run = self._code.function("locate"), self._code.function("run")

    def _located(self, coordinates: Sequence[int]) -> Iterator[Sequence[int]]:
        """The states' slots, a batch at a time."""
        search, size = self._search, ROOM * self._search.table.arity
        for start in range(0, len(coordinates), size):
            search.wanted.replace(batch := coordinates[start : start + size])
            search.located.replace([0] * (count := len(batch) // search.table.arity))
            search.table.make_room(count)
            self._locate()
            yield search.located.items

    def _empty_stack(self) -> None:
        search = self._search
        while True:
            search.prepare_call()
            outcome = self._run()
            self._progress("solving states", search.visited.now, 0)
            if outcome == Outcome.DONE:
                return
            if outcome == Outcome.CYCLE and search.may_solve_cycles:
                self._compile(solves_cycles=True)
            elif outcome != Outcome.WAITING:
                raise self._stopped(Outcome(outcome))
            self._keep_to_limits()

    def _where(self, state: State) -> str:
        writer = self._search.writer
        return f"{writer.places[writer.reached.now]}, at state {brief_state(state)}"

    def _stopped(self, outcome: Outcome) -> StoppedError:
        search = self._search
        where = self._where(state := _Line(search, 1)[0])
        if outcome is Outcome.CYCLE or search.cycles.first.now >= 0:
            return StoppedError(f"{where}: iteration does not prove the values of this cycle")
        if outcome is Outcome.FAILED:
            failing = None if search.met_open.now else state
            return StoppedError(f"{where}: this fails or makes a float", failing)
        return StoppedError(f"{where}: this needs longer numbers")

    def _keep_to_limits(self) -> None:
        search = self._search
        if search.members.length.now > open_equations.MAX_OPEN_EQUATIONS:
            raise StoppedError("a cycle has too many states")
        if search.visited.now > MAX_STATES:
            raise self._past(f"{MAX_STATES:,} states")
        if search.size_in_bytes() > MAX_BYTES:
            raise self._past(f"{MAX_BYTES // 10**9} GB")
        if search.visited.now > self._next_look:
            self._next_look = _MORE_BETWEEN_LOOKS * search.visited.now
            # The end of the line of play shows a drift. Only a long fall needs all of it.
            line = _Line(search, _LOOKED_AT)
            if line and min(line[-1]) < -MAX_FALLS:
                line = _Line(search)
            try:
                self._watch(line).look()
            except LimitError:  # the engine finds it too, and knows the line of code
                raise StoppedError("play seems to have no end") from None

    def _past(self, limit: str) -> LimitError:
        error = RunawayError(f"past the limit of {limit}")
        if not (line := _Line(self._search)):  # between two of the states that were asked for
            return LimitError(f"the game is {error}; ask for fewer")
        return LimitError(f"{self._where(line[-1])}: {self._watch(line).explained(error)}")

    def _watch(self, line: Sequence[State]) -> RunawayWatch:
        return RunawayWatch(self._function, self._search.table.arity, line)


class _Line(Sequence[State]):
    """The line of play on the stack. It may be millions long, and few of its states are read."""

    def __init__(self, search: Search, last: int | None = None) -> None:
        self._table, end = search.table, search.stack.length.now
        entries = search.stack.items[max(end - (last or end), 0) : end]
        self._entered = array("i", (entry for entry in entries if entry < 0))

    def __len__(self) -> int:
        return len(self._entered)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self._table.state_in(~entry) for entry in self._entered[index]]
        return self._table.state_in(~self._entered[index])
