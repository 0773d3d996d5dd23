"""A state of a user's game with its matrix and solution, as text, LaTeX and JSON."""

from exactgame.numbers.text import format_bound
from exactgame.reports.json_output import quantity_json
from exactgame.reports.latex import (
    latex_cell,
    latex_document,
    latex_equation,
    latex_text,
    latex_width,
)
from exactgame.reports.table_latex import DOCUMENT_WIDTH, latex_block
from exactgame.reports.table_layout import Block, Markup, cut_to_page
from exactgame.reports.table_pages import padded
from exactgame.reports.terminal import printable
from exactgame.reports.value import gap_meaning, value_json, value_text
from exactgame.states import Coordinate
from exactgame.states.spelling import format_coordinate
from exactgame.values.stage_view import StageView
from exactgame.values.state_value import Strategy

_MATRIX = "The row player maximises. The entries have the true values of other states put in."
_NO_MATRIX = "No matrix game is played here: stage returns a number."


def stage_text(view: StageView) -> str:
    parts = [printable(_title(view)), _MATRIX if view.matrix else _NO_MATRIX]
    for block in _blocks(view, Markup(printable, str)):
        parts.append("\n".join(f"  {'  '.join(row)}".rstrip() for row in padded(block)))
    return "\n\n".join([*parts, value_text(view.solution)])


def stage_latex(view: StageView) -> str:
    solution = view.solution
    body = [f"\\section*{{{latex_text(_title(view))}}}\n{_MATRIX if view.matrix else _NO_MATRIX}\n"]
    markup = Markup(latex_text, latex_cell, latex_width, DOCUMENT_WIDTH)
    body.append("\n{\\footnotesize\n")
    for block in _blocks(view, markup) + _strategy_blocks(view, markup):
        body += latex_block(block)
    arguments = ", ".join(map(_in_formula, view.state))
    body += ["}\n", latex_equation(f"f({arguments})", str(solution.value))]
    if (row := solution.strategies()["row"]) and row.gap:
        body.append(f"The gap is at most {format_bound(row.gap)}: {gap_meaning(_played(view))}\n")
    return "".join(latex_document(body)).rstrip()


def stage_json(view: StageView) -> dict[str, object]:
    matrix = [[quantity_json(entry) for entry in row] for row in view.matrix]
    return value_json(view.solution) | {"matrix": matrix or None}


def _in_formula(coordinate: Coordinate) -> str:
    text = format_coordinate(coordinate)
    return text if isinstance(coordinate, int) else f"\\mbox{{{latex_text(text)}}}"


def _title(view: StageView) -> str:
    named = zip(view.coordinates, view.state, strict=True)
    where = ", ".join(f"{name} = {format_coordinate(value)}" for name, value in named)
    return f"{view.game} at {where}" if where else view.game


def _blocks(view: StageView, markup: Markup) -> list[Block]:
    if not view.matrix:
        return []
    rows = _names(view.moves[0], len(view.matrix), markup)
    columns = _names(view.moves[1], len(view.matrix[0]), markup)
    grid = [["", *columns]]
    for name, row in zip(rows, view.matrix, strict=True):
        grid.append([name, *(markup.number(str(entry)) for entry in row)])
    return cut_to_page(grid, markup)


def _strategy_blocks(view: StageView, markup: Markup) -> list[Block]:
    def block(player: str, strategy: Strategy) -> Block:
        named = zip(
            _names(strategy.labels, len(strategy.chances), markup), strategy.chances, strict=True
        )
        return [[player, "chance"], *([name, markup.number(str(chance))] for name, chance in named)]

    return [block(*played) for played in _played(view).items()]


def _played(view: StageView) -> dict[str, Strategy]:
    return {player: strategy for player, strategy in view.solution.strategies().items() if strategy}


def _names(labels: tuple[str, ...], count: int, markup: Markup) -> list[str]:
    return [*map(markup.name, labels)] or [*map(str, range(1, count + 1))]
