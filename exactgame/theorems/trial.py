"""Running the user's own functions. Only what they do can refute a claim."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import combinations, count, pairwise
from typing import Any, NamedTuple

from flint import fmpq

from exactgame.engine.engine_values import EngineValues
from exactgame.engine.stage import solve_stage
from exactgame.errors import ExactGameError, InputError
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import Effort
from exactgame.rules.game import Game
from exactgame.rules.guard import Guard
from exactgame.rules.stage_shape import as_stage
from exactgame.states import State, format_state, state_order
from exactgame.theorems.budget import Budget
from exactgame.theorems.records import Counterexample
from exactgame.values.verify_report import mismatch, shown_number

_EFFORT = Effort(256, 1000)
_MOST_STEPS_BACK = 20
_SECONDS_TO_SIMPLIFY, _SECONDS_TO_SOLVE = 0.5, 1.0
_WRONG = "the closed form differs from the game's value"
_UNSOLVED = (
    "the game's own value could not be computed there. But with the closed form's values for its "
    "successors, the stage is not worth the closed form. So that is wrong there or at a successor"
)


def small_states(arity: int) -> Iterator[State]:
    """All of them, by the sum of their coordinates."""
    for total in count() if arity else [0]:
        for bars in combinations(range(total + arity - 1), arity - 1) if arity else [()]:
            yield tuple(b - a - 1 for a, b in pairwise((-1, *bars, total + arity - 1)))[:arity]


class _Equation(NamedTuple):
    """Both sides at one state, with the closed form for `f`. None is for a side that raises."""

    state: State
    asked: list[State]
    stage: Enclosure | None
    claimed: Enclosure | None
    error: InputError | None = None

    @property
    def gap(self) -> fmpq | None:
        if self.stage is None or self.claimed is None:
            return None
        return abs(self.stage - self.claimed).lower

    @property
    def is_unmet(self) -> bool:
        return self.gap != 0

    def explains(self, earlier: "_Equation") -> bool:
        """Of two states that ask for each other, the wrong one has the wider gap."""
        if earlier.state not in self.asked or self.gap is None or earlier.gap is None:
            return self.is_unmet and earlier.claimed is not None
        return bool(self.gap > earlier.gap)


class Trial:
    """One game, with a number for each symbol. Its engines stop when `budget` runs out."""

    def __init__(self, game: Game, parameters: dict[str, Any], budget: Budget) -> None:
        self.budget, self._parameters = budget, parameters
        self._game = game.given(parameters)
        self._guards: dict[Any, Guard] = {}
        self._engines: dict[Any, EngineValues] = {}

    def _solved(self, function: Any, state: State) -> Enclosure:
        if function not in self._engines:
            game = self._game if function is self._game.stage else Game(function)
            self._engines[function] = EngineValues(game, _EFFORT.max_digits, self._check_time)
        return self._engines[function].enclosure(state, _EFFORT)

    def _check_time(self, *_: object) -> None:
        self.budget.check()

    def _run(self, function: Any, f: Any, state: State) -> Any:
        if function not in self._guards:
            self._guards[function] = Guard(function)
        return self._guards[function].run(f, *state, state=state)

    def _value(self, function: Any, f: Any, state: State) -> Enclosure:
        stage = as_stage(self._run(function, f, state), Enclosure.of)
        return stage if isinstance(stage, Enclosure) else solve_stage(stage, _EFFORT.bits).value

    def true_value(self, state: State) -> Enclosure:
        return self._solved(self._game.stage, state)

    def claimed(self, *state: int) -> Enclosure:
        closed_form = self._game.closed_form
        return self._value(closed_form, lambda *other: self._solved(closed_form, other), state)

    def lemma_holds(self, state: State) -> bool:
        """Or cannot be told not to."""
        with suppress(ExactGameError):
            return self._game.lemma is None or bool(
                self._run(self._game.lemma, self.claimed, state)
            )
        return True

    def first_mismatch(self, states: Iterable[State]) -> Counterexample | None:
        """Compare with the engine's values, for as long as it gives them."""
        with unless_refused():
            for state in states:
                self.budget.check()
                if found := self._against(state, self.true_value(state)):
                    return found
        return None

    def _against(self, state: State, value: Enclosure | None) -> Counterexample | None:
        """With no `value`, only a closed form that raises is a counterexample."""
        try:
            claimed = self.claimed(*state)
        except InputError as error:
            if not _is_users(error):
                raise
            cause = str(error).replace(f", at state {format_state(state)}", "")
            shown = () if value is None else (("the game", shown_number(value)),)
            return Counterexample(state, self._parameters, f"the closed form fails: {cause}", shown)
        if value is None or value.overlaps(claimed):
            return None
        return self._differing(state, _WRONG, {"the game": value, "closed form": claimed})

    def _differing(
        self, state: State, reason: str, numbers: dict[str, Enclosure]
    ) -> Counterexample:
        return Counterexample(state, self._parameters, reason, mismatch(state, "", numbers).numbers)

    def unmet_equation(self, state: State) -> Counterexample | None:
        """If the closed form were right everywhere, it would meet the equation of every state."""
        if not (equation := self._equation(state)).is_unmet:
            return None
        self.budget = self.budget.anew(_SECONDS_TO_SIMPLIFY)
        equation = self._origin(self._shrunk(equation))
        self.budget = self.budget.anew(_SECONDS_TO_SOLVE)
        involved = sorted({equation.state, *equation.asked}, key=state_order)
        if found := self.first_mismatch(involved):
            return found
        if equation.stage is None or equation.claimed is None:
            self.budget = self.budget.anew(_SECONDS_TO_SOLVE)
            reason = f"the stage fails if it is given the closed form's values: {equation.error}"
            failures = filter(None, (self._against(other, None) for other in involved))
            return next(failures, Counterexample(equation.state, self._parameters, reason, ()))
        numbers = {"the stage": equation.stage, "closed form": equation.claimed}
        return self._differing(equation.state, _UNSOLVED, numbers)

    def _equation(self, state: State) -> _Equation:
        """A stage that raises before it asks for anything is a fault in the game, not the claim."""
        asked: list[State] = []

        def f(*other: int) -> Enclosure:
            asked.append(other)
            return self.claimed(*other)

        claimed = None
        try:
            claimed = self.claimed(*state)
            return _Equation(state, asked, self._value(self._game.stage, f, state), claimed)
        except InputError as error:
            if not _is_users(error) or (claimed is not None and not asked):
                raise
            return _Equation(state, asked, None, claimed, error)

    def _shrunk(self, equation: _Equation) -> _Equation:
        """A state with smaller coordinates at which the equation fails too."""
        with suppress(ExactGameError):
            for k in range(len(equation.state)):
                low, (*state,) = -1, equation.state
                while equation.state[k] - low > 1:
                    self.budget.check()
                    state[k] = min(2 * low + 2, (low + equation.state[k]) // 2)
                    if (smaller := self._equation(tuple(state))).is_unmet:
                        equation = smaller
                    else:
                        low = state[k]
        return equation

    def _origin(self, equation: _Equation) -> _Equation:
        """One wrong value spoils the equations of the states before it, so go on to the last."""
        with suppress(ExactGameError):
            for _ in range(_MOST_STEPS_BACK):
                later = (e for e in map(self._equation, equation.asked) if e.explains(equation))
                equation = next(later, equation)
        return equation


@contextmanager
def unless_refused() -> Iterator[None]:
    """Where our engine gives up, nothing is confirmed. An exception of the user's still counts."""
    try:
        yield
    except ExactGameError as error:
        if _is_users(error):
            raise


def _is_users(error: BaseException) -> bool:
    """Whether it began as an exception in the user's own code, and not as a refusal of ours."""
    while error.__cause__:
        error = error.__cause__
    return not isinstance(error, ExactGameError | RecursionError | MemoryError)
