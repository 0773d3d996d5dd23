"""Tables as LaTeX: a whole document, or a fragment for another document to `\\input`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from exactgame.errors import LimitError
from exactgame.reports.latex import latex_cell, latex_document, latex_text, latex_width
from exactgame.reports.table_layout import Block, Markup, blocks, legend, title
from exactgame.reports.terminal import printable
from exactgame.values.table import Table

MAX_LATEX_DECIMALS = 100
DOCUMENT_WIDTH = 100  # in digits of the small type that the document uses
_FRAGMENT_WIDTH = 60  # in digits across a plain article's text


def table_latex(table: Table[Any], *, fragment: bool, frac: bool) -> Iterator[str]:
    """With `frac`, a fraction is set with a bar, and not with a slash."""
    if table.digits > MAX_LATEX_DECIMALS:
        raise LimitError(f"a LaTeX table holds at most {MAX_LATEX_DECIMALS} --digits; use CSV")
    width = _FRAGMENT_WIDTH if fragment else DOCUMENT_WIDTH
    page = blocks(table, Markup(latex_text, partial(latex_cell, frac=frac), latex_width, width))
    if fragment:
        return _fragment(table, page, frac)
    return latex_document(_body(table, page, frac))


def _body(table: Table[Any], page: list[Block], frac: bool) -> Iterator[str]:
    explained = legend(table, r"$\approx$")
    yield f"\\raggedright {latex_text(title(table))}\\\\\n({explained})\n\n\\footnotesize\n"
    for block in page:
        yield from latex_block(block, frac=frac)


def _fragment(table: Table[Any], page: list[Block], frac: bool) -> Iterator[str]:
    """It needs no package, and leaves the caption to the document."""
    explained = legend(table, r"\approx")
    yield f"% {latex_text(printable(title(table)))}\n% ({explained})\n"
    for number, block in enumerate(page):
        yield "\\par\\medskip\n" * (number > 0) + "\\noindent\n"
        yield from latex_block(block, fragment=True, frac=frac)


def latex_block(block: Block, *, fragment: bool = False, frac: bool = False) -> Iterator[str]:
    header, *rows = block
    environment, placement = ("tabular", "") if fragment else ("longtable", "[l]")
    yield f"\\begin{{{environment}}}{placement}{{r|{'r' * (len(header) - 1)}}}\n"
    yield f"{' & '.join(header)} \\\\ \\hline\n" + "\\endhead\n" * (not fragment)
    room = "\\rule[-1.2ex]{0pt}{3.8ex}" * frac  # or the fractions of two rows would touch
    yield from (f"{room}{' & '.join(row)} \\\\\n" for row in rows)
    yield f"\\end{{{environment}}}\n"
