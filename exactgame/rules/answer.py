"""A game's `answer(game, text)`, which reads a contest test and calculates with the game's values.

It is run like `stage`: `f` returns bounds or residues, and the caller runs it again with more
effort while something is undecided.
"""

import gc
import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar
from weakref import WeakSet

from exactgame.errors import ExactGameError, InputError, UndecidedError, recorded, recording_errors
from exactgame.numbers.choice import winner_of
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import DEFAULT_BITS, MOST_EFFORT, Effort, efforts
from exactgame.numbers.tracked_residue import NoResidueError, Residue, reduced
from exactgame.rules.game import Game
from exactgame.rules.guard import Guard
from exactgame.states import Selection, State, format_state
from exactgame.values.game_values import GameValues
from exactgame.values.input_values import Answerer, Lines, TooCoarseError

_Number = TypeVar("_Number")


class GameAnswerer(Answerer):
    def __init__(self, game: Game, open_values: Callable[[Game], GameValues]) -> None:
        try:
            inspect.signature(game.answer).bind("game", "text")  # type: ignore[arg-type]
        except (TypeError, ValueError):
            raise InputError(
                f"--inputs needs def answer(game, text) in {game.name}, to read a test and return "
                "its answer"
            ) from None
        assert game.answer is not None
        self.name, self._game, self._open_values = game.name, game, open_values
        self._guard = Guard(game.answer)

    def enclose(self, text: str, effort: Effort) -> Lines[Enclosure]:
        return self._run(text, partial(_enclosure, effort=effort), Enclosure.of)

    def residues(self, text: str, prime: int) -> Lines[int]:
        """Residues alone serve unless `answer` compares, or divides by a multiple of the prime."""

        def as_residue(number: object) -> int:
            return number.residue if isinstance(number, Residue) else reduced(number, prime)

        with suppress(NoResidueError):
            for effort in (None, *efforts(Effort(DEFAULT_BITS, 0))):
                with suppress(TooCoarseError):
                    return self._run(text, partial(_residue, prime, effort), as_residue)
        fractions = Effort(DEFAULT_BITS, MOST_EFFORT.max_digits)
        return self._run(text, partial(_enclosure, effort=fractions), as_residue)

    def _run(
        self,
        text: str,
        look_up: Callable[[GameValues, State], Any],
        convert: Callable[[object], _Number],
    ) -> Lines[_Number]:
        failures: list[BaseException] = []  # of the game, which more effort here would not cure
        opened: WeakSet[GameValues] = WeakSet()

        def ours(step: Callable[[], Any]) -> Any:
            """The errors that we catch on the way are no mishaps of `answer`; the others are."""
            try:
                with recording_errors([]):
                    return step()
            except Exception as error:
                failures.append(error)
                raise recorded(error) from error.__cause__

        def game(**parameters: object) -> Callable[..., Any]:
            values = ours(lambda: self._open_values(self._game.given(parameters)))
            opened.add(values)
            return lambda *state: ours(lambda: look_up(values, values.require_state(state)))

        try:
            result = self._guard.run(game, text)
            try:
                return [[convert(winner_of(n)) for n in line] for line in _as_lines(result)]
            except ExactGameError as error:
                place = self._guard.place_of_return(game, (text,))
                raise self._guard.located(error, None, place) from error
        except UndecidedError as error:
            if failures:
                raise
            raise TooCoarseError(str(error)) from None
        finally:
            if opened:  # kept by a reference cycle, and a game may fill gigabytes
                gc.collect()


def _enclosure(values: GameValues, state: State, effort: Effort) -> Enclosure:
    """An effort with no `max_digits` asks for digits alone, which are much quicker."""
    if effort.max_digits:
        found = dict(values.enclose([state], effort))
    else:
        found = values.decide([state], lambda _, value: value, effort.bits)
    if state not in found:
        raise UndecidedError(f"cannot decide the value at {format_state(state)}")
    return found[state]


def _residue(prime: int, effort: Effort | None, values: GameValues, state: State) -> Residue:
    residue = dict(values.residues(Selection(None, listed=(state,)), prime))[state]
    return Residue(residue, effort and _enclosure(values, state, effort), prime)


def _as_lines(result: Any) -> Lines[Any]:
    numbers = result.tolist() if hasattr(result, "tolist") else result
    if not isinstance(numbers, list | tuple):
        numbers = [] if numbers is None else [numbers]
    has_lines = any(isinstance(part, list | tuple) for part in numbers)
    lines = [n if isinstance(n, list | tuple) else [n] for n in numbers] if has_lines else [numbers]
    if not all(lines):
        raise InputError("answer must return a number, a tuple of numbers, or a list of such lines")
    return [list(line) for line in lines]
