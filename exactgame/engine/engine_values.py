"""A user's game as a `GameValues`.

There are two routes. The quick one carries only short fractions, and serves whoever needs digits.
The full one carries every fraction up to `max_digits`, and settles the ties that bounds cannot.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import compress
from math import prod
from typing import TYPE_CHECKING, NoReturn

from exactgame.engine import depth_first
from exactgame.engine.arithmetic import RealArithmetic
from exactgame.engine.depth_first import Engine
from exactgame.engine.fast_route import FastRoute
from exactgame.engine.game_residues import GameResidues
from exactgame.engine.play import CyclePlay, Played, gap_of, may_mix_by_fractions, strategies
from exactgame.engine.quick_route import QuickRoute
from exactgame.engine.rising_engine import RisingEngine
from exactgame.engine.stage import StageSolution
from exactgame.errors import ExactGameError, InputError, LimitError, UndecidedError
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import DEFAULT_BITS, Answer, Effort, bits_to_round
from exactgame.numbers.quantity import READABLE_DIGITS, Quantity
from exactgame.numbers.rational import to_fraction
from exactgame.progress import Progress, silent
from exactgame.rules.coordinates import as_state
from exactgame.rules.game import Game
from exactgame.rules.guard import Guard
from exactgame.signals import in_batches, watched
from exactgame.states import Coordinate, Selection, State, format_max, format_state
from exactgame.values.game_values import GameValues, MoveNames, Stage
from exactgame.values.state_value import PLAYERS, GameValue

if TYPE_CHECKING:
    from exactgame.formats.claims import States
    from exactgame.numbers.balls import Balls
    from exactgame.values.mistakes import Updates

_BITS_TO_RULE_OUT = 88  # short fractions; those of 12 digits are about 2^-78 apart
_MOST_DEMANDED_DIGITS = 200_000  # for --exact, with no size prediction to go by


class EngineValues(GameValues):
    has_any_states = True

    def __init__(self, game: Game, max_digits: int, progress: Progress = silent) -> None:
        self.name, self.coordinates, self.max_digits = game.name, game.coordinates, max_digits
        self._game, self._guard, self._progress = game, Guard(game.stage), progress
        self._full, self._quick = self._new_route(), self._new_quick_route()
        self._residues: dict[int, GameResidues] = {}

    def _new_route(self) -> RisingEngine:
        reals = partial(RealArithmetic, progress=self._progress, endless=self._game.endless_value)
        return RisingEngine(self._game, reals, self._progress)

    def _new_quick_route(self) -> QuickRoute:
        return QuickRoute(self._new_route(), FastRoute(self._game, self._progress), self.max_digits)

    @property
    def _longest_shown(self) -> int:
        return int(min(self.shown_digits, self.max_digits))

    def require_state(self, state: Collection[Coordinate]) -> State:
        if len(state) != len(self.coordinates):
            count, names = len(self.coordinates), " ".join(self.coordinates)
            has = f"{count} coordinate(s), {names}" if count else "no coordinates"
            why = "" if count else "; the first parameter of stage stands for f"
            raise InputError(f"a state of {self.name} has {has}, but got {len(state)}{why}")
        return as_state(tuple(state), len(state))

    def reachable(self, start: State) -> Collection[State]:
        """What `stage` asks for may depend on values, so an engine with no other states solves."""
        self._quick = self._new_quick_route()
        return self._quick.reachable(start)

    def require_range(self, bounds: State) -> None:
        if prod(bound + 1 for bound in bounds) > depth_first.MAX_VISITED_STATES:
            raise LimitError(
                f"--max {format_max(Selection(bounds).max or 0)} in {len(bounds)} coordinates is "
                f"past the limit of {depth_first.MAX_VISITED_STATES:,} states; give a smaller --max"
            )

    def solve(self, state: State, digits: int, *, exact: bool = False) -> GameValue:
        if exact:
            return self._solve_exactly(state, digits)
        quantity = self.quantity(state, digits)
        found = self._with_play(state, quantity, digits)
        if found.gap and self._may_show_exact_play(state, digits):
            self.enclosure(state, Effort(bits_to_round(digits), self.max_digits))
            return self._with_play(state, quantity, digits)
        return found

    def _may_show_exact_play(self, state: State, digits: int) -> bool:
        """Whether to run the full route for strategies that the quick one gives with a gap."""
        if not self._longest_shown or self._full.engine.knows(state):
            return False
        if not (self._quick.fast.is_large or self.cycle_play(state)):
            return True  # it costs next to nothing
        matrix, choice = self.played(state)
        assert not isinstance(matrix, Enclosure)
        solution = self.play(state, matrix, _BITS_TO_RULE_OUT + bits_to_round(digits))
        return choice is None and may_mix_by_fractions(matrix, solution, self._longest_shown)

    def _with_play(self, state: State, quantity: Quantity, digits: int) -> GameValue:
        played = self.played(state)
        if isinstance(matrix := played.stage, Enclosure):
            return GameValue(state, quantity, None, None, Fraction(0))
        # The entries are already precise enough for the digits; spare bits keep them so.
        solution = self.play(state, matrix, bits_to_round(digits) + 16)
        row, column = played.chances(solution, digits)
        gap, cycle = to_fraction(gap_of(matrix, solution)), self.cycle_play(state)
        lacking = compress(PLAYERS, cycle.lack_optimum if cycle else ())
        adds_up = gap > 0 and not (cycle and cycle.is_whole_game)
        names = played.names(self._game, state)
        return GameValue(state, quantity, row, column, gap, *names, adds_up, tuple(lacking))

    def _solve_exactly(self, state: State, digits: int) -> GameValue:
        max_digits = max(self.max_digits, _MOST_DEMANDED_DIGITS)
        patient = EngineValues(self._game, max_digits, self._progress)
        if (found := patient.solve(state, digits)).value.fraction is not None:
            return found
        if patient._full.engine.may_be_irrational():
            raise LimitError(
                f"the value at {format_state(state)} may be irrational, as the players mix their "
                "moves in a cycle; if it is rational, its fraction is too long to recognise. "
                "Drop --exact for proven decimals"
            )
        raise LimitError(
            f"the fraction at {format_state(state)} needs more than {max_digits:,} digits; "
            "raise --max-digits, or drop --exact for proven decimals"
        )

    def play(self, state: State, matrix: list[list[Enclosure]], bits: int) -> StageSolution:
        """Both strategies for a state's matrix, as `played` has just given it."""
        return strategies(matrix, self.cycle_play(state), bits)

    def cycle_play(self, state: State) -> CyclePlay | None:
        route = self._route_that_knows(state)
        return route.engine.plays.get(state) if route else None

    def _route_that_knows(self, state: State) -> RisingEngine | None:
        return next((r for r in (self._full, self._quick.rising) if r.engine.knows(state)), None)

    def enclose(
        self, states: Collection[State], effort: Effort
    ) -> Iterator[tuple[State, Enclosure]]:
        return watched((state, self.enclosure(state, effort)) for state in states)

    def rounded(self, selection: Selection, digits: int) -> Iterator[tuple[State, Quantity]]:
        batches = in_batches(selection)
        return watched(row for batch in batches for row in self._round(batch, digits).items())

    def _round(self, states: Collection[State], digits: int) -> dict[State, Quantity]:
        """Bounds come first, and the full route only where a fraction may yet be shown."""
        found: dict[State, Quantity] = {}
        if self._longest_shown <= READABLE_DIGITS or self._is_large_and_whole(states, digits):
            first = self._first_digits(states, digits)
            found = {state: quantity for state, (quantity, is_all) in first.items() if is_all}
        found |= super()._round([state for state in states if state not in found], digits)
        return {state: found[state] for state in states}

    def _is_large_and_whole(self, states: Collection[State], digits: int) -> bool:
        engine = self._full.at_least(Effort(bits_to_round(digits), self.max_digits))
        return self._quick.fast.proves_large(states, engine) and self._quick.fast.gives_exact_values

    def _first_digits(
        self, states: Collection[State], digits: int
    ) -> dict[State, tuple[Quantity, bool]]:
        """By the quick route; and whether that is all there is to show."""
        longest = self._longest_shown

        def rounded(state: State, value: Enclosure) -> tuple[Quantity, bool]:
            quantity = Quantity.of(value, digits).within(self.max_digits)
            if value.is_exact or longest > READABLE_DIGITS:
                return quantity, value.is_exact
            return quantity, self._quick.fast.rules_out(state, value.short_fractions(longest))

        return self._quick.answers(states, rounded, max(bits_to_round(digits), _BITS_TO_RULE_OUT))

    def preview(self, state: State, digits: int) -> Quantity | None:
        quantity, is_all = self._first_digits([state], digits).get(state, (None, True))
        return None if is_all else quantity

    def enclosure(self, state: State, effort: Effort) -> Enclosure:
        value: Enclosure = self._full.ask(Engine.value, state, effort)
        return value

    def decide(
        self,
        states: Collection[State],
        question: Callable[[State, Enclosure], Answer],
        bits: int = DEFAULT_BITS,
    ) -> dict[State, Answer]:
        answers = self._quick.answers(states, question, bits)
        rest = [state for state in states if state not in answers]
        return answers | super().decide(rest, question, bits)

    def residues(self, selection: Selection, prime: int) -> Iterator[tuple[State, int]]:
        found = self._residues.get(prime) or GameResidues(
            self._game,
            prime,
            (self._quick.digits, self.max_digits),
            partial(self._full.ask, Engine.value, least=Effort(DEFAULT_BITS, self.max_digits)),
            self._progress,
        )
        self._residues = {prime: found}  # a caller may ask for one state at a time
        return watched(row for batch in in_batches(selection) for row in found.among(batch))

    def stage(self, state: State, effort: Effort | None = None) -> Stage:
        return self.played(state, effort).stage

    def played(self, state: State, effort: Effort | None = None, *, choices: bool = True) -> Played:
        """With no least `effort`, a route that has solved the state serves as it is."""
        route = self._route_that_knows(state) if effort is None else None
        if not (effort or route) and (informed := self._quick.fast.engine_that_knows(state)):
            with suppress(UndecidedError):
                return informed.played(state, choices=choices)
        least = Effort(0, 0) if route else effort or Effort(DEFAULT_BITS, self.max_digits)
        return (route or self._full).ask(partial(Engine.played, choices=choices), state, least)

    def labels(self, state: State) -> MoveNames:
        return self.played(state).matrix_names(self._game, state)

    def is_base_case(self, state: State) -> bool:
        asked = []

        def refuse(*other: Coordinate) -> NoReturn:
            asked.append(other)  # the user's code may catch the error
            raise LookupError

        with suppress(ExactGameError):
            self._guard.run(refuse, *state)
        return not asked

    def updates(self, roots: Collection[State]) -> "Updates | None":
        from exactgame.engine.float_updates import float_updates  # loads NumPy

        return float_updates(self._game, roots)

    def balls(self, states: "States") -> "Balls":
        full = Effort(DEFAULT_BITS, self.max_digits)
        return self._quick.balls(states, partial(self.enclosure, effort=full))
