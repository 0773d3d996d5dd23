"""Which states depend on each other, by Gabow's path-based algorithm.

A state is *open* from its first mention until it has a value. The open states fall into groups
that are known to depend on each other. Mentioning an open state merges all groups from its own
on; a group is complete when `stage` returns at its first state.
"""

from exactgame.equations.unknowns import Variable, new_index
from exactgame.states import State


class OpenStates:
    def __init__(self) -> None:
        self.indices: dict[State, int] = {}  # in the order of first mention
        self._variables: dict[State, Variable] = {}  # of those that `f` was asked for while open
        self._group_starts: list[int] = []

    def enter(self, state: State) -> None:
        self.indices[state] = index = new_index()
        self._group_starts.append(index)

    def mention(self, state: State) -> Variable:
        """The unknown that stands for the open state's value."""
        if (variable := self._variables.get(state)) is None:
            variable = self._variables[state] = Variable(self.indices[state])
        while self._group_starts[-1] > variable.index:
            self._group_starts.pop()
        return variable

    def starts_last_group(self, state: State) -> bool:
        return self.indices[state] == self._group_starts[-1]

    def close_if_in_no_cycle(self, state: State) -> bool:
        """For the usual state, once `stage` has returned there; say whether it was closed."""
        if self.indices[state] != self._group_starts[-1] or state in self._variables:
            return False
        self._group_starts.pop()
        self.indices.popitem()
        return True

    def last_group(self) -> list[State]:
        return [state for state, index in self.indices.items() if index >= self._group_starts[-1]]

    def close_last_group(self) -> None:
        start, index = self._group_starts.pop(), None
        while index != start:
            state, index = self.indices.popitem()
            self._variables.pop(state, None)
