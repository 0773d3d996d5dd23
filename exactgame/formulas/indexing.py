"""Indexing, iterating and comparing what `containers.py` holds."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, count
from typing import Any, cast

from exactgame.expressions import Expr, Kind, Loop, Op
from exactgame.formulas import arithmetic
from exactgame.formulas.arithmetic import Number, Truth, compare, connected, described, is_number
from exactgame.formulas.containers import (
    LocalList,
    LongList,
    Picked,
    Span,
    Stream,
    Table,
    is_array,
    is_sequence,
    pick,
    settled,
)
from exactgame.formulas.trail import MAX_PATHS, Trail

_OUT_OF_RANGE = "an index is out of range"
_NOT_FOUND = object()
_COLLECTIONS = (dict, set, frozenset)
_VIEWS: tuple[type, ...] = (type({}.items()), type({}.keys()), type({}.values()))
_LISTS = (list, LocalList)


def subscript(trail: Trail, container: Any, key: Any) -> Any:
    if type(container) is Picked:
        if is_number(key) and (found := _in_picked_row(trail, container, key)) is not _NOT_FOUND:
            return found
        container = settled(trail, container)
    if is_array(container) and type(key) is tuple and 0 < len(key) <= container.ndim:
        for index in key:
            container = subscript(trail, container, arithmetic.whole(trail, index, "an index"))
        return container
    if type(container) is dict and not (type(key) is Expr and key.is_whole and _is_row(container)):
        return _by_key(trail, container, key)
    if not _is_row(container):
        trail.decline(f"an index into {described(container)}")
    if type(key) is slice and not is_array(container):
        part = container[key]
        return LocalList(trail, part) if type(part) is list else part
    index = _position(trail, key, len(container), [container])
    return pick(trail, _table(trail, container), index) if type(index) is Expr else container[index]


def _is_row(value: Any) -> bool:
    """A sequence, or a dict that stands for one, as Gymnasium's do."""
    if type(value) is dict:
        return all(type(key) is int and 0 <= key < len(value) for key in value)
    return is_sequence(value)


def _members(row: Any) -> Sequence[Any]:
    return [row[k] for k in range(len(row))]


def _table(trail: Trail, row: Any) -> Table:
    if len(row) > 10**7:
        trail.decline("a table of more than 10,000,000 entries")
    if type(row) is LocalList:
        return Table(row)
    if id(row) not in trail.made:
        trail.made[id(row)] = Table(_members(row)), row  # while the row lives, its id is its own
    table: Table = trail.made[id(row)][0]
    return table


def _position(trail: Trail, index: Number, length: Number, rows: Sequence[Any]) -> Number:
    """Where an index points in one of the rows, which are of one type."""
    arithmetic.whole(trail, index, "an index")
    if is_array(rows[0]) and Kind.BOOL in arithmetic.kind_of(trail, index):
        trail.decline("a `bool` as an index into an array")
    least = 0 if type(rows[0]) is dict else arithmetic.negative(trail, length)
    trail.require(compare(trail, Op.AT_MOST, least, index), _OUT_OF_RANGE)
    trail.require(compare(trail, Op.LESS, index, length), _OUT_OF_RANGE)
    is_natural = compare(trail, Op.AT_MOST, 0, index)
    if is_natural if isinstance(is_natural, bool) else trail.run.knowledge.settles(is_natural):
        return index
    return arithmetic.node(trail, Op.MODULO, (index, length), Kind.INT)


def _has_rows(picked: Picked) -> bool:
    table = picked.table
    is_row = table.derived("is a row", lambda options: map(_is_row, options))
    return len(table.types) == 1 and is_row.is_uniform and is_row.options[0]


def _in_picked_row(trail: Trail, picked: Picked, key: Number) -> Any:
    if not _has_rows(picked):
        return _NOT_FOUND
    table = picked.table
    position = _position(trail, key, length := picked.mapped(trail, len, len), table.options)
    if type(key) is not Expr:

        def column(rows: Sequence[Any]) -> list[Any]:
            # A row that is too short is never picked, so another may stand in for it.
            longest = max(rows, key=len)
            if not -len(longest) <= key < len(longest):
                trail.fail(_OUT_OF_RANGE)
            return [(row if -len(row) <= key < len(row) else longest)[key] for row in rows]

        return pick(trail, table.derived(("column", key), column), picked.index)
    if type(length) is int:
        start = arithmetic.ring(trail, Op.MULTIPLY, picked.index, length)
    else:
        starts = table.derived("starts", lambda rows: accumulate(map(len, rows[:-1]), initial=0))
        start = pick(trail, starts, picked.index)
    flat = table.derived("flat", lambda rows: chain.from_iterable(map(_members, rows)))
    return pick(trail, flat, arithmetic.ring(trail, Op.ADD, start, position))


def _by_key(trail: Trail, mapping: dict[Any, Any], key: Any) -> Any:
    if (found := looked_up(trail, mapping, key, _NOT_FOUND)) is _NOT_FOUND:
        trail.fail("a key is missing")
    return found


def looked_up(trail: Trail, mapping: dict[Any, Any], key: Any, default: Any) -> Any:
    if is_key(key):
        return mapping.get(key, default)
    _require_hashable(trail, key)
    for known, value in mapping.items():
        if trail.decide(equal(trail, key, known)):
            return value
    return default


def is_key(value: Any) -> bool:
    """Whether it is a constant that a dict or a set can hold."""
    if type(value) is tuple:
        return all(map(is_key, value))
    return value is None or type(value) is str or (is_number(value) and type(value) is not Expr)


def _require_hashable(trail: Trail, key: Any) -> None:
    if type(key) is Picked and all(map(is_key, key.table.options)):
        return
    if type(key := settled(trail, key)) is tuple:
        for part in key:
            _require_hashable(trail, part)
    elif not is_key(key) and not (type(key) is Expr and not key.asks):
        trail.decline(f"{described(key)} as a key")


