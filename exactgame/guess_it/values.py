"""The card game's true values and strategies: picks the cheapest proven route to each."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from flint import fmpq

from exactgame.errors import InputError, LimitError, UndecidedError
from exactgame.guess_it import definition
from exactgame.guess_it.definition import formula_for
from exactgame.guess_it.limits import MAX_CARDS, MAX_RANGE, QUANTITIES
from exactgame.guess_it.routes.demanded import demanded_fraction
from exactgame.guess_it.routes.exact_values import edge_value, exact_quantity, fitting_fractions
from exactgame.guess_it.routes.plan import ARRAY_BITS, plan_for_balls, plan_for_enclosures
from exactgame.guess_it.routes.residues import ratios
from exactgame.guess_it.routes.rows import in_range
from exactgame.guess_it.routes.scaled_integers import integer_bounds, row_enclosures, unit_count
from exactgame.guess_it.routes.successors import SuccessorFinder
from exactgame.guess_it.sample import contest_sample
from exactgame.limits import whole_number
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import DEFAULT_BITS, Answer, Effort, bits_to_round, first_decided
from exactgame.numbers.quantity import Quantity, scaled_quantity
from exactgame.numbers.rational import fits
from exactgame.progress import Progress, silent
from exactgame.states import Selection, State, format_state
from exactgame.values.game_values import GameValues, MoveNames, Stage, undecided_rounding
from exactgame.values.state_value import StateValue

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from exactgame.numbers.balls import Balls
    from exactgame.values.mistakes import Evidence

_BALL_BITS = 100  # all that a ball can hold


@dataclass(frozen=True)
class CardValue(StateValue):
    """The mover's chance to win; `bluff` and `call` are None where a hand is empty."""

    bluff: Quantity | None
    call: Quantity | None

    def other_quantities(self) -> Mapping[str, Quantity | None]:
        return {"bluff": self.bluff, "call": self.call}


