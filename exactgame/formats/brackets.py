"""A matrix pasted from NumPy, Python, MATLAB or Mathematica."""

import re

from exactgame.errors import InputError
from exactgame.formats.cell_table import Rows, filled

_START = r"""(?x:
    (?: \s | (?:\#|//|```|>>>|import\ ).*+ )*+                # comments, fences and prompts
    (?: [\w.]++ (?:\[\d+\])? (?://\w+)? \ *+ (?::?=|:) \s*+ )?  # A =  or  Out[1]=
    (?: (?:\w+\.)? (?:(?:as)?array|[Mm]atrix|MatrixForm|tensor|DataFrame|Game) [(\[] \s*+ )?
)"""
_END = re.compile(r"(?:,\s*dtype=[\w.'\"]++)?\s*+[)\]]?(?:\s|;|```|//\s*+MatrixForm)*+")
_ROW = re.compile(r"\[[^\[\]]*+\]|\{[^{}:]*+\}|\([^()]*+\)")
_OPENING = re.compile(rf"{_START}[\[{{(]")
_NESTED = re.compile(rf"{_START}[\[{{(]\s*+((?:(?:{_ROW.pattern}|\.\.\.)[\s,;]*+)++)[\]}})]")
_FLAT = re.compile(rf"{_START}\[([^\[\]:]++)\]")  # MATLAB's, with ; or a line break after rows
_RESPELLINGS = [
    (r"(?<=[\s,;])(?:#|% *[^\W\d]).*", ""),  # comments
    (r"\b(?:Fraction|Rational)\((-?\d+), (\d+)\)", r"\1/\2"),
    (r"\b(?:np\.(?:float|int)\d+|Decimal)\(([^()]*)\)", r"\1"),
    (r"\.\.\. *\n(?!\s*[\[{(])", " "),  # MATLAB's continued line
    (r"\*\^", "e"),  # Mathematica's 1.5*^-3
]


def pasted_matrix(text: str, name: str) -> Rows | None:
    """Its rows, as JSON would give them. None for any other text."""
    if not _OPENING.match(text):
        return None
    for pattern, replacement in _RESPELLINGS:
        text = re.sub(pattern, replacement, text)
    if not (matrix := _NESTED.match(text) or _FLAT.match(text)):
        return None
    is_flat = matrix.re is _FLAT
    if not _END.fullmatch(text, matrix.end()):
        if (is_flat and ";" not in matrix[1]) or matrix[0].endswith(")"):
            return None  # a label or a formula in brackets
        raise InputError(f"{name}: more follows the matrix; give its entries and nothing else")
    if "..." in matrix[1] and not is_flat:
        raise InputError(f"{name}: '...' stands for entries that were left out; save them all")
    lines = re.split("[;\n]", matrix[1]) if is_flat else [r[1:-1] for r in _ROW.findall(matrix[1])]
    pieces = (line.split("," if "," in line else None) for line in lines)
    rows = (filled([cell.strip(" \t\n'\"") for cell in row]) for row in pieces)
    return list(filter(None, rows))
