"""The three kinds of table that a game gives."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from exactgame.errors import InputError
from exactgame.numbers.quantity import Quantity
from exactgame.signals import watching_signals
from exactgame.states import Selection, State
from exactgame.values.game_values import GameValues
from exactgame.values.state_value import Strategy
from exactgame.values.table import Table


def quantity_table(
    game: GameValues, selection: Selection, digits: int, *, decimals: bool
) -> Table[Quantity]:
    """With `decimals`, no cell keeps its fraction."""
    cells = partial(_quantities, game, digits, decimals)
    return Table(
        game.name,
        game.of,
        game.coordinates,
        selection.max,
        digits,
        None,
        decimals,
        selection,
        cells,
    )


def residue_table(game: GameValues, selection: Selection, prime: int) -> Table[int]:
    names, cells = _apart_from(game.coordinates, "residue"), partial(_residues, game, prime)
    return Table(game.name, game.of, names, selection.max, 0, prime, False, selection, cells)


@watching_signals()  # once, and not at each state
def strategy_table(
    game: GameValues, selection: Selection, player: str, digits: int, *, decimals: bool
) -> Table[Strategy]:
    """Of the selected states, those where a matrix game is played."""
    found = {}
    for state in selection:
        if strategy := game.solve(state, digits).strategies().get(player):
            # The fractions of a strategy that is only near optimal say no more than its decimals.
            if decimals or strategy.gap:
                chances = tuple(map(Quantity.without_fraction, strategy.chances))
                strategy = replace(strategy, chances=chances)
            found[state] = strategy
    if not found:
        raise InputError(
            f"{game.name} plays a matrix game at none of these states, and returns no min or max, "
            f"so there is no {player} strategy (outside a game file, use exactgame.maximum)"
        )
    names = _apart_from(game.coordinates, "action", "label", "chance", "gap")
    played, cells = replace(selection, listed=tuple(found)), partial(_looked_up, found)
    return Table(game.name, player, names, selection.max, digits, None, decimals, played, cells)


def _quantities(
    game: GameValues, digits: int, decimals: bool, selection: Selection
) -> Iterator[tuple[State, Quantity]]:
    rows = game.rounded(selection, digits)
    return ((state, cell.without_fraction()) for state, cell in rows) if decimals else rows


def _residues(game: GameValues, prime: int, selection: Selection) -> Iterator[tuple[State, int]]:
    return game.residues(selection, prime)


def _looked_up(
    found: dict[State, Strategy], selection: Selection
) -> Iterator[tuple[State, Strategy]]:
    return ((state, found[state]) for state in selection)


def _apart_from(coordinates: tuple[str, ...], *columns: str) -> tuple[str, ...]:
    """The coordinates' names, or x1, x2, ... if one is also the name of another column."""
    if set(columns).isdisjoint(name.lower() for name in coordinates):
        return coordinates
    return tuple(f"x{place}" for place in range(1, len(coordinates) + 1))
