"""What the names above a table say about its columns."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from exactgame.errors import InputError
from exactgame.formats.columns import Cells
from exactgame.formats.results.cell_table import CellTable
from exactgame.formats.results.spec import ALL, ResultsSpec
from exactgame.formats.state_list import NOT_WHOLE, coordinate_in
from exactgame.formats.text_rows import stands_for_number
from exactgame.numbers.text import quoted

_ANSWER_NAMES = {"v", "val", "p", "prob", "probability", "chance", "win", "p_win", "mover"}
_ANSWER_NAMES |= {"decimal", "result", "answer", "ans", "output", "actual", "expected"}
_ANSWER_NAMES |= {"computed", "got"}
_COMPLEMENT = re.compile(r"complement|(?:p_)?(?:opponent|lose)|loss|q|g|(?:1-|one_minus_).*")
_INDEX_NAMES = {"", "#", "index", "idx", "id", "i", "no", "no.", "row", "unnamed:0"}
_DECORATED = (  # a word with a prefix or a unit, as in cpu_time_ms
    r"(?:(?:abs|rel|cpu|wall|run|p|n)[-_]?)?(?:{})(?:[-_]?(?:[mun]?s|sec|seconds|[km]b|prob))?"
)
_LOGGED = (  # what solvers log beside an answer; a column of any other name may be a second answer
    r"time|seconds|secs|ms|elapsed|duration|date|timestamp|memory|seed|depth|count|steps"
    r"|iterations|iters|error|err|diff|notes?|comments?|remarks?|level_0|unnamed:0\.1"
)
_WRAPPED_NUMBER = re.compile(r"\d[.,/] ?\d|\d%")  # as in tensor(0.5) or Fraction(1, 2)
_AXIS_LABEL = re.compile(r"(.{0,200}?)[ =_:]*+([0-9][0-9.eE+]*+)")


@dataclass(frozen=True)
class Roles:
    """The position of each column that is read. The fields match those of `Claims`."""

    coordinates: list[int]
    value: int
    complement: int | None = None
    fraction: int | None = None
    of: str | None = None
    others: dict[str, int] = field(default_factory=dict)


def plain(name: str) -> str:
    """A name without case, spaces or a remark in brackets: `F (x, y)` is `f`."""
    return re.sub(r"(?<=.)[(\[].*", "", _squeezed(name))


def _squeezed(name: str) -> str:
    return "".join(name.casefold().split()).replace("−", "-")


def names_an_index(name: str) -> bool:
    return plain(name) in _INDEX_NAMES


def known_names(names: Sequence[str], spec: ResultsSpec) -> list[str]:
    """The names that give their column a role."""
    known = {*map(plain, spec.coordinates), *spec.quantities, "f", "fraction", "residue"}
    known |= _ANSWER_NAMES
    return [name for name in map(plain, names) if name in known or _COMPLEMENT.fullmatch(name)]


def axis_of(labels: Sequence[str], coordinate: str) -> list[int] | None:
    """The numbers in labels such as `3` or, for the coordinate y, `y=3`; None for other labels."""
    found = [_AXIS_LABEL.fullmatch(label) for label in labels]
    names = ("", plain(coordinate))
    axis = [coordinate_in(m[2]) if m and plain(m[1]) in names else NOT_WHOLE for m in found]
    return None if NOT_WHOLE in axis else axis


def is_axis(labels: Sequence[str], spec: ResultsSpec) -> bool:
    """Whether the labels give rising numbers, bare or of one of the coordinates."""
    axes = (axis_of(labels, coordinate) for coordinate in spec.coordinates)
    return any(axis and all(a < b for a, b in pairwise(axis)) for axis in axes)


class _FreeColumns:
    """The columns that have no role yet."""

    def __init__(self, header: list[str], place: str) -> None:
        self.header, self.place = header, place
        self.names = dict(enumerate(map(plain, header)))

    def named(self, names: Container[str]) -> list[int]:
        return [i for i, name in self.names.items() if name in names]

    def matching(self, pattern: str | re.Pattern[str]) -> list[int]:
        return [i for i, name in self.names.items() if re.fullmatch(pattern, name)]

    def take(self, role: str, *groups: list[int]) -> int | None:
        """Give the role to the one column in the first group that is not empty."""
        positions = next(filter(None, groups), [])
        if len(positions) > 1:
            first, second = (quoted(self.header[i]) for i in positions[:2])
            can_choose = role == "the value" and first != second
            way_out = "choose one with --column NAME" if can_choose else "rename one"
            raise InputError(f"{self.place}: both {first} and {second} could be {role}; {way_out}")
        for position in positions:
            del self.names[position]
        return positions[0] if positions else None


def find_roles(table: CellTable, header: list[str], spec: ResultsSpec) -> Roles:
    free, (main, *rest) = _FreeColumns(header, table.header_place), spec.quantities
    state = []
    for name in spec.coordinates:
        # Case matters only where it tells two coordinates apart.
        has_twin = sum(plain(other) == plain(name) for other in spec.coordinates) > 1
        positions = [i for i in free.named([plain(name)]) if not has_twin or header[i] == name]
        state.append(free.take(name, positions))
    held = _take_quantities(free, table, spec)
    of = spec.of if spec.of in held else next(iter(held), main)
    complement = fraction = None
    if of == main or main not in held:  # otherwise these two belong to a column that is not judged
        complement = free.take("the complement", free.matching(_COMPLEMENT))
        fraction = free.take("the fraction", free.named(["fraction"]))
    # Columns with other names fill the open roles in order, if there are just enough of them.
    roles, unknown = [*state, held.pop(of, None)], list(free.names)
    if len(unknown) > roles.count(None):
        unknown = [i for i in unknown if not names_an_index(header[i])]
    if None in roles and (len(unknown) != roles.count(None) or 0 < state.count(None) < len(state)):
        raise InputError(
            f"{free.place}: no column is named {[*spec.coordinates, main][roles.index(None)]};"
            f" name them {', '.join(spec.coordinates)} and {main}"
            + ("" if None in state else ", or choose one with --column NAME")
        )
    *coordinates, value = (unknown.pop(0) if role is None else role for role in roles)
    if spec.modulus is None and plain(header[value]) == "residue":
        raise InputError(f"{free.place}: the table holds residues; give their prime as --mod")
    # `value` alone says nothing, since `table` calls its column so whatever it holds.
    return Roles(coordinates, value, complement, fraction, of if held or of in rest else None, held)


def _take_quantities(free: _FreeColumns, table: CellTable, spec: ResultsSpec) -> dict[str, int]:
    """The column of each quantity that has one. A column chosen by the user comes first."""
    main, *rest = spec.quantities
    candidates = {name: free.matching(_DECORATED.format(name)) for name in rest}
    has_rest = any(candidates.values())
    held: dict[str, int | None] = {}
    if spec.column is not None:
        spelled = [(same, same(spec.column)) for same in (str, _squeezed)]
        groups = [[i for i in free.names if same(free.header[i]) == s] for same, s in spelled]
        if (chosen := free.take("the value", *groups)) is None:
            names = quoted(", ".join(free.header[i] for i in free.names), 100)
            raise InputError(f"{free.place}: --column {quoted(spec.column)} is not among {names}")
        held[next((name for name in rest if chosen in candidates[name]), spec.wanted[0])] = chosen
    else:
        usual = free.named(_ANSWER_NAMES)
        held[main] = free.take(
            "the value",
            free.named(["residue"] if spec.modulus else []),
            free.named([main]),
            free.named(["f"]),
            [i for i in usual if not (has_rest and _holds_words(table.columns[i]))],
            free.named([] if has_rest else ["fraction"]),
        )
    for name in spec.quantities:
        if name not in held:
            positions = free.named([name]) or candidates.get(name, [])
            held[name] = free.take(f"the {name}", positions[:1] if spec.column else positions)
    return {name: position for name, position in held.items() if position is not None}


def with_column_notes(
    table: CellTable, header: list[str], roles: Roles, spec: ResultsSpec
) -> CellTable:
    """Say which columns are judged, and refuse to pass over one that could be the answer."""

    def names(*positions: int) -> str:
        return ", ".join(quoted(header[i]) if header[i] else f"column {i + 1}" for i in positions)

    others = list(roles.others.values())
    judged = [i for i in (roles.value, roles.complement, roles.fraction) if i is not None]
    judged += others if spec.of == ALL else []
    read = [*roles.coordinates, *judged]
    unread = [  # a blank column without a name is only padding
        i
        for i, cells in enumerate(table.columns)
        if i not in read and (header[i] or cells.dtype != object or cells.any())
    ]
    logged = _DECORATED.format("|".join([_LOGGED, *spec.quantities[1:]]))
    # Beside `expected`, a column of words may be the solver's error messages.
    words_are_safe = plain(header[roles.value]) != "expected"
    for i in unread if spec.column is None else ():
        is_index = names_an_index(header[i]) if header[i] else i < min(read)
        is_known = i in others or is_index or re.fullmatch(logged, plain(header[i]))
        if not is_known and not (words_are_safe and _holds_words(table.columns[i])):
            raise InputError(
                f"{table.header_place}: both {names(roles.value)} and {names(i)} could be the"
                " value; choose one with --column NAME"
            )
    if [plain(header[i]) for i in roles.coordinates] != list(map(plain, spec.coordinates)):
        table = table.noting(f"Read as {', '.join(spec.coordinates)}: {names(*roles.coordinates)}.")
    if unread or plain(header[roles.value]) not in ("value", "f", "residue"):
        left_out = f" Not read: {names(*unread)}." if unread else ""
        table = table.noting(f"Judged: {names(*judged)}.{left_out}")
    return table


def _holds_words(cells: Cells) -> bool:
    """Blanks are not enough: they are how pandas writes a column of nan."""
    if cells.dtype != object or not cells.any():
        return False
    return not any(stands_for_number(cell) or _WRAPPED_NUMBER.search(cell) for cell in set(cells))