class CardValues(GameValues):
    name = "Guess It"
    coordinates = ("x", "y")
    meanings = ("the mover's cards", "the opponent's cards")
    quantities = QUANTITIES
    first_column = 1  # f(x, 0) = 1

    def __init__(self, of: str, max_digits: int, progress: Progress = silent) -> None:
        if of not in QUANTITIES:
            raise InputError(f"--of must be one of {', '.join(QUANTITIES)}, not {of!r}")
        self.of, self.max_digits, self.progress = of, max_digits, progress
        self.least = 0 if of == "value" else 1  # with an empty hand, the mover just guesses
        self.has_complement = of == "value"  # the contest asks for both players' chances
        self._successors = SuccessorFinder(progress)
        self._fractions: dict[tuple[State, int], dict[State, fmpq]] = {}  # the last ones found

    def asking(self, of: str) -> Self:
        other = type(self)(of, self.max_digits, self.progress)
        other._successors, other._fractions = self._successors, self._fractions
        return other

    def is_base_case(self, state: State) -> bool:
        return 0 in state

    def labels(self, state: State) -> MoveNames:
        return definition.ROW_LABELS, definition.COLUMN_LABELS

    def usual_sample(self) -> Selection:
        return contest_sample(self.least)

    def known_mistakes(self, evidence: "Evidence") -> list[str]:
        from exactgame.guess_it.mistakes import spreading_mistakes  # loads NumPy

        return spreading_mistakes(evidence) if self.of == "value" else []

    def require_state(self, state: Collection[int]) -> State:
        if len(state) != 2:
            raise InputError("a state of the card game is two numbers: X Y, the sizes of the hands")
        x, y = (whole_number(name, n, most=MAX_CARDS) for name, n in zip("xy", state, strict=True))
        if self.of != "value" and 0 in (x, y):
            raise InputError(f"{format_state((x, y))} has no {self.of}: one hand is empty")
        return x, y

    def require_range(self, bounds: State) -> None:
        whole_number("--max", max(bounds), most=MAX_RANGE)

    def solve(self, state: State, digits: int, *, exact: bool = False) -> CardValue:
        x, y = state
        whole = Quantity.exactly(demanded_fraction(x, y, self.progress), digits) if exact else None
        if 0 in state:
            return CardValue(state, whole or self.quantity(state, digits), None, None)

        def rounded(A: Enclosure, B: Enclosure) -> list[Quantity]:
            return [Quantity.of(formula_for(of)(A, B, y), digits) for of in QUANTITIES]

        found = self.from_successors(state, rounded, digits)
        chance, bluff, call = (quantity.within(self.max_digits) for quantity in found)
        return CardValue(state, whole or chance, bluff, call)

    def from_successors(
        self,
        state: State,
        rounded: Callable[[Enclosure, Enclosure], Answer],
        digits: int,
        spare_bits: int = 0,
    ) -> Answer:
        """`rounded(A, B)` at an interior state, with A and B tight enough to settle `digits`."""
        x, y = state

        def attempt(effort: Effort) -> Answer | None:
            try:
                return rounded(*self._successors.find(x, y, effort))
            except UndecidedError:
                return None

        found = first_decided(attempt, Effort(bits_to_round(digits) + spare_bits, self.max_digits))
        if found is None:
            raise undecided_rounding(state, digits)
        return found

    def stage(self, state: State, effort: Effort | None = None) -> Stage:
        x, y = state
        if 0 in state:
            return Enclosure(edge_value(x, y))
        A, B = self._successors.find(x, y, effort or Effort(DEFAULT_BITS, self.max_digits))
        return [[Enclosure.of(entry) for entry in row] for row in definition.stage_matrix(A, B, y)]

    def enclose(
        self, states: Collection[State], effort: Effort
    ) -> Iterator[tuple[State, Enclosure]]:
        yield from ((state, self._alone(state, effort)) for state in states if 0 in state)
        interior = [state for state in states if 0 not in state]
        plan = plan_for_enclosures(interior, effort.bits)
        fractions = self._fitting_fractions(plan.bounds, effort.max_digits)
        swept = []
        for state in interior:
            if max(state) > plan.larger:
                yield state, self._alone(state, effort)
            elif (exact := exact_quantity(fractions, state, self.of)) is not None:
                yield state, Enclosure(exact)
            else:
                swept.append(state)
        if swept and plan.on_arrays:
            import numpy as np

            from exactgame.guess_it.routes.diagonals import balls_at

            balls = balls_at(np.array(swept), plan.bounds, self.of, self.progress)
            yield from ((state, balls.enclosure(row)) for row, state in enumerate(swept))
        else:
            yield from row_enclosures(swept, self.of, effort.bits, self.progress)

    def balls(self, states: "NDArray[np.int64]") -> "Balls":
        import numpy as np

        from exactgame.guess_it.routes.diagonals import balls_at
        from exactgame.numbers.balls import Balls

        plan = plan_for_balls(states)
        if plan.on_arrays:
            result = balls_at(states, plan.bounds, self.of, self.progress)
            rest = np.flatnonzero(np.maximum(*states.T) > plan.larger)
        else:
            result, rest = Balls(*np.empty((3, len(states)))), np.arange(len(states))
        wanted = [tuple(state) for state in states[rest].tolist()]
        swept = [state for state in wanted if max(state) <= plan.larger]
        found = dict(row_enclosures(swept, self.of, _BALL_BITS, self.progress))
        effort = Effort(ARRAY_BITS, max_digits=1)  # a ball has no use for a fraction
        result[rest] = Balls.of_enclosures(
            found[state] if state in found else self._alone(state, effort) for state in wanted
        )
        return result

    def _fitting_fractions(self, bounds: State, max_digits: int) -> dict[State, fmpq]:
        if (bounds, max_digits) not in self._fractions:
            self._fractions.clear()
            self._fractions[bounds, max_digits] = fitting_fractions(
                bounds, max_digits, self.progress
            )
        return self._fractions[bounds, max_digits]

    def _alone(self, state: State, effort: Effort) -> Enclosure:
        x, y = state
        if 0 in state:
            return Enclosure(edge_value(x, y))
        return Enclosure.of(formula_for(self.of)(*self._successors.find(x, y, effort), y))

    def rounded(self, selection: Selection, digits: int) -> Iterator[tuple[State, Quantity]]:
        if selection.listed is None and selection.bounds:
            return self._rounded_range(selection.bounds, digits)
        return super().rounded(selection, digits)

    def _rounded_range(self, bounds: State, digits: int) -> Iterator[tuple[State, Quantity]]:
        # Counting in powers of ten makes rounding a matter of cutting digits off.
        places = digits + 6 + 2 * len(str(max(bounds)))
        arithmetic = integer_bounds(unit_count(10, places))
        fractions = self._fitting_fractions(bounds, self.max_digits)
        for state, units in in_range(bounds, self.of, arithmetic, self.progress):
            exact = exact_quantity(fractions, state, self.of)
            if exact is not None and fits(exact, self.max_digits):
                yield state, Quantity.exactly(exact, digits)
            else:
                yield state, scaled_quantity(*units, places, digits) or self.quantity(state, digits)

    def residues(self, selection: Selection, prime: int) -> Iterator[tuple[State, int]]:
        for state, ratio in ratios(selection, self.of, prime, self.progress):
            n, d = ratio or self._short_fraction(state, prime)
            if d % prime == 0:
                where = f"the {self.of} at {format_state(state)}"
                raise InputError(f"{where} has no residue: {prime} divides its denominator")
            yield state, n * pow(d, -1, prime) % prime

    def _short_fraction(self, state: State, prime: int) -> tuple[int, int]:
        """The last resort for a residue."""
        ((_, found),) = self.enclose([state], Effort(DEFAULT_BITS, self.max_digits))
        if not found.is_exact:
            raise LimitError(
                f"the {self.of} at {format_state(state)} is out of reach modulo {prime}, which "
                "divides too many of the fractions on the way to it; use a larger prime"
            )
        return int(found.lower.p % prime), int(found.lower.q % prime)
