"""The answers to a folder of contest tests as a `GameValues`, so that the one judge serves them.

All of their numbers stand in one row, the smallest test's first. A state is a place in that row.
"""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import accumulate, chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias, TypeVar

from exactgame.errors import ExactGameError, InputError, UndecidedError
from exactgame.formats.contest_inputs import input_text
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import DEFAULT_BITS, Answer, Effort, efforts
from exactgame.progress import Progress
from exactgame.states import Selection, State
from exactgame.values.game_values import GameValues

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from exactgame.numbers.balls import Balls

_Number = TypeVar("_Number")

Lines: TypeAlias = list[list[_Number]]
"""One test's answer, line by line."""


class TooCoarseError(UndecidedError):
    """More effort may settle it."""


class Answerer(ABC):
    """The true answer to a test's text."""

    name: str

    @abstractmethod
    def enclose(self, text: str, effort: Effort) -> Lines[Enclosure]:
        """Raises `TooCoarseError` if the effort is not enough for a comparison or a divisor."""

    @abstractmethod
    def residues(self, text: str, prime: int) -> Lines[int]: ...


class InputValues(GameValues):
    """Making it answers every test, modulo `prime` if there is one. Only the answers are kept."""

    coordinates, unit = ("input",), "input"
    max_digits = 0  # so that fractions are the last resort

    def __init__(
        self, answerer: Answerer, paths: Sequence[Path], prime: int | None, progress: Progress
    ) -> None:
        self.name, self.paths, self._answerer = answerer.name, paths, answerer
        self._shapes: dict[int, list[int]] = {}  # by test, how many numbers each line has
        self._bounds: dict[int, list[Enclosure]] = {}
        self._tried: dict[int, list[Effort]] = {}
        self._residues: dict[tuple[int, int], list[int]] = {}
        for test in range(len(paths)):
            progress("Answering the tests", test, len(paths))
            if prime is None:
                self._first_bounds(test)
            else:
                self._residues_of(test, prime)
        self.widths = [sum(shape) for shape in self._shapes.values()]
        self.starts = [0, *accumulate(self.widths)]
        self.selection = Selection((self.starts[-1] - 1,))

    def locate(self, state: State) -> tuple[int, int]:
        """The test, and the place among its numbers."""
        test = bisect_right(self.starts, state[0]) - 1
        return test, state[0] - self.starts[test]

    def format_state(self, state: State) -> str:
        return str(self.paths[self.locate(state)[0]])

    def as_test(self, state: State) -> tuple[Any, ...]:
        """The state as a record has it: its test's path alone."""
        return (self.format_state(state),)

    def answer_text(self, test: int, spelled: Mapping[State, str]) -> str:
        words = (spelled[place,] for place in range(self.starts[test], self.starts[test + 1]))
        return "".join(" ".join(islice(words, count)) + "\n" for count in self._shapes[test])

    def decide(
        self,
        states: Collection[State],
        question: Callable[[State, Enclosure], Answer],
        bits: int = DEFAULT_BITS,
    ) -> dict[State, Answer]:
        """The bounds at hand come first, since better ones mean solving a whole game again."""
        answers: dict[State, Answer] = {}
        for state, value in self.enclose(states, Effort(0, 0)):
            with suppress(UndecidedError):
                answers[state] = question(state, value)
        rest = [state for state in states if state not in answers]
        return answers | super().decide(rest, question, bits)

    def enclose(
        self, states: Collection[State], effort: Effort
    ) -> Iterator[tuple[State, Enclosure]]:
        for state in states:
            test, place = self.locate(state)
            if not self._bounds[test][place].is_exact:
                with suppress(TooCoarseError):
                    self._sharpen(test, effort)
            yield state, self._bounds[test][place]

    def balls(self, states: "NDArray[np.int64]") -> "Balls":
        from exactgame.numbers.balls import Balls

        found = self.enclose([(place,) for (place,) in states.tolist()], Effort(0, 0))
        return Balls.of_enclosures(value for _, value in found)

    def residues(self, selection: Selection, prime: int) -> Iterator[tuple[State, int]]:
        for state in selection:
            test, place = self.locate(state)
            yield state, self._residues_of(test, prime)[place]

    def is_base_case(self, state: State) -> bool:
        return False

    def _has_no_states(self, *arguments: object, **keywords: object) -> NoReturn:
        raise InputError("a test's input is no state of the game")

    require_state = require_range = stage = solve = _has_no_states

    def _first_bounds(self, test: int) -> None:
        *lesser, most = efforts(Effort(DEFAULT_BITS, self.max_digits))
        for effort in lesser:
            with suppress(TooCoarseError):
                return self._sharpen(test, effort)
        return self._sharpen(test, most)

    def _sharpen(self, test: int, effort: Effort) -> None:
        tried = self._tried.setdefault(test, [])
        if any(effort.bits <= bits and effort.max_digits <= digits for bits, digits in tried):
            return
        tried.append(effort)
        with self._reading(test) as text:
            found = self._in_a_row(test, self._answerer.enclose(text, effort))
            known = self._bounds.get(test, found)
            if not all(map(Enclosure.overlaps, known, found)):
                raise _changed()
        self._bounds[test] = [
            min(pair, key=lambda e: e.width) for pair in zip(found, known, strict=True)
        ]

    def _residues_of(self, test: int, prime: int) -> list[int]:
        if (test, prime) not in self._residues:
            with self._reading(test) as text:
                found = self._answerer.residues(text, prime)
                self._residues[test, prime] = self._in_a_row(test, found)
        return self._residues[test, prime]

    def _in_a_row(self, test: int, lines: Lines[_Number]) -> list[_Number]:
        shape = list(map(len, lines))
        if self._shapes.setdefault(test, shape) != shape:
            raise _changed()
        return list(chain.from_iterable(lines))

    @contextmanager
    def _reading(self, test: int) -> Iterator[str]:
        text = input_text(self.paths[test])
        try:
            yield text
        except ExactGameError as error:
            raise type(error)(f"{self.paths[test]}: {error}") from error.__cause__


def _changed() -> InputError:
    return InputError("answer gave another result for the same test; keep no data between calls")
