"""A solved matrix game as text, and as the versioned JSON that `certify` reads."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from fractions import Fraction

from exactgame.matrix.input import Heading
from exactgame.matrix.solution import FORMAT, VERSION, Solution
from exactgame.matrix.symbolic import Case, SymbolicSolution
from exactgame.numbers.text import format_decimal, format_fraction
from exactgame.reports.terminal import printable


def solution_json(solution: Solution | SymbolicSolution, digits: int) -> dict[str, object]:
    answer: dict[str, object]
    if isinstance(solution, SymbolicSolution):
        answer = {"symbols": solution.symbols, "cases": [asdict(case) for case in solution.cases]}
    else:
        answer = {
            "value": format_fraction(solution.value),
            "row": [format_fraction(chance) for chance in solution.row],
            "column": [format_fraction(chance) for chance in solution.column],
            "decimals": {
                "value": format_decimal(solution.value, digits),
                "row": [format_decimal(chance, digits) for chance in solution.row],
                "column": [format_decimal(chance, digits) for chance in solution.column],
            },
        }
    heading = {**vars(solution.heading), "constant": format_fraction(solution.heading.constant)}
    return {"format": FORMAT, "version": VERSION, **answer, **heading}


def solution_text(solution: Solution | SymbolicSolution, digits: int) -> str:
    title = [solution.heading.title] if solution.heading.title else []
    if isinstance(solution, SymbolicSolution):
        lines = [line for case in solution.cases for line in _case(case, solution.heading)][:-1]
    else:
        lines = list(_numbers(solution, digits))
    notes = [f"Note: {note}" for note in solution.heading.notes]
    return "\n".join(map(printable, title + lines + [""] * bool(notes) + notes))


def _numbers(solution: Solution, digits: int) -> Iterator[str]:
    def both(number: Fraction) -> str:
        return f"{format_decimal(number, digits)}  {format_fraction(number)}"

    heading = solution.heading
    yield f"value  {both(solution.value)}"
    if heading.constant:
        yield f"the column player gets  {both(heading.constant - solution.value)}"
    for player, strategy, labels in (
        ("row player (maximises)", solution.row, heading.row_labels),
        ("column player (minimises)", solution.column, heading.column_labels),
    ):
        yield from ("", player)
        names = [printable(name) for name in _names(labels, len(strategy))]
        width = max(map(len, names))
        for name, chance in zip(names, strategy, strict=True):
            yield f"  {name:<{width}}  {both(chance)}"
    yield ""
    yield "Checked exactly: each strategy guarantees the value against every reply."


def _case(case: Case, heading: Heading) -> Iterator[str]:
    yield f"{case.kind}, " + (
        f"if {' and '.join(case.conditions)}" if case.conditions else "always"
    )
    yield f"  value: {case.value}"
    for player, strategy, labels in (
        ("row", case.row, heading.row_labels),
        ("column", case.column, heading.column_labels),
    ):
        for name, chance in zip(_names(labels, 2), strategy, strict=True):
            if chance != "0":
                yield f"  {player} {name}: {chance}"
    yield ""


def _names(labels: Sequence[str] | None, count: int) -> list[str]:
    return [label or str(k) for k, label in enumerate(labels or [""] * count, 1)]
