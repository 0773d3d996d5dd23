"""The card game's true values and strategies: picks the cheapest proven route to each."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Self

from exactgame.errors import InputError, UndecidedError
from exactgame.guess_it import definition
from exactgame.guess_it.limits import MAX_CARDS, MAX_RANGE, QUANTITIES
from exactgame.guess_it.routes.demanded import demanded_fraction
from exactgame.guess_it.routes.exact_values import edge_value, fitting_fractions
from exactgame.guess_it.routes.fixed_point import as_enclosure, bounds_by_row, unit_count
from exactgame.guess_it.routes.long_fraction import long_fraction
from exactgame.guess_it.routes.one_state import successor_enclosures
from exactgame.guess_it.routes.size import predicted_size
from exactgame.guess_it.sample import contest_sample
from exactgame.limits import whole_number
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import DEFAULT_BITS, Answer, Effort, bits_to_round, first_decided
from exactgame.numbers.quantity import Quantity, scaled_quantity
from exactgame.numbers.rational import Scalar, fits
from exactgame.progress import Progress, silent
from exactgame.recursive.values import GameValues, Labels, Stage, StateValue, undecided_rounding
from exactgame.states import Selection, State, format_state

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from exactgame.numbers.balls import Balls
    from exactgame.recursive.mistakes import Evidence

_BALL_BITS = 76  # what the array sweep resolves
_BALLS_WIN_FROM = 200  # below this range, importing NumPy costs more than it saves
_WORTH_PREDICTING = 100_000  # digits: shorter fractions are sooner tried than predicted
_LONE_STATE_COST = 300  # per card, in states of a sweep


@dataclass(frozen=True)
class CardValue(StateValue):
    """The mover's chance to win; `bluff` and `call` are None where a hand is empty."""

    bluff: Quantity | None
    call: Quantity | None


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

    def asking(self, of: str) -> Self:
        return type(self)(of, self.max_digits, self.progress)

    def is_base_case(self, state: State) -> bool:
        return 0 in state

    def labels(self, state: State) -> Labels:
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
                return rounded(*self.successors(x, y, effort))
            except UndecidedError:
                return None

        found = first_decided(attempt, Effort(bits_to_round(digits) + spare_bits, self.max_digits))
        if found is None:
            raise undecided_rounding(state, digits)
        return found

    def stage(self, state: State) -> Stage:
        x, y = state
        if 0 in state:
            return Enclosure(edge_value(x, y))
        A, B = self.successors(x, y, Effort(DEFAULT_BITS, self.max_digits))
        return [[Enclosure.of(entry) for entry in row] for row in definition.stage_matrix(A, B, y)]

    def successors(self, x: int, y: int, effort: Effort) -> tuple[Enclosure, Enclosure]:
        """A and B at an interior state: each exact if it fits, else enclosed."""

        def fraction(x: int, y: int) -> Fraction | None:
            limit = effort.max_digits
            if limit >= _WORTH_PREDICTING and predicted_size(x, y).digits > 2 * limit:
                return None
            return long_fraction(x, y, limit, self.progress)

        A, B = definition.successors(fraction, x, y)
        if A is not None and B is not None:
            return Enclosure.of(A), Enclosure.of(B)
        around_a, around_b = successor_enclosures(x, y, effort.bits, self.progress)
        return (around_a if A is None else Enclosure.of(A)), (
            around_b if B is None else Enclosure.of(B)
        )

    def enclose(
        self, states: Collection[State], effort: Effort
    ) -> Iterator[tuple[State, Enclosure]]:
        yield from ((state, Enclosure(edge_value(*state))) for state in states if 0 in state)
        interior = [state for state in states if 0 not in state]
        size = _cheapest_sweep(Counter(map(max, interior)))
        exact = self._fractions(size, effort.max_digits)
        swept = []
        for state in interior:
            if state in exact:
                yield state, exact[state]
            elif max(state) <= size:
                swept.append(state)
            else:
                x, y = state
                yield state, formula_for(self.of)(*self.successors(x, y, effort), y)
        if swept:
            yield from self._swept(swept, size, effort.bits)

    def _fractions(self, max: int, max_digits: int) -> dict[State, Enclosure]:
        """Where in the range `self.of` is known exactly."""
        values = fitting_fractions(max, max_digits, self.progress)
        if self.of == "value":
            return {state: Enclosure(value) for state, value in values.items()}
        found: dict[State, Enclosure] = {}
        for (y, fewer), B in values.items():
            A = values.get((y - 1, fewer + 1))
            if y >= 1 and fewer < max and (A is not None or self.of == "bluff"):  # it needs no A
                found[fewer + 1, y] = Enclosure(formula_for(self.of)(A, B, y))
        return found

    def _swept(
        self, states: list[State], size: int, bits: int
    ) -> Iterator[tuple[State, Enclosure]]:
        if bits <= _BALL_BITS and size >= _BALLS_WIN_FROM:
            import numpy as np

            balls = self._swept_balls(np.array(states), size)
            yield from ((state, balls.enclosure(i)) for i, state in enumerate(states))
            return
        wanted, one = set(states), unit_count(2, bits + 2 * size.bit_length() + 2)
        for state, bounds in bounds_by_row(size, one, self.of, self.progress):
            if state in wanted:
                yield state, as_enclosure(bounds, one)

    def balls(self, states: "NDArray[np.int64]") -> "Balls":
        import numpy as np

        from exactgame.numbers.balls import Balls

        largest = states.max(axis=1, initial=0)
        size = _cheapest_sweep(dict(enumerate(np.bincount(largest).tolist())))
        result = self._swept_balls(states, size)
        lone = np.flatnonzero(largest > size)
        wanted = [tuple(state) for state in states[lone].tolist()]
        found = dict(self.enclose(wanted, Effort(_BALL_BITS, self.max_digits)))
        result[lone] = Balls.of_enclosures(found[state] for state in wanted)
        return result

    def _swept_balls(self, states: "NDArray[np.int64]", size: int) -> "Balls":
        """States past `size` get an infinite radius."""
        import numpy as np

        from exactgame.guess_it.routes.diagonals import true_diagonals
        from exactgame.numbers.balls import Balls

        result = Balls(np.zeros(len(states)), np.zeros(len(states)), np.full(len(states), np.inf))
        totals = np.where(states.max(axis=1, initial=0) <= size, states.sum(axis=1), -1)
        order = np.argsort(totals)
        starts = np.searchsorted(totals[order], np.arange(2 * size + 2))
        for diagonal in true_diagonals(size):
            rows = order[starts[diagonal.total] : starts[diagonal.total + 1]]
            places = states[rows, 0] - diagonal.first_x
            if self.of == "value":
                result[rows] = diagonal.values[places]
            elif len(rows):
                places -= diagonal.interior.start
                A, B, y = diagonal.A[places], diagonal.B[places], diagonal.y[places]
                result[rows] = formula_for(self.of)(A, B, y)
            self.progress("enclosing the true values", diagonal.total, 2 * size)
        return result

    def rounded(self, selection: Selection, digits: int) -> Iterator[tuple[State, Quantity]]:
        if selection.listed is None and isinstance(selection.max, int):
            return self._rounded_square(selection.max, digits)
        return super().rounded(Selection(None, listed=tuple(selection)), digits)

    def _rounded_square(self, max: int, digits: int) -> Iterator[tuple[State, Quantity]]:
        # Counting in powers of ten makes rounding a matter of cutting digits off.
        places = digits + 6 + 2 * len(str(max))
        exact = self._fractions(max, self.max_digits)
        for state, bounds in bounds_by_row(max, unit_count(10, places), self.of, self.progress):
            if state in exact and fits(exact[state].lower, self.max_digits):
                yield state, Quantity.of(exact[state], digits)
            else:
                quantity = scaled_quantity(*bounds, places, digits)
                yield state, quantity or self.quantity(state, digits)


def formula_for(of: str) -> Scalar:
    """The closed form of the value, the bluff or the call, as a function of A, B and y."""
    return {
        "value": definition.closed_value,
        "bluff": definition.closed_bluff,
        "call": definition.closed_call,
    }[of]


def _cheapest_sweep(states_by_largest_hand: dict[int, int]) -> int:
    """The range to sweep, when each state beyond it has to be enclosed on its own."""
    costs, lone_cost = {}, 0
    for size in sorted({0, *states_by_largest_hand}, reverse=True):
        costs[size] = size * size + lone_cost
        lone_cost += _LONE_STATE_COST * size * states_by_largest_hand.get(size, 0)
    return min(costs, key=costs.__getitem__)
