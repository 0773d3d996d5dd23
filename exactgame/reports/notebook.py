"""Records as HTML, for Jupyter. All text is escaped."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from itertools import islice
from typing import Any

from exactgame.checkers.strategies import Certificate
from exactgame.formats.trees.solution import TreeSolution
from exactgame.guess_it.lecture import Explanation
from exactgame.guess_it.rules.audit import AuditReport
from exactgame.guess_it.theorems.prove import ProofReport
from exactgame.judge.records import CaseFiles, CheckReport
from exactgame.limits import DEFAULT_DIGITS
from exactgame.matrix.solution import Solution
from exactgame.matrix.symbolic import SymbolicSolution
from exactgame.record import Record
from exactgame.reports.audit import audit_text
from exactgame.reports.cases import cases_text
from exactgame.reports.certify import certificate_text
from exactgame.reports.check import check_text
from exactgame.reports.game_proof import game_proof_text
from exactgame.reports.lecture import lecture_text
from exactgame.reports.policy import policy_text
from exactgame.reports.prove import proof_text
from exactgame.reports.solve import solution_text
from exactgame.reports.stage_view import stage_text
from exactgame.reports.table_layout import Markup, blocks, legend, title
from exactgame.reports.terminal import printable
from exactgame.reports.tree import tree_certificate_text, tree_solution_text
from exactgame.reports.value import value_lines
from exactgame.reports.value_formula import formula_text
from exactgame.reports.verify import verify_text
from exactgame.theorems.records import GameProof
from exactgame.trees.certify import TreeCertificate
from exactgame.values.policy_report import PolicyReport
from exactgame.values.stage_view import StageView
from exactgame.values.state_value import StateResidue, StateValue
from exactgame.values.table import Table
from exactgame.values.value_formula import ValueFormula
from exactgame.values.verify_report import VerifyReport

_MOST_ROWS, _MOST_COLUMNS = 40, 12
# Two dollar signs in a user's text would otherwise be typeset as a formula.
_NO_MATHS = 'class="tex2jax_ignore mathjax_ignore"'

_AS_TEXT: dict[type, Callable[[Any], str]] = {
    Explanation: lecture_text,
    StageView: stage_text,
    VerifyReport: verify_text,
    AuditReport: audit_text,
    ProofReport: proof_text,
    GameProof: game_proof_text,
    CheckReport: check_text,
    CaseFiles: cases_text,
    ValueFormula: formula_text,
    Solution: partial(solution_text, digits=DEFAULT_DIGITS),
    SymbolicSolution: partial(solution_text, digits=DEFAULT_DIGITS),
    PolicyReport: policy_text,
    Certificate: partial(certificate_text, digits=DEFAULT_DIGITS),
    TreeSolution: partial(tree_solution_text, digits=DEFAULT_DIGITS),
    TreeCertificate: partial(tree_certificate_text, digits=DEFAULT_DIGITS),
}


def record_html(record: Record) -> str:
    if isinstance(record, Table):
        body = _table_html(record)
    elif isinstance(record, StateValue | StateResidue):
        body = f"<table>{_rows(value_lines(record), 'left')}</table>"
    else:
        body = f"<pre>{escape(_AS_TEXT[type(record)](record))}</pre>"
    return f"<div {_NO_MATHS}>{body}</div>"


def _table_html(table: Table[Any]) -> str:
    corner = _corner(table)
    ((header, *rows),) = blocks(corner, Markup(printable, str, width=lambda cell: 0))
    shown = f"; {len(corner):,} of {len(table):,} states shown" * (len(corner) < len(table))
    head = "".join(f"<th>{escape(name)}</th>" for name in header)
    return (
        f"<p>{escape(printable(title(table)))}<br>({escape(legend(table, '~'))}{shown})</p>"
        f"<table><thead><tr>{head}</tr></thead><tbody>{_rows(rows, 'right')}</tbody></table>"
    )


def _corner(table: Table[Any]) -> Table[Any]:
    """No more of the table is computed than is shown."""
    selection = table.selection
    if selection.listed is not None or selection.bounds is None:
        listed = tuple(islice(selection, _MOST_ROWS))
        return replace(table, selection=replace(selection, listed=listed, free=None))
    down = len(selection.bounds) - 1
    most = [int(_MOST_ROWS ** (1 / down))] * down + [_MOST_COLUMNS] if down else [_MOST_ROWS]
    bounds = [min(b, selection.least + n - 1) for b, n in zip(selection.bounds, most, strict=True)]
    return replace(table, selection=replace(selection, bounds=tuple(bounds)))


def _rows(rows: Iterable[Sequence[str]], align: str) -> str:
    def line(label: str, *cells: str) -> str:
        data = "".join(f'<td style="text-align:{align}">{escape(cell)}</td>' for cell in cells)
        return f"<tr><th>{escape(label)}</th>{data}</tr>"

    return "".join(line(*row) for row in rows)
