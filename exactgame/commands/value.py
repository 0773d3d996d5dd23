"""`value`: one state's value and how to play there."""

from typing import TYPE_CHECKING, Any, overload

from exactgame.commands.open_game import GameLike, Parameters, open_game
from exactgame.errors import InputError
from exactgame.guess_it.values import CardValue
from exactgame.limits import DEFAULT_DIGITS, DEFAULT_MAX_DIGITS, require_digits
from exactgame.numbers.quantity import READABLE_DIGITS
from exactgame.numbers.residue import require_prime
from exactgame.progress import Note, Progress, silent
from exactgame.rules.symbols import SymbolsLike
from exactgame.states import Coordinate, Selection, State, format_state
from exactgame.values.state_value import GameValue, StateResidue

if TYPE_CHECKING:
    from exactgame.values.value_formula import ValueFormula


@overload
def value(
    *state: Coordinate,
    digits: int = ...,
    exact: bool = ...,
    decimals: bool = ...,
    max_digits: int = ...,
    game: GameLike | None = ...,
    set: Parameters | None = ...,
    mod: None = ...,
    symbol: None = ...,
    progress: Progress = ...,
) -> CardValue | GameValue: ...
@overload
def value(
    *state: Coordinate,
    digits: int = ...,
    exact: bool = ...,
    decimals: bool = ...,
    max_digits: int = ...,
    game: GameLike | None = ...,
    set: Parameters | None = ...,
    mod: int,
    symbol: None = ...,
    progress: Progress = ...,
) -> StateResidue: ...
@overload
def value(
    *state: Coordinate,
    digits: int = ...,
    exact: bool = ...,
    max_digits: int = ...,
    game: GameLike | None = ...,
    set: Parameters | None = ...,
    mod: None = ...,
    symbol: SymbolsLike,
    progress: Progress = ...,
) -> "ValueFormula": ...
def value(
    *state: Coordinate,
    digits: int = DEFAULT_DIGITS,
    exact: bool = False,
    decimals: bool = False,
    max_digits: int = DEFAULT_MAX_DIGITS,
    game: GameLike | None = None,
    set: Parameters | None = None,
    mod: int | None = None,
    symbol: SymbolsLike | None = None,
    progress: Progress = silent,
) -> "CardValue | GameValue | StateResidue | ValueFormula":
    """The value at a state, to `digits` correctly rounded decimals, or modulo the prime `mod`.

    With `exact`, its fraction is computed however long it is, or `LimitError` is raised. With
    `decimals`, none is sought. With `symbol`, such as "p" or "p=0..1/2", it is a formula in that
    parameter of `game`.
    """
    options = digits, exact, decimals, max_digits, game, set, mod, symbol, progress
    found: CardValue | GameValue | StateResidue | ValueFormula = find_value(state, *options)
    return found


def find_value(
    state: State,
    digits: int,
    exact: bool,
    decimals: bool,
    max_digits: int,
    game: GameLike | None,
    set: Parameters | None,
    mod: int | None,
    symbol: SymbolsLike | None,
    progress: Progress,
    *,
    as_text: bool = False,
) -> Any:
    """With `as_text`, the record may lack a fraction that is too long for text to show."""
    digits = require_digits(digits)
    if exact and mod is not None:
        raise InputError("--exact asks for the fraction and --mod for its residue; drop one")
    if decimals and (exact or symbol or mod is not None):
        other = "--exact" if exact else "--symbol" if symbol else "--mod"
        raise InputError(f"--decimals does not go with {other}")
    if symbol:
        if mod is not None:
            raise InputError("--symbol asks for a formula and --mod for a residue; drop one")
        from exactgame.commands.value_formula import find_formula

        return find_formula(
            lambda own: own.require_state(state), symbol, game, set, digits, progress
        )
    prime = None if mod is None else require_prime(mod)
    values = open_game(game, set, max_digits=max_digits, progress=progress)
    state = values.require_state(state)
    if prime is not None:
        residues = dict(values.residues(Selection(None, listed=(state,)), prime))
        return StateResidue(state, residues[state], prime)
    if decimals:
        return values.showing(0).solve(state, digits).without_fractions()
    shown = values.showing(READABLE_DIGITS) if as_text and not exact else values
    if progress is not silent and (first := shown.preview(state, digits)):
        known = f"f{format_state(state)} ~ {first.decimal}"
        progress(Note(f"{known}; seeking its fraction, which --decimals skips"), 0, 0)
    return shown.solve(state, digits, exact=exact)
