"""The strategy that the solver implies, for every history of the card game."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from exactgame.guess_it import definition
from exactgame.guess_it.rules.raw_rules import Action, Note, Plan, Question
from exactgame.matrix import two_by_two


class Mark(StrEnum):
    """The notes that this strategy keeps."""

    HELD = "held"  # in my hand, and nobody has named it
    UNSEEN = "unseen"  # not in my hand, and nobody has named it
    SUSPECT = "suspect"  # was unseen until the opponent named it, just now
    FOUND = "found"  # I asked for it honestly and heard "no"
    SPENT = "spent"  # any other card that has been named


class _Solution(NamedTuple):
    value: Fraction
    bluff: Fraction = Fraction(0)
    call: Fraction = Fraction(0)


class SolverStrategy:
    """Plays the equilibria of `definition.stage`, as the generic 2×2 solver finds them."""

    def __init__(self) -> None:
        # Not a global cache: each audit has to test `definition` as it is then.
        self._solutions: dict[tuple[int, int], _Solution] = {}

    def value(self, x: int, y: int) -> Fraction:
        return self._solve(x, y).value

    def bluff(self, x: int, y: int) -> Fraction:
        return self._solve(x, y).bluff

    def call(self, x: int, y: int) -> Fraction:
        """How often to believe an opponent who asked with x cards against y."""
        return self._solve(x, y).call

    def _solve(self, x: int, y: int) -> _Solution:
        if (x, y) not in self._solutions:
            stage = definition.stage(self.value, x, y)
            if isinstance(stage, Sequence):
                found = two_by_two.solve_2x2(stage)
                self._solutions[x, y] = _Solution(found.value, found.row[1], found.column[0])
            else:
                self._solutions[x, y] = _Solution(Fraction(stage))
        return self._solutions[x, y]

    def first_note(self, *, held: bool) -> Note:
        return Mark.HELD if held else Mark.UNSEEN

    def next_note(self, note: Note, question: Question, *, named: bool) -> Note:
        if note == Mark.SUSPECT:
            return Mark.SPENT  # I had my turn and did not guess it
        if not named or note == Mark.FOUND:
            return note
        if note == Mark.UNSEEN and not question.shown:
            return Mark.FOUND if question.mine else Mark.SUSPECT
        return Mark.SPENT

    def plan(self, notes: Mapping[Note, int]) -> Plan:
        if Mark.FOUND in notes:
            return {(Action.GUESS, Mark.FOUND): Fraction(1)}
        x, y = notes.get(Mark.HELD, 0), notes.get(Mark.UNSEEN, 0) - 1
        if Mark.SUSPECT not in notes:
            return self._own_move(x, y)
        if y < 0:  # no other card is left to guess
            return {(Action.GUESS, Mark.SUSPECT): Fraction(1)}
        call = self.call(y + 1, x) if x else Fraction(0)
        doubting = {move: (1 - call) * chance for move, chance in self._own_move(x, y).items()}
        return {(Action.GUESS, Mark.SUSPECT): call, **doubting}

    def _own_move(self, x: int, y: int) -> Plan:
        if x == 0 or y == 0:
            return {(Action.GUESS, Mark.UNSEEN): Fraction(1)}
        bluff = self.bluff(x, y)
        return {(Action.NAME, Mark.HELD): bluff, (Action.NAME, Mark.UNSEEN): 1 - bluff}
