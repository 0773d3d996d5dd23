"""The depth-first search, as compiled code. It visits the states in the engine's own order.

A stage puts all the states that it lacks on a stack, and runs again once they are finished. States
get numbers as they are entered. A state's slot holds 0 before that, then minus its number while it
is *open*, and its number once it has a value. Cycles are found as in `engine/open_states.py`.
"""

import weakref
from typing import Any

from exactgame.checkers import contraction
from exactgame.engine.compiled.code import (
    Int,
    Repetition,
    leave,
    local,
    repeating,
    routine,
    span,
    when,
)
from exactgame.engine.compiled.cycles import CycleSolver
from exactgame.engine.compiled.machine import Register, Vector
from exactgame.engine.compiled.numbers import Number, Numbers, Outcome, require
from exactgame.engine.compiled.reals import REALS
from exactgame.engine.compiled.stage import StageWriter
from exactgame.engine.compiled.state_table import StateTable
from exactgame.expressions import Formula

MAX_PASSES = 10_000_000  # through the loops of one stage, during which Ctrl-C has to wait

ROOM = 1 << 13  # items that one call may add to a vector
_WORK = 1 << 18  # stages and passes, after which a call returns


class Search:
    def __init__(self, formula: Formula, numbers: Numbers) -> None:
        self.table, self.width = StateTable(formula), numbers.width
        self.values = Vector(numbers.code, [0] * self.width)  # a row for each number; 0 is spare
        self.visited = Register(Int)
        self.stack = Vector("i")  # slots, each turned into ~slot when its state is entered
        self.wanted, self.located = Vector("q"), Vector("i")  # for `locate`
        self.members = Vector("i")  # the slots of finished states whose cycle is not solved yet
        self._group_starts = Vector("i")
        self._room, self._work, self._last_pass = Register(Int), Register(Int), Register(Int)
        # What the stage that ran last has found:
        self._missing, self.met_open = Register(Int), Register(Int)
        self._result = Vector(numbers.code, [0] * self.width)
        unowned = weakref.proxy(self)  # with no cycle of references, the memory is freed at once
        self.writer, self.cycles = StageWriter(formula, numbers, unowned), CycleSolver(unowned)
        self.may_solve_cycles = numbers is REALS and contraction.is_piecewise_linear(formula)

    def prepare_call(self) -> None:
        self._room.now, self._work.now = ROOM, _WORK
        self.table.make_room(ROOM + 1)
        self.values.make_room(ROOM * self.width)
        for vector in (self.stack, self.members, self._group_starts):
            vector.make_room(ROOM + 1)
        self.cycles.make_room(self.members.length.now + ROOM)

    def size_in_bytes(self) -> int:
        vectors = *self.table.vectors, self.values, self.stack, self.members, self._group_starts
        return sum(len(vector.items) * vector.items.itemsize for vector in vectors)

    # The rest writes code.

    def locate(self) -> int:
        """Put the slot of each `wanted` state in `located`."""
        self.table.complete_directory()
        for k in span(0, self.located.length.value):
            self.located[k] = self.table.slot_of(list(self.wanted.row(k, self.table.arity)))
        return Outcome.DONE

    def run(self, solves_cycles: bool) -> int:
        """Work until the stack is empty. Only a game with cycles pays to compile their solver."""
        self.table.complete_directory()
        with repeating() as loop:
            require((self._room.value > 0) & (self._work.value > 0), Outcome.WAITING)
            if solves_cycles:
                self._go_on_with_cycle(loop)
            loop.stop_if(self.stack.length.value == 0)
            with when((top := self.stack.last()) >= 0):
                self._enter(top, loop)
            self._try_top(loop, solves_cycles)
        return Outcome.DONE

    def _enter(self, slot: Int, loop: Repetition) -> None:
        self.stack.drop_last()
        with when(self.table.slots[slot] != 0):  # another state got there first
            loop.again()
        self.stack.append(~slot)
        self._room.value -= 1
        self.visited.value = number = self.visited.value + 1
        self.table.slots[slot] = 0 - number
        self.values.length.value += self.width
        self._group_starts.append(number)

    def _try_top(self, loop: Repetition, solves_cycles: bool) -> None:
        slot, height = ~self.stack.last(), self.stack.length.value
        outcome = self.run_stage(slot)
        is_in_cycle = self.met_open.value != 0
        if not solves_cycles:
            with when(is_in_cycle):
                self.stack.length.value = height
                leave(Outcome.CYCLE)
        with when(self._missing.value != 0):
            self._reverse_stack_from(height)
            loop.again()
        with when(outcome != Outcome.DONE):
            leave(outcome)
        number = self.number_in(slot)
        self.values.set_row(number, self.result())
        if solves_cycles:
            with when(is_in_cycle):
                self._join_cycle(slot, number)
                loop.again()
        self.table.slots[slot] = number
        self._group_starts.drop_last()
        self.stack.drop_last()

    def _reverse_stack_from(self, start: Int) -> None:
        """So that the state that was asked for first is entered first."""
        stack, end = self.stack, self.stack.length.value - 1
        for k in span(0, (end + 1 - start) >> 1):
            stack[start + k], stack[end - k] = stack[end - k], stack[start + k]

    def _join_cycle(self, slot: Int, number: Int) -> None:
        """The state that completes a cycle stays on the stack until the cycle is solved."""
        self.members.append(slot)
        self._room.value -= 1
        with when(self._group_starts.last() != number):
            self.stack.drop_last()
        with when(self._group_starts.last() == number):
            first = local(self.members.length.value - 1)
            with repeating() as loop:
                loop.stop_if(first.value == 0)
                loop.stop_if(self.number_in(self.members[first.value - 1]) < number)
                first.value -= 1
            self.cycles.start(first.value)

    def _go_on_with_cycle(self, loop: Repetition) -> None:
        with when(self.cycles.is_busy()):
            with when(self.cycles.improve()):
                for slot in self.cycles.slots():
                    self.table.slots[slot] = self.number_in(slot)
                self.cycles.finish()
                self._group_starts.drop_last()
                self.stack.drop_last()
            loop.again()

    def number_in(self, slot: Int) -> Int:
        """Of an open state."""
        number: Int = 0 - self.table.slots[slot]
        return number

    def run_stage(self, slot: Int) -> Int:
        self._missing.value = self.met_open.value = 0
        self._work.value -= 1
        self._last_pass.value = self._work.value - MAX_PASSES
        outcome: Int = self._stage(slot)
        return outcome

    def result(self) -> Number:
        return self._result.row(0, self.width)

    @routine
    def _stage(self, slot: Int) -> Any:
        self._here = slot, self.table.coordinates(slot)
        self.writer.write(self._here[1])
        return Outcome.DOUBTFUL  # not reached

    def ask(self, state: list[Int]) -> Number:
        slot = self.table.slot_near(*self._here, state)
        number = local(self.table.slots[slot])
        with when(number.value <= 0):
            number.value = self._unfinished(slot)
            require(self._room.value > 0, Outcome.WAITING)
        return self.values.row(number.value, self.width)

    @routine
    def _unfinished(self, slot: Int) -> Any:
        """The row to read in the meantime: for an open state its own, which holds a guess."""
        with when((number := self.number_in(slot)) != 0):
            self.met_open.value = 1
            with repeating() as loop:
                loop.stop_if(self._group_starts.last() <= number)
                self._group_starts.drop_last()
            leave(number)
        self._missing.value = 1
        self._room.value -= 1
        self.stack.append(slot)
        return 0

    def wait_for_missing(self) -> None:
        require(self._missing.value == 0, Outcome.WAITING)

    def count_pass(self) -> None:
        self._work.value -= 1
        require(self._work.value > self._last_pass.value)

    def answer(self, value: Number) -> None:
        self._result.set_row(0, value)
