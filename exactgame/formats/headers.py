"""What the names above a table of results say about its columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from exactgame.errors import InputError
from exactgame.numbers.text import quoted

# From the most telling down: a later group counts only if no column has an earlier name.
_VALUE_NAMES = (
    {"value"},
    {"f"},
    {"bluff", "call"},
    {"v", "val", "p", "prob", "probability", "chance", "win", "p_win", "mover", "decimal"}
    | {"result", "answer", "ans", "output", "actual", "expected", "computed", "got"},
    {"fraction"},
)
_COMPLEMENT_NAMES = {"complement", "opponent", "lose", "loss", "p_lose", "p_opponent", "q", "g"}
_INDEX_NAMES = {"", "#", "index", "idx", "id", "i", "no", "no.", "row", "unnamed:0"}
_EXTRA_NAME = re.compile(  # what solvers log beside an answer; any other name may be a second one
    r"(?:(?:abs|rel|cpu|wall|run|p|n)[-_]?)?"
    r"(?:time|seconds|secs|ms|elapsed|duration|date|timestamp|memory|seed|depth|count|steps"
    r"|iterations|iters|error|err|diff|bluff|call|notes?|comments?|remarks?|level_0|unnamed:0\.1)"
    r"(?:[-_]?(?:[mun]?s|sec|seconds|[km]b|prob))?"
)
_REMARK = re.compile(r"(?<=.)[(\[].*")
_AXIS_LABEL = re.compile(r"(.*?)[ =_:]*+([0-9]{1,15})(?:\.0+)?")
_LONGEST_NAME = 200


@dataclass(frozen=True)
class Roles:
    """The position of each column that is read."""

    coordinates: list[int]
    value: int
    complement: int | None = None
    fraction: int | None = None
    of: str | None = None


def plain(name: str) -> str:
    """A name without case, spaces or a remark in brackets: `F (x, y)` is `f`."""
    return _REMARK.sub("", _bare(name))


def _bare(name: str) -> str:
    return "".join(name.casefold().split()).replace("−", "-")


def names_an_index(name: str) -> bool:
    return plain(name) in _INDEX_NAMES


def names_an_extra(name: str) -> bool:
    """Whether a column of this name is plainly no answer."""
    return bool(name) and (names_an_index(name) or bool(_EXTRA_NAME.fullmatch(plain(name))))


def known_names(names: Sequence[str], coordinates: tuple[str, ...]) -> list[str]:
    """The names that give their column a role."""
    known = set(map(plain, coordinates)).union(*_VALUE_NAMES)
    return [name for name in map(plain, names) if name in known or _is_complement(name)]


def axis_of(labels: Sequence[str], coordinate: str) -> list[int] | None:
    """The numbers in labels such as `3` or, for the coordinate y, `y=3`; None for other labels."""
    numbers = []
    for label in labels:
        found = _AXIS_LABEL.fullmatch(label) if len(label) < _LONGEST_NAME else None
        if found is None or plain(found[1]) not in ("", plain(coordinate)):
            return None
        numbers.append(int(found[2]))
    return numbers


def is_axis(labels: Sequence[str], coordinates: tuple[str, ...]) -> bool:
    """Whether the labels give rising numbers, bare or of one of the coordinates."""
    axes = (axis_of(labels, coordinate) for coordinate in coordinates or ("",))
    return any(axis and all(a < b for a, b in pairwise(axis)) for axis in axes)


def find_roles(
    header: list[str], coordinates: tuple[str, ...], place: str, column: str | None
) -> Roles:
    """`column` is the name of the value's column, where the user gave it."""
    free = dict(enumerate(map(plain, header)))

    def take(role: str, positions: list[int]) -> int | None:
        if len(positions) > 1:
            first, second = (quoted(header[position]) for position in positions[:2])
            can_choose = role == "the value" and first != second
            way_out = "choose one with --column NAME" if can_choose else "rename one"
            raise InputError(f"{place}: both {first} and {second} could be {role}; {way_out}")
        for position in positions:
            del free[position]
        return positions[0] if positions else None

    named = []
    for coordinate in coordinates:
        # Case matters only where it tells two coordinates apart.
        exact = sum(plain(other) == plain(coordinate) for other in coordinates) > 1
        positions = [i for i, name in free.items() if name == plain(coordinate)]
        named.append(
            take(coordinate, [i for i in positions if not exact or header[i] == coordinate])
        )
    groups = [[i for i, name in free.items() if name in group] for group in _VALUE_NAMES]
    if column is not None:
        groups = [[i for i in free if same(header[i]) == same(column)] for same in (str, _bare)]
        if not any(groups):
            others = quoted(", ".join(header[i] for i in free), 100)
            raise InputError(f"{place}: --column {quoted(column)} is not among {others}")
    value = take("the value", next(filter(None, groups), []))
    complement = take("the complement", [i for i, name in free.items() if _is_complement(name)])
    fraction = take("the fraction", [i for i, name in free.items() if name == "fraction"])
    of = _quantity_named(header, value, set(free.values()))
    # Columns with other names fill the open roles in order, if there are just enough of them.
    roles, unknown = [*named, value], list(free)
    if len(unknown) > roles.count(None):
        unknown = [i for i in unknown if not names_an_index(header[i])]
    if None in roles and (len(unknown) != roles.count(None) or 0 < named.count(None) < len(named)):
        missing = [*coordinates, "value"][roles.index(None)]
        raise InputError(
            f"{place}: no column is named {missing}; name them {', '.join(coordinates)} and value"
            + ("" if None in named else ", or choose one with --column NAME")
        )
    *state, value = (unknown.pop(0) if role is None else role for role in roles)
    return Roles(state, value, complement, fraction, of)


def _is_complement(name: str) -> bool:
    return name in _COMPLEMENT_NAMES or name.startswith(("1-", "one_minus_"))


def _quantity_named(header: list[str], value: int | None, others: set[str]) -> str | None:
    """`value` alone says nothing, since `table` calls the column so whatever it holds."""
    if value is not None and plain(header[value]) in ("bluff", "call"):
        return plain(header[value])
    return "value" if others & {"bluff", "call"} else None
