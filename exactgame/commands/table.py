"""`table`: a quantity, its residue or a player's strategy at many states."""

from typing import Any, TypedDict, Unpack, overload

from exactgame.commands.open_game import GameLike, Parameters, open_game
from exactgame.errors import InputError
from exactgame.files import PathLike, require_outputs, write_text
from exactgame.limits import DEFAULT_DIGITS, DEFAULT_MAX, DEFAULT_MAX_DIGITS, require_digits
from exactgame.numbers.quantity import READABLE_DIGITS
from exactgame.numbers.residue import require_prime
from exactgame.progress import Progress, silent
from exactgame.reports.table_formats import renderer, shows_long_fractions
from exactgame.values.selection import (
    FixLike,
    MaxLike,
    StateLike,
    StatesLike,
    select,
    unless_chosen,
)
from exactgame.values.state_value import PLAYERS
from exactgame.values.table import Table
from exactgame.values.tabulate import quantity_table, residue_table, strategy_table


class _Options(TypedDict, total=False):
    max: MaxLike
    states: StatesLike | None
    start: StateLike | None
    fix: FixLike | None
    of: str
    digits: int
    max_digits: int
    decimals: bool
    mod: int | None
    game: GameLike | None
    set: Parameters | None
    output: PathLike | None
    fragment: bool
    frac: bool
    progress: Progress


@overload
def table(*, format: None = ..., **options: Unpack[_Options]) -> Table[Any]: ...
@overload
def table(*, format: str, **options: Unpack[_Options]) -> str: ...
def table(
    *,
    max: MaxLike = DEFAULT_MAX,
    states: StatesLike | None = None,
    start: StateLike | None = None,
    fix: FixLike | None = None,
    of: str = "value",
    digits: int = DEFAULT_DIGITS,
    max_digits: int = DEFAULT_MAX_DIGITS,
    decimals: bool = False,
    mod: int | None = None,
    game: GameLike | None = None,
    set: Parameters | None = None,
    format: str | None = None,
    output: PathLike | None = None,
    fragment: bool = False,
    frac: bool = False,
    progress: Progress = silent,
) -> Table[Any] | str:
    """Every state up to `max`, or the given `states`, or those that play reaches from `start`.

    `fix` holds some coordinates at a value each. Bluff and call have no state at the edges.
    With `output`, the table is also written to that file. Otherwise, with a `format` or a LaTeX
    option, the result is the text that the command prints, in place of the `Table`.
    """
    digits = require_digits(digits)
    render = renderer(format, output, fragment=fragment, frac=frac)
    if output is not None:
        require_outputs([output], inputs=[game, states])
    if of in PLAYERS and game is None:
        raise InputError(f"--of {of} is for --game; the card game has --of bluff and --of call")
    if mod is not None and (decimals or of in PLAYERS):
        raise InputError(f"--mod does not go with {'--decimals' if decimals else f'--of {of}'}")
    prime = None if mod is None else require_prime(mod)
    quantity = "value" if of in PLAYERS else of
    values = open_game(game, set, of=quantity, max_digits=max_digits, progress=progress)
    most = unless_chosen(max, states, start)
    selection = select(values, max=most, states=states, start=start, fix=fix)

    def tabulated(*, for_page: bool) -> Table[Any]:
        shown = values.showing(0 if decimals else READABLE_DIGITS if for_page else max_digits)
        if of in PLAYERS:
            return strategy_table(shown, selection, of, digits, decimals=decimals)
        if prime is not None:
            return residue_table(shown, selection, prime)
        return quantity_table(shown, selection, digits, decimals=decimals)

    for_page = not shows_long_fractions(render)
    if output is None and (format is not None or fragment or frac):
        return "".join(render(tabulated(for_page=for_page)))
    result = tabulated(for_page=False)
    if output is not None:
        # Other tables are computed only as they are read; strategies are there already.
        write_text(output, render(result if of in PLAYERS else tabulated(for_page=for_page)))
    return result
