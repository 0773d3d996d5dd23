"""`value`: one state's value and how to play there."""

from dataclasses import dataclass, field
from fractions import Fraction

from exactgame.commands.open_game import GameLike, open_game
from exactgame.errors import LimitError, UndecidedError
from exactgame.guess_it.routes.long_fraction import long_fraction
from exactgame.guess_it.routes.size import predicted_size
from exactgame.guess_it.values import CardValues, formula_for
from exactgame.limits import (
    DEFAULT_DIGITS,
    DEFAULT_MAX_DIGITS,
    MAX_FRACTION_DIGITS,
    SUBJECTS,
    require_digits,
)
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.rational import to_fraction
from exactgame.progress import Progress, silent
from exactgame.recursive.stage import solve_stage
from exactgame.recursive.values import (
    GameValues,
    State,
    bits_to_round,
    efforts,
    format_state,
    undecided_rounding,
)

_MAX_WORK_DIGITS = 2_000_000_000  # over all the fractions on the way: some minutes
_MAX_GAME_DIGITS = 200_000  # a user's game has no size prediction, and no way round the gcds


@dataclass(frozen=True)
class CardValue:
    """The mover's chance to win; `bluff` and `call` are None where a hand is empty."""

    state: State
    value: Quantity
    bluff: Quantity | None
    call: Quantity | None


@dataclass(frozen=True)
class GameValue:
    """A state of a user's game; the strategies are None where it is terminal.

    What `row` guarantees and what `column` concedes are proven to be at most `gap` apart, with
    the value between them. Only where `gap` is 0 are they an equilibrium: near a tie, strategies
    that are almost optimal may be far from it.
    """

    state: State
    value: Quantity
    row: tuple[Quantity, ...] | None
    column: tuple[Quantity, ...] | None
    gap: Fraction = field(repr=False)  # repr() refuses a long fraction


def value(
    *state: int,
    digits: int = DEFAULT_DIGITS,
    exact: bool = False,
    max_digits: int = DEFAULT_MAX_DIGITS,
    game: GameLike | None = None,
    progress: Progress = silent,
) -> CardValue | GameValue:
    """The value at a state, to `digits` correctly rounded decimals.

    With `exact`, its fraction is computed however long it is, or `LimitError` is raised.
    """
    digits = require_digits(digits)
    truth = open_game(game, max_digits=max_digits, progress=progress)
    state = truth.require_state(state)
    if isinstance(truth, CardValues):
        return _card_value(truth, state, digits, exact)
    if exact:
        truth.max_digits = max(truth.max_digits, _MAX_GAME_DIGITS)
    answer = _game_value(truth, state, digits)
    if exact and answer.value.fraction is None:
        raise LimitError(
            f"the fraction at {format_state(state)} needs more than {truth.max_digits:,} digits; "
            "raise --max-digits, or drop --exact for proven decimals"
        )
    return answer


def _card_value(truth: CardValues, state: State, digits: int, exact: bool) -> CardValue:
    x, y = state
    whole = Quantity.exactly(_demanded_fraction(x, y, truth.progress), digits) if exact else None
    if 0 in state:
        return CardValue(state, whole or truth.quantity(state, digits), None, None)
    for effort in efforts(bits_to_round(digits), truth.max_digits):
        A, B = truth.successors(x, y, effort)
        try:
            chance, bluff, call = (
                Quantity.of(formula_for(of)(A, B, y), digits).within(truth.max_digits)
                for of in SUBJECTS
            )
        except UndecidedError:
            continue
        return CardValue(state, whole or chance, bluff, call)
    raise undecided_rounding(state, digits)


def _demanded_fraction(x: int, y: int, progress: Progress) -> Fraction:
    size = predicted_size(x, y)
    within_reach = size.digits <= MAX_FRACTION_DIGITS and size.work <= _MAX_WORK_DIGITS
    fraction = long_fraction(x, y, MAX_FRACTION_DIGITS, progress) if within_reach else None
    if fraction is None:
        amount = "more than" if size.is_lower_bound else "about"
        predicted = f"{size.digits:.1e}".replace("e+0", "e").replace("e+", "e")
        raise LimitError(
            f"the fraction f({x}, {y}) is predicted to have {amount} {predicted} digits; the "
            f"limits are {MAX_FRACTION_DIGITS:,}, and {_MAX_WORK_DIGITS:,} on the way to it.\n"
            "Drop --exact for as many proven decimals as you ask for with --digits."
        )
    return fraction


def _game_value(truth: GameValues, state: State, digits: int) -> GameValue:
    quantity = truth.quantity(state, digits)
    stage = truth.stage(state)
    if isinstance(stage, Enclosure):
        return GameValue(state, quantity, None, None, Fraction(0))
    # The engine has by now reached the precision that settles the digits; lose little of it.
    solution = solve_stage(stage, bits_to_round(digits) + 16)
    row, column = (
        tuple(Quantity.exactly(share, digits) for share in strategy)
        for strategy in (solution.row, solution.column)
    )
    return GameValue(state, quantity, row, column, to_fraction(solution.value.width))
