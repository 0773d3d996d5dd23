"""A solved matrix game as text, and as the versioned JSON that `certify` reads."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from fractions import Fraction

from exactgame.formats.payoffs.game import Heading
from exactgame.formats.solution import numeric_answer, solution_document
from exactgame.matrix.solution import Solution
from exactgame.matrix.symbolic import Case, SymbolicSolution
from exactgame.numbers.text import format_chance, format_decimal, format_fraction
from exactgame.reports.reading import what_was_read
from exactgame.reports.terminal import printable

_MOST_STRATEGIES = 10  # a player with more strategies has only those in play listed


def solution_json(solution: Solution | SymbolicSolution, digits: int) -> dict[str, object]:
    answer: dict[str, object]
    if isinstance(solution, SymbolicSolution):
        answer = {"symbols": solution.symbols, "cases": [asdict(case) for case in solution.cases]}
    else:
        answer = numeric_answer(solution.value, solution.row, solution.column, digits)
    return solution_document(answer, solution.shape, solution.heading)


def solution_text(solution: Solution | SymbolicSolution, digits: int) -> str:
    heading = solution.heading
    if isinstance(solution, SymbolicSolution):
        lines = [line for case in solution.cases for line in _case(case, heading)][:-1]
    else:
        lines = list(_numbers(solution, digits))
    title = [heading.title] if heading.title else []
    return "\n".join(
        map(printable, [*title, *what_was_read(heading.reading, heading.notes), *lines])
    )


def _numbers(solution: Solution, digits: int) -> Iterator[str]:
    def both(number: Fraction, spell: Callable[[Fraction, int], str] = format_decimal) -> str:
        return f"{spell(number, digits)}  {format_fraction(number)}"

    heading = solution.heading
    yield f"value  {both(solution.value)}"
    if heading.constant:
        yield f"the column player gets  {both(heading.constant - solution.value)}"
    for player, strategy, labels in (
        ("row player (maximises)", solution.row, heading.row_labels),
        ("column player (minimises)", solution.column, heading.column_labels),
    ):
        yield from ("", player)
        listed = [
            (printable(name), chance)
            for name, chance in zip(_names(labels, len(strategy)), strategy, strict=True)
            if chance or len(strategy) <= _MOST_STRATEGIES
        ]
        width = max(len(name) for name, _ in listed)
        for name, chance in listed:
            yield f"  {name:<{width}}  {both(chance, format_chance)}"
        if rest := len(strategy) - len(listed):
            others = "other strategy is" if rest == 1 else f"other {rest:,} strategies are"
            yield f"  The {others} not played."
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
