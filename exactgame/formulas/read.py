"""Reading a game's function as a `Formula`."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from exactgame.expressions import Block, Expr, Formula, Kind, Matrix, Op, Place, Return, variable
from exactgame.formulas import arithmetic, indexing
from exactgame.formulas.containers import LocalList, LongList, Picked, is_array, settled
from exactgame.formulas.functions import is_users
from exactgame.formulas.interpreter import Reading, call
from exactgame.formulas.source import UnreadableError
from exactgame.formulas.trail import Trail


def read_formula(
    function: Callable[..., Any],
    coordinates: Sequence[str],
    symbols: Mapping[str, Kind] | None = None,
) -> Formula:
    """What `function(f, *state)` returns at every state of integers; or else `UnreadableError`.

    Each of `symbols` is passed by name, as a variable of that kind. All else that the function
    reads, from defaults to global tables, is taken as it is at this moment.
    """
    named = {name: variable(name, kind) for name, kind in (symbols or {}).items()}
    if shared := named.keys() & set(coordinates):
        raise UnreadableError("the game", f"`{min(shared)}` as both a coordinate and a symbol")
    state = list(map(variable, coordinates))
    return Formula(tuple(coordinates), read_call(function, partial(_ask, len(state)), state, named))


def read_call(
    function: Callable[..., Any],
    ask: Callable[..., Expr],
    state: Sequence[Any],
    named: Mapping[str, Expr],
) -> Block:
    """`function(f, *state, **named)`, where `ask(trail, *coordinates)` reads a call of `f`."""
    live = function
    while type(live) is partial:
        live = live.func
    if not is_users(live):
        raise UnreadableError("the game", f"{arithmetic.described(live)} in place of a function")
    start = Place(live.__code__.co_filename, live.__code__.co_firstlineno)
    args, trail = [Reading(ask), *state], Trail(start)

    def path() -> Return:
        trail.place = start
        return Return(_result(trail, call(trail, function, args, dict(named))), trail.place)

    try:
        return trail.explore(path)
    except RecursionError:
        trail.decline("calls that nest this deeply")
    except OverflowError:  # Python's own, from `len`
        trail.decline("a range this long")


def _ask(arity: int, trail: Trail, /, *state: Any) -> Expr:
    coordinates = [arithmetic.whole(trail, settled(trail, one), "a coordinate") for one in state]
    trail.require(len(state) == arity, f"`f` takes {arity} coordinate(s)")
    asked: Expr = arithmetic.node(trail, Op.CALL, coordinates, Kind.VALUE)
    trail.ask(asked)
    return asked


def _result(trail: Trail, result: Any) -> Expr | Matrix:
    if not _is_list(result := _unpicked(trail, result)):
        return arithmetic.as_expr(trail, result)
    rows = [_unpicked(trail, row) for row in indexing.members(trail, result)]
    if not is_array(result) and any(map(is_array, rows)):
        trail.decline("an array as a row of a list")
    trail.require(all(map(_is_list, rows)), "a matrix is a list of rows")
    matrix = tuple(
        tuple(arithmetic.as_expr(trail, settled(trail, e)) for e in indexing.members(trail, row))
        for row in rows
    )
    is_matrix = len(set(map(len, matrix))) == 1 and bool(matrix[0])
    trail.require(is_matrix, "the matrix is empty or ragged")
    return matrix


def _unpicked(trail: Trail, value: Any) -> Any:
    return value if _is_list(value) else settled(trail, value)


def _is_list(value: Any) -> bool:
    if type(value) is Picked:
        return value.table.types in ({tuple}, {list})
    return type(value) in (tuple, list, LocalList, LongList) or is_array(value)