def length(trail: Trail, value: Any) -> Number:
    if type(value) is Picked and _has_rows(value):
        return value.mapped(trail, len, len)
    if type(value := settled(trail, value)) is Span:
        return arithmetic.extreme(trail, Op.MAX, [0, passes(trail, value)])
    if not (is_sequence(value) or type(value) in _COLLECTIONS):
        trail.decline(f"the length of {described(value)}")
    return len(value)


def passes(trail: Trail, span: Span) -> Number:
    """The length of the range, or else at most 0."""
    ends = (span.stop, span.start) if span.step > 0 else (span.start, span.stop)
    width, step = arithmetic.ring(trail, Op.SUBTRACT, *ends), abs(span.step)
    if step == 1:
        return width
    return arithmetic.floor_divide(trail, arithmetic.ring(trail, Op.ADD, width, step - 1), step)


def most_passes(trail: Trail, span: Span) -> float:
    width = arithmetic.as_expr(trail, span.stop), arithmetic.as_expr(trail, span.start)
    difference = arithmetic.ring(trail, Op.SUBTRACT, *width[:: 1 if span.step > 0 else -1])
    return trail.run.knowledge.bounds(difference)[1]


def member(trail: Trail, span: Span, position: Number) -> Number:
    offset = arithmetic.ring(trail, Op.MULTIPLY, span.step, position)
    return arithmetic.ring(trail, Op.ADD, span.start, offset)


def items(trail: Trail, value: Any) -> Iterator[Any]:
    """The members, of which a `Loop` stands for many."""
    if type(value) is Picked and _has_rows(value) and dict not in value.table.types:
        size = length(trail, value)
        return (subscript(trail, value, k) for k in _positions(trail, size))
    if type(value := settled(trail, value)) is Span:
        if most_passes(trail, value) >= MAX_PATHS:
            trail.decline("a loop whose length depends on the state, outside `sum`, `min` or `max`")
        return (member(trail, value, k) for k in _positions(trail, passes(trail, value)))
    if type(value) is LongList:
        if value.owner is not trail.run:
            trail.decline(f"{described(value)}, inside another such loop")
        return iter(value.items)
    if type(value) is Stream:
        return _streamed(trail, value)
    if not (is_sequence(value) or type(value) in (dict, *_VIEWS)):
        trail.decline(f"a loop over {described(value)}")
    return iter(cast(Iterable[Any], value))


def _positions(trail: Trail, size: Number) -> Iterator[int]:
    for position in count():
        if not trail.decide(compare(trail, Op.LESS, position, size)):
            return
        yield position


def _streamed(trail: Trail, stream: Stream) -> Iterator[Any]:
    while True:
        if stream.owner is not trail.run:
            trail.decline("an iterator that was made outside the loop")
        try:
            yield next(stream.items)
        except StopIteration:
            return


def members(trail: Trail, value: Any) -> Iterator[Any]:
    """The members, one by one."""
    return (_single(trail, item) for item in items(trail, value))


def _single(trail: Trail, item: Any) -> Any:
    trail.count_operation()
    if type(item) is Loop:
        trail.decline("a list whose length depends on the state, outside `sum`, `min` or `max`")
    return item


def truth(trail: Trail, value: Any) -> Truth:
    if is_number(value):
        return arithmetic.nonzero(trail, value)
    if type(value) is Picked and value.table.types <= {tuple, list, str, dict, type(None)}:
        return truth(trail, value.mapped(trail, bool, bool))
    if (value := settled(trail, value)) is None:
        return False
    if is_array(value):
        trail.decline("the truth of an array")
    return arithmetic.nonzero(trail, value if is_number(value) else length(trail, value))


def equal(trail: Trail, left: Any, right: Any) -> Truth:
    for one, other in ((left, right), (right, left)):
        if type(one) is Picked and is_key(other):
            found = one.mapped(trail, ("==", other), lambda option: equal(trail, option, other))  # noqa: B023
            return truth(trail, found)
    left, right = settled(trail, left), settled(trail, right)
    if (sort := _sort(trail, left)) is not _sort(trail, right):
        return False
    if sort is int:
        return compare(trail, Op.EQUAL, left, right)
    if sort in (tuple, list) and len(left) == len(right):
        pairs = zip(left, right, strict=True)
        return connected(trail, Op.MIN, [equal(trail, *pair) for pair in pairs])
    return sort not in (tuple, list) and bool(left == right)


def _sort(trail: Trail, value: Any) -> type:
    """Values of two sorts are never equal."""
    if is_number(value) or arithmetic.is_infinite(value):
        return int
    if type(value) not in (tuple, *_LISTS, str, type(None)):
        trail.decline(f"a comparison with {described(value)}")
    return list if type(value) in _LISTS else type(value)


def contains(trail: Trail, container: Any, value: Any) -> Truth:
    container = settled(trail, container)
    if type(container) in (range, Span) and container.step == 1:
        arithmetic.whole(trail, value, "a member of a range")
        from_start = compare(trail, Op.AT_MOST, container.start, value)
        return connected(
            trail, Op.MIN, [from_start, compare(trail, Op.LESS, value, container.stop)]
        )
    if type(container) is str:
        if type(value) is Picked and value.table.types == {str}:
            return truth(trail, value.mapped(trail, ("in", container), container.__contains__))
        if type(value) is str:
            return value in container
    if type(container) in _COLLECTIONS:
        _require_hashable(trail, value)
    elif type(container) not in (tuple, *_LISTS):
        trail.decline(f"`in` with {described(container)}")
    return connected(trail, Op.MAX, [equal(trail, value, one) for one in container])
