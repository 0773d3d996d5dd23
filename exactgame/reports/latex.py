"""What LaTeX output has in common."""

import re
from collections.abc import Iterable, Iterator

from exactgame.errors import LimitError

MAX_CELL_DIGITS = 1000  # a table's row cannot break across pages

_LINE_DIGITS = 40


def latex_document(body: Iterable[str]) -> Iterator[str]:
    """A file that compiles as it is, with packages from every TeX installation."""
    yield "\\documentclass{article}\n\\usepackage[margin=2cm]{geometry}\n\\usepackage{longtable}\n"
    yield "\\begin{document}\n"
    yield from body
    yield "\\end{document}\n"


def latex_text(text: str) -> str:
    """A user's text: whatever TeX might act on, or lack a glyph for, is set by its code."""

    def escaped(match: re.Match[str]) -> str:
        code = ord(match[0])
        return rf"{{\ttfamily\char{code}}}" if 32 < code < 127 else f"(U+{code:04X})"

    return re.sub(r"[^A-Za-z0-9 ,.:()-]|-(?=-)", escaped, text)


def latex_cell(number: str, *, frac: bool = False) -> str:
    """`5/9`, `0.556` or `~0.556` in a table. A long number takes several lines."""
    if len(number) > MAX_CELL_DIGITS:
        raise LimitError(f"a LaTeX table holds numbers of {MAX_CELL_DIGITS:,} digits; use CSV")
    if frac and (parts := re.fullmatch("(-?)([0-9]+)/([0-9]+)", number)):
        return rf"${parts[1]}\frac{{{parts[2]}}}{{{parts[3]}}}$"
    if parts := re.fullmatch(r"(~?[0-9.]+)e(-[0-9]+)", number):
        return rf"${_pieces(parts[1])[0]} \cdot 10^{{{parts[2]}}}$"
    lines = [f"${line}$" for line in _pieces(number)]
    if len(lines) == 1:
        return lines[0]
    return r"\begin{tabular}[t]{@{}l@{}}" + r"\\".join(lines) + r"\end{tabular}"


def latex_width(cell: str) -> int:
    """About how many digits would take the room of a cell's widest line."""
    parts = re.split(r"\\\\|\}\{", cell.replace("{@{}l@{}}", ""))
    return max(len(re.sub(r"\\(begin|end)\{tabular\}|\\[a-z]+", " ", part)) for part in parts)


def latex_equation(formula: str, number: str) -> str:
    """A displayed `formula = number`, or `≈` for a rounded one. A long number breaks into lines."""
    pieces = _pieces(number if number.startswith("~") else f"= {number}")
    if len(pieces) == 1:
        return f"\\[ {formula} {pieces[0]} \\]\n"
    broken = "\\allowbreak\n".join(pieces)
    return f"\\begin{{flushleft}}${formula} {broken}$\\end{{flushleft}}\n"


def _pieces(number: str) -> list[str]:
    starts = range(0, len(number), _LINE_DIGITS)
    return [number[start : start + _LINE_DIGITS].replace("~", r"\approx ") for start in starts]
