"""What the names above a table say about its columns."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from exactgame.errors import InputError
from exactgame.formats.cell_kinds import stands_for_number
from exactgame.formats.claims import Claims
from exactgame.formats.columns import Cells
from exactgame.formats.results.result_columns import ResultColumns
from exactgame.formats.results.spec import ALL, ResultsSpec
from exactgame.formats.state_list import NOT_WHOLE, coordinate_in
from exactgame.numbers.text import quoted

_AFFIXED = r"((abs|rel|cpu|wall|run|p|n)[-_]?)?({})([-_]?([mun]?s|sec|seconds|[km]b|prob))?"
_MEANINGS = {
    "value": r"value|f",
    "residue": r"residue",
    "answer": r"v|val|p|prob|probability|chance|win|p_win|mover|decimal|result|answer|ans|output"
    r"|actual|expected|computed|got",
    "complement": r"complement|(p_)?(opponent|lose)|loss|q|g|(1-|one_minus_).*",
    "fraction": r"fraction",
    "index": r"|#|index|idx|id|i|no\.?|row|unnamed:0",
    "log": _AFFIXED.format(
        r"time|seconds|secs|ms|elapsed|duration|date|timestamp|memory|seed|depth|count|steps"
        r"|iterations|iters|error|err|diff|notes?|comments?|remarks?|level_0|unnamed:0\.1"
    ),
}
_WRAPPED_NUMBER = re.compile(r"\d[.,/] ?\d|\d%")  # as in tensor(0.5) or Fraction(1, 2)
_AXIS_LABEL = re.compile(r"(.{0,200}?)[ =_:]*+([0-9][0-9.eE+]*+)")


def plain(name: str) -> str:
    """A name without case, spaces or a remark in brackets: `F (x, y)` is `f`."""
    return re.sub(r"(?<=.)[(\[].*", "", _squeezed(name))


def _squeezed(name: str) -> str:
    return "".join(name.casefold().split()).replace("−", "-")


def meaning(name: str, spec: ResultsSpec) -> str:
    """`coordinate x`, a quantity of the game, a key of `_MEANINGS`, `side`, or "" if unknown."""
    word = plain(name)
    alike = [coordinate for coordinate in spec.coordinates if plain(coordinate) == word]
    if name in alike or len(alike) == 1:  # case matters only where it tells coordinates apart
        return f"coordinate {name if name in alike else alike[0]}"
    patterns = {quantity: _AFFIXED.format(quantity) for quantity in spec.quantities} | _MEANINGS
    if spec.side_columns:
        patterns["side"] = _AFFIXED.format("|".join(spec.side_columns))
    return next((key for key, pattern in patterns.items() if re.fullmatch(pattern, word)), "")


def count_known(names: Sequence[str], spec: ResultsSpec) -> int:
    """How many of the names give their column a role."""
    return sum(meaning(name, spec) not in ("", "index", "log") for name in names)


def axis_of(labels: Sequence[str], coordinate: str) -> list[int] | None:
    """The numbers in labels such as `3` or, for the coordinate y, `y=3`; None for other labels."""
    found, names = map(_AXIS_LABEL.fullmatch, labels), ("", plain(coordinate))
    axis = [coordinate_in(m[2]) if m and plain(m[1]) in names else NOT_WHOLE for m in found]
    return None if NOT_WHOLE in axis else axis


def is_axis(labels: Sequence[str], spec: ResultsSpec) -> bool:
    """Whether the labels give rising numbers, bare or of one of the coordinates."""
    axes = (axis_of(labels, coordinate) for coordinate in spec.coordinates)
    return any(axis and all(a < b for a, b in pairwise(axis)) for axis in axes)


def corner_names(corner: str, coordinate: str) -> bool:
    r"""Whether a grid's corner, such as `x` or `x\y`, gives this coordinate to the rows."""
    return re.split(r"[\\/|]", plain(corner))[0] == plain(coordinate)


def claims_by_name(table: ResultColumns, spec: ResultsSpec) -> Claims:
    """The claims of a table whose header names its columns."""
    header, place = table.header, table.header_place
    meanings, of = _meanings(table, spec)
    states = [f"coordinate {name}" for name in spec.coordinates]
    # Beside a value that is not judged, a complement and a fraction belong to that value.
    extras = ["complement", "fraction"] if of == "value" or "value" not in meanings else []
    judged = list(dict.fromkeys([of, *extras, *(spec.wanted if spec.of == ALL else ())]))
    for role in states + judged:
        twins = [quoted(name) for name, m in zip(header, meanings, strict=True) if m == role]
        if twins[1:]:
            can_choose = role == "value" and twins[0] != twins[1]
            way = "choose one with --column NAME" if can_choose else "rename one"
            raise InputError(f"{place}: both {twins[0]} and {twins[1]} could be the {role}; {way}")
    read = dict.fromkeys([*states, *judged, *spec.quantities])
    # Columns with other names fill the open roles in order, if there are just enough of them.
    missing = [role for role in (*states, of) if role not in meanings]
    spare = [i for i, m in enumerate(meanings) if m not in read]
    spare = [i for i in spare if len(spare) == len(missing) or meanings[i] != "index"]
    if missing and (len(spare) != len(missing) or 0 < len({*missing} - {of}) < len(states)):
        way = ", or choose one with --column NAME" if missing == [of] else ""
        raise InputError(
            f"{place}: no column is named {missing[0].split()[-1]}; name them"
            f" {', '.join(spec.coordinates)} and value{way}"
        )
    for role, position in zip(missing, spare, strict=False):
        meanings[position] = role
    state = [meanings.index(role) for role in states]
    claimed = {role: meanings.index(role) for role in read if role in set(meanings) - set(states)}
    table = _with_notes(table, meanings, state, [claimed[r] for r in judged if r in claimed], spec)
    # `value` alone says nothing, since `table` calls its column so whatever it holds.
    if not claimed.keys().isdisjoint(spec.quantities[1:]):
        table = replace(table, of=table.of or of)
    table.require_width(max([*state, claimed[of]]) + 1)
    return table.claims(table.named_states(spec, state), claimed)


