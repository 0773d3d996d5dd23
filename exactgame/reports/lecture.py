"""The card game's lecture as text or as a LaTeX document. One script of steps serves both."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

import sympy

from exactgame.guess_it.definition import COLUMN_LABELS, ROW_LABELS
from exactgame.guess_it.lecture import Explanation
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.rational import Scalar
from exactgame.reports.json_output import quantity_json
from exactgame.reports.latex import latex_document, latex_equation

_PAGE_WIDTH = 88


class _Step(NamedTuple):
    prose: str  # formulas in it stand between dollar signs
    lines: tuple[tuple[str, str | None], ...] = ()  # a formula, and the term that it equals
    shows_matrix: bool = False


def _steps(explanation: Explanation) -> list[_Step]:
    if explanation.state and 0 in explanation.state:
        return [_edge_step(*explanation.state)]
    x, y = explanation.state or ("x", "y")
    fewer_x, fewer_y = (n - 1 if isinstance(n, int) else f"{n}-1" for n in (x, y))
    if explanation.state:
        no_saddle = "The payoffs above have $a < b$, $d < b$, $d < c$ and $a < c$."
    else:
        no_saddle = (
            "Clearly $a < b$, $d < b$ and $a < c$. And $d < c$ means $yA < (y+1)B$, which holds "
            "because $A <= B$: that is the diagonal lemma, which exactgame prove checks."
        )
    return [
        _Step(
            f"The mover holds ${x}$ and the opponent ${y}$ of the cards; one more lies face down. "
            "If play goes on, the opponent moves next, and wins with chance $A$ after having to "
            "show a card, or $B$ after seeing through a bluff.",
            ((f"A = f({fewer_y}, {x})", "A"), (f"B = f({y}, {fewer_x})", "B")),
        ),
        _Step(
            "The mover asks honestly for an unseen card, or bluffs by naming one in hand. An "
            "opponent who lacks the card calls, guessing that it is the hidden one, or doubts. "
            "An honest question finds the hidden card with chance $1/(y+1)$, and then wins if "
            "doubted and loses if called. A called bluff wins. So the mover wins with chance:",
            (
                ("a = (1 - A) y/(y+1)", "a"),
                ("b", "b"),
                ("c = a + 1/(y+1)", "c"),
                ("d = 1 - B", "d"),
            ),
            shows_matrix=True,
        ),
        _Step(
            f"{no_saddle} So in every cell one player would rather switch: there is no saddle "
            "point, and both must mix."
        ),
        _Step(
            "The mover bluffs with the chance $s$ that makes calling and doubting equally good.",
            (("(1 - s) a + s b = (1 - s) c + s d", None), ("s = (c - a)/(c - a + b - d)", "bluff")),
        ),
        _Step(
            "The opponent calls with the chance $t$ that makes asking and bluffing equally good.",
            (("t a + (1 - t) c = t b + (1 - t) d", None), ("t = (c - d)/(c - a + b - d)", "call")),
        ),
        _Step(
            "The value is the mover's payoff against either reply.",
            ((f"f({x}, {y}) = (1 - s) a + s b", "value"),),
        ),
        _Step(
            "Guessing the hidden card at once is no better.",
            ((f"f({x}, {y}) >= 1/(y+1)", "guess"),),
        ),
    ]


def _edge_step(x: int, y: int) -> _Step:
    if y == 0:
        prose = "The opponent has no cards, so the one unseen card is the hidden one: guess it."
    else:
        prose = (
            f"The mover has no cards, so the opponent knows the hidden one and would win next "
            f"turn. The mover must guess now, among ${y + 1}$ unseen cards."
        )
    return _Step(prose, ((f"f({x}, {y})", "value"),))


def _title(explanation: Explanation) -> str:
    if explanation.state is None:
        return "The stage game of Guess It, for $x, y >= 1$"
    return "Guess It at $x = {}$, $y = {}$".format(*explanation.state)


def _plain(term: Scalar) -> str:
    return str(term if isinstance(term, Quantity) else sympy.sstr(term, order="none"))


def _is_rounded(term: Scalar) -> bool:
    return isinstance(term, Quantity) and term.short_fraction is None


def lecture_text(explanation: Explanation) -> str:
    parts = [_title(explanation)]
    for number, step in enumerate(_steps(explanation), 1):
        # No-break spaces keep each formula on one line.
        prose = re.sub(r"\$(.*?)\$", lambda formula: formula[1].replace(" ", "\xa0"), step.prose)
        wrapped = textwrap.fill(f"{number}. {prose}", _PAGE_WIDTH, subsequent_indent="   ")
        parts.append(wrapped.replace("\xa0", " "))
        if step.shows_matrix:
            top = f"{'':12}  {COLUMN_LABELS[0]:>5} {COLUMN_LABELS[1]:>5}"
            rows = (f"{label:12}  {left:>5} {right:>5}" for label, left, right in _matrix_rows())
            parts.append(textwrap.indent("\n".join([top, *rows]), " " * 5))
        lines = []
        for formula, term in _equations(step, explanation):
            ending = f" ~ {term.decimal}" if _is_rounded(term) else f" = {_plain(term)}"
            lines.append(f"     {formula}{'' if term is None else ending}")
        parts += ["\n".join(lines)] if lines else []
    return "\n\n".join(parts).replace("$", "")


def lecture_latex(explanation: Explanation) -> str:
    body = [f"\\section*{{{_relations(_title(explanation))}}}\n\\begin{{enumerate}}\n"]
    for step in _steps(explanation):
        body.append(f"\\item {_relations(step.prose)}\n")
        if step.shows_matrix:
            rows = (f"{label} & ${left}$ & ${right}$" for label, left, right in _matrix_rows())
            body.append(
                f"\\begin{{center}}\\begin{{tabular}}{{l|cc}}\n & {' & '.join(COLUMN_LABELS)} "
                "\\\\ \\hline\n" + " \\\\\n".join(rows) + "\n\\end{tabular}\\end{center}\n"
            )
        for formula, term in _equations(step, explanation):
            if isinstance(term, Quantity):
                body.append(latex_equation(_relations(formula), str(term)))
            else:
                ending = "" if term is None else f" = {sympy.latex(term, order='none')}"
                body.append(f"\\[ {_relations(formula)}{ending} \\]\n")
    return "".join(latex_document([*body, "\\end{enumerate}\n"])).rstrip()


def lecture_json(explanation: Explanation) -> dict[str, object]:
    terms = {
        name: quantity_json(term) if isinstance(term, Quantity) else str(term)
        for name, term in explanation.terms.items()
    }
    return {"state": explanation.state, **terms}


def _equations(step: _Step, explanation: Explanation) -> Iterator[tuple[str, Scalar]]:
    for formula, name in step.lines:
        # In general these terms would only repeat the formulas that define them.
        repeats = explanation.state is None and name in ("A", "B", "a", "c", "d", "guess")
        yield formula, None if name is None or repeats else explanation.terms[name]


def _matrix_rows() -> Iterator[tuple[str, str, str]]:
    return zip(ROW_LABELS, "ab", "cd", strict=True)


def _relations(text: str) -> str:
    return text.replace("<=", r"\le").replace(">=", r"\ge")
