"""A value as a formula in a parameter, as text and as JSON."""

from collections.abc import Iterator

from exactgame.formats.state_json import state_json
from exactgame.numbers.algebraic import Algebraic
from exactgame.numbers.formula_text import format_algebraic, format_function
from exactgame.numbers.rational_function import RationalFunction
from exactgame.reports.terminal import printable
from exactgame.states import format_state
from exactgame.values.value_formula import BreakPoint, ValueFormula


def formula_text(answer: ValueFormula) -> str:
    """An irrational break point gets a short name, which a line at the end explains."""
    name, letter = answer.name, "c" if answer.name.startswith("b") else "b"
    irrational = (point.place for point in answer.break_points if not point.place.is_rational)
    short = {place: f"{letter}{number}" for number, place in enumerate(irrational, 1)}
    rows = list(_rows(answer, short))
    width = max(len(where) for where, _ in rows) + 1
    lines = [f"{where + ':':<{width}}  {what}" for where, what in rows]
    lines += [
        f"{label} = {format_algebraic(place, name)} ~ {place.decimal(answer.digits)}"
        for place, label in short.items()
    ]
    return "\n".join(map(printable, lines))


def _rows(answer: ValueFormula, short: dict[Algebraic, str]) -> Iterator[tuple[str, str]]:
    """A break point joins a piece whose formula it has, and otherwise has a row of its own."""

    def spelled(place: Algebraic) -> str:
        return short.get(place) or format_algebraic(place, name)

    def value(function: RationalFunction) -> str:
        return f"f{format_state(answer.state)} = {format_function(function, name)}"

    name, points = answer.name, answer.break_points
    for piece, before, after in zip(answer.pieces, (None, *points), (*points, None), strict=True):
        low, high = ("<=" if point and point.is_on(piece) else "<" for point in (before, after))
        if before and low == "<" and not before.is_on(answer.pieces[points.index(before)]):
            found = before.function
            what = f"no value found: {before.reason}" if found is None else value(found)
            yield f"{name} = {spelled(before.place)}", what
        yield (
            f"{spelled(piece.start)} {low} {name} {high} {spelled(piece.end)}",
            value(piece.function),
        )


def formula_json(answer: ValueFormula) -> dict[str, object]:
    pieces = [
        {
            "low": format_algebraic(piece.start, answer.name),
            "high": format_algebraic(piece.end, answer.name),
            "formula": format_function(piece.function, answer.name),
        }
        for piece in answer.pieces
    ]
    points = [_point_json(point, answer.digits) for point in answer.break_points]
    return {
        "state": state_json(answer.state),
        "symbol": answer.name,
        "pieces": pieces,
        "break_points": points,
    }


def _point_json(point: BreakPoint, digits: int) -> dict[str, object]:
    return {
        "at": format_algebraic(point.place, point.name),
        "decimal": point.place.decimal(digits),
        "formula": None if point.function is None else format_function(point.function, point.name),
        "reason": point.reason,
    }