def _meanings(table: ResultColumns, spec: ResultsSpec) -> tuple[list[str], str]:
    """Each column's meaning once the column to judge is settled, and that column's quantity."""
    header, others = table.header, spec.quantities[1:]
    meanings = [meaning(name, spec) for name in header]
    if spec.column is not None:
        if not header:
            raise InputError(f"{table.header_place}: --column needs a header that names columns")
        free = [i for i, m in enumerate(meanings) if not m.startswith("coordinate")]
        alike = [i for i in free if _squeezed(header[i]) == _squeezed(spec.column)]
        if not (chosen := [i for i in alike if header[i] == spec.column] or alike):
            raise InputError(
                f"{table.header_place}: --column {quoted(spec.column)} is not among"
                f" {quoted(', '.join(header[i] for i in free), 100)}"
            )
        of = meanings[chosen[0]] if meanings[chosen[0]] in others else spec.wanted[0]
        return [of if i in chosen else "" if m == of else m for i, m in enumerate(meanings)], of
    if "residue" in meanings and spec.modulus:
        renamed = {"residue": "value", "value": "log", "fraction": "log"}
        meanings = [renamed.get(m, m) for m in meanings]
    if "value" not in meanings:
        if "residue" in meanings and _cannot_be_values(
            table.columns[meanings.index("residue")], spec
        ):
            raise InputError(f"{table.header_place}: these are residues; give their prime as --mod")
        has_others = not set(others).isdisjoint(meanings)
        for i, m in enumerate(meanings):
            if m == "answer" and not (has_others and _holds_words(table.columns[i])):
                meanings[i] = "value"
        if "value" not in meanings and not has_others:
            meanings = ["value" if m == "fraction" else m for m in meanings]
    return meanings, next((q for q in (*spec.wanted, *spec.quantities) if q in meanings), "value")


def _cannot_be_values(cells: Cells, spec: ResultsSpec) -> bool:
    """Whether the game's values are chances, and the cells are whole numbers, some above 1."""
    texts = set(map(str, cells))
    return spec.has_complement and all(map(str.isdecimal, texts)) and not texts <= {"0", "1"}


def _with_notes(
    table: ResultColumns,
    meanings: list[str],
    state: list[int],
    judged: list[int],
    spec: ResultsSpec,
) -> ResultColumns:
    """Say which columns are judged, and refuse to pass over one that could be the answer."""
    header, read, value = table.header, state + judged, plain(table.header[judged[0]])

    def names(*positions: int) -> str:
        return ", ".join(quoted(header[i]) if header[i] else f"column {i + 1}" for i in positions)

    unread = [  # a blank column without a name is only padding
        i
        for i, cells in enumerate(table.columns)
        if i not in read and (header[i] or cells.dtype != object or cells.any())
    ]
    for i in unread if spec.column is None else ():
        is_safe = meanings[i] not in ("", "answer", "residue") and (header[i] or i < min(read))
        # Beside `expected`, a column of words may be the solver's error messages.
        if not is_safe and (value == "expected" or not _holds_words(table.columns[i])):
            raise InputError(
                f"{table.header_place}: both {names(judged[0])} and {names(i)} could be the"
                " value; choose one with --column NAME"
            )
    if [plain(header[i]) for i in state] != list(map(plain, spec.coordinates)):
        axes = ", ".join(spec.coordinates)
        table = table.noting(f"Read as {axes}: {names(*state)}. If not, mend the header.")
    if unread or value not in ("value", "f", "residue"):
        left_out = f" Not read: {names(*unread)}." if unread else ""
        has_choice = len(judged) > 1 or any(meanings[i] != "index" for i in unread)
        way = " To judge another, give --column NAME." if has_choice and not spec.column else ""
        table = table.noting(f"Judged: {names(*judged)}.{left_out}{way}")
    if value == "residue" and not spec.modulus:
        table = table.noting("The residues were read as values. If they are not, give --mod PRIME.")
    return table


def _holds_words(cells: Cells) -> bool:
    """Blanks are not enough: they are how pandas writes a column of nan."""
    if cells.dtype != object or not cells.any():
        return False
    return not any(stands_for_number(cell) or _WRAPPED_NUMBER.search(cell) for cell in set(cells))
