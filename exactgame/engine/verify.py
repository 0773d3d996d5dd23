"""`verify` for a user's game: solve every state, and confirm or refute the closed form."""

from fractions import Fraction

from flint import fmpq

from exactgame.engine.engine_values import EngineValues
from exactgame.engine.stage import StageSolution, guaranteed
from exactgame.errors import InputError
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import Effort, first_decided
from exactgame.numbers.rational import fits, to_fmpq, to_fraction
from exactgame.numbers.text import format_bound
from exactgame.progress import Progress
from exactgame.rules.game import Game
from exactgame.signals import watching_signals
from exactgame.states import Selection, State, state_order
from exactgame.values.verify_report import Check, FailedState, VerifyReport, mismatch

_BITS = 128
_AGREEMENT = Fraction(1, 10**30)  # enclosures further apart than this confirm nothing


@watching_signals()  # once, and not at each state
def verify_game(
    game: Game, solved: EngineValues, selection: Selection, tolerance: Fraction, progress: Progress
) -> VerifyReport:
    states, max_digits = sorted(selection, key=state_order), solved.max_digits
    values = solved.enclose(states, Effort(_BITS, max_digits))
    exact = sum(value.is_exact and fits(value.lower, max_digits) for _, value in values)
    equilibria = _check_equilibria(solved, states)
    checks = [equilibria] if equilibria.states else []
    max_error = None
    if game.closed_form is not None:
        # The closed form gets an engine of its own. One that only returns f(state) then asks
        # itself, and cannot pass by copying the solved value.
        claimed = EngineValues(Game(game.closed_form, name=game.name), max_digits, progress)
        found, max_error = _compare(solved, claimed, states, to_fmpq(min(tolerance, _AGREEMENT)))
        checks += found
    return VerifyReport(
        game.name,
        game.coordinates,
        selection.max,
        exact,
        len(states) - exact,
        tuple(checks),
        max_error,
        skipped=() if equilibria.states else (equilibria.name,),
        selection=selection,
    )


def _check_equilibria(solved: EngineValues, states: list[State]) -> Check:
    """Put the strategies and the value of each matrix game to the certificate checker."""
    effort, games, failure = Effort(_BITS, solved.max_digits), 0, None
    for state in states:
        if not isinstance(matrix := solved.played(state, effort, choices=False).stage, Enclosure):
            games += 1
            solution = solved.play(state, matrix, _BITS)
            value, cycle = solved.enclosure(state, effort), solved.cycle_play(state)
            if failure := _flaw(
                state, matrix, solution, value, (cycle.bounds if cycle else value).width
            ):
                break
    evidence = "every matrix game solved, and its strategies accepted by the certificate checker"
    if failure:
        evidence = "matrix games, from the smallest state up, until the first that does not hold"
    return Check("equilibria", games, evidence, failure)


def _flaw(
    state: State,
    matrix: list[list[Enclosure]],
    solution: StageSolution,
    value: Enclosure,
    proven_loss: fmpq,
) -> FailedState | None:
    try:
        assured = guaranteed(matrix, solution.row, solution.column)
    except InputError as error:
        return FailedState(state, str(error))
    # The strategies may fall short only by what the entries' own bounds, and rounding, leave open.
    widest = max(value.width, proven_loss, *(entry.width for row in matrix for entry in row))
    if assured.width > (widest and 2 * widest + fmpq(4, 2**_BITS)):
        numbers: dict[str, object] = {
            "row is sure of": assured.lower,
            "column concedes": assured.upper,
        }
        return mismatch(state, "the strategies are no equilibrium", numbers)
    if not assured.overlaps(value):
        numbers = {"the game": value, "its strategies": assured}
        return mismatch(state, "the value is not what the strategies assure", numbers)
    return None


def _compare(
    solved: EngineValues, claimed: EngineValues, states: list[State], agreement: fmpq
) -> tuple[list[Check], Fraction | None]:
    """The checks, and a bound on the closed form's error if it is known everywhere."""
    equal, widest = 0, fmpq(0)
    for done, state in enumerate(states):
        distance = _distance(solved, claimed, state, agreement)
        if isinstance(distance, FailedState):
            evidence = "compared from the smallest state up, until the first that does not hold"
            return [Check("closed form", done + 1, evidence, distance)], None
        equal += distance == 0
        widest = max(widest, distance)
    same = "the same fraction as the game's value"
    checks = [Check("closed form equal", equal, same)] if equal else []
    if equal < len(states):
        evidence = f"within {format_bound(widest)}, proven; bounds cannot show more than that"
        checks.append(Check("closed form agrees", len(states) - equal, evidence))
    return checks, to_fraction(widest)


def _distance(
    solved: EngineValues, claimed: EngineValues, state: State, agreement: fmpq
) -> fmpq | FailedState:
    """A bound of at most `agreement` on the closed form's error, or why there is none."""
    numbers: dict[str, object] = {}

    def attempt(effort: Effort) -> fmpq | FailedState | None:
        value, claim = solved.enclosure(state, effort), claimed.enclosure(state, effort)
        if not claim.is_exact:  # a claim too long to carry can still be compared exactly
            unrounded = claimed.played(state, effort, choices=False).stage
            claim = unrounded if isinstance(unrounded, Enclosure) else claim
        numbers.update({"the game": value, "closed form": claim})
        if not value.overlaps(claim):
            return mismatch(state, "the closed form is wrong", numbers)
        distance = max(value.upper - claim.lower, claim.upper - value.lower)
        return distance if distance <= agreement else None

    found = first_decided(attempt, Effort(_BITS, solved.max_digits))
    if found is None:
        return mismatch(state, "the bounds stay too wide to compare", numbers).as_undecided()
    return found
