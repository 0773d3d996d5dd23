"""A matrix pasted from NumPy, Python, MATLAB, Mathematica or R."""

import json
import re

from exactgame.errors import InputError
from exactgame.formats.text_rows import BRACKETS, TextRows, gather, split_sheet

_START = r"""(?x:
    (?: \s | (?:\#|//|```|>>>|import\ ).*+ )*+                # comments, fences and prompts
    (?: [\w.]++ (?:\[\d+\])? (?://\w+)? \ *+ (?::?=|:) \s*+ )?  # A =  or  Out[1]=
    (?: (?:\w+\.)? (?:(?:as)?array|[Mm]atrix|MatrixForm|tensor|DataFrame|Game) [(\[] \s*+ )?
)"""
_END = re.compile(r"(?:,\s*dtype=[\w.'\"]++)?\s*+[)\]]?(?:\s|;|```|//\s*+MatrixForm)*+")
_ROW = re.compile(r"\[[^\[\]]*+\]|\{[^{}:]*+\}|\([^()]*+\)")
_OPENING = re.compile(rf"{_START}[\[{{(]")
_OPENS_WITH_KEY = re.compile(r'[\s\[]*+\{\s*+"[^"]*+"\s*+:')  # JSON, even if it is broken
_NESTED = re.compile(rf"{_START}[\[{{(]\s*+((?:(?:{_ROW.pattern}|\.\.\.)[\s,;]*+)++)[\]}})]")
_FLAT = re.compile(rf"{_START}\[([^\[\]]++)\]")  # MATLAB's, with ; or a line break after rows
_CONTINUED = r"\.\.\. *\n"
_FLAT_ROW = re.compile(rf"(?:{_CONTINUED}|[^;\n])++")
_RESPELLINGS = [
    (r"(?<=[\s,;])(?:#|% *[^\W\d]).*", ""),  # comments
    (r"\b(?:Fraction|Rational)\((-?\d+), (\d+)\)", r"\1/\2"),
    (r"\b(?:np\.(?:float|int)\d+|Decimal)\(([^()]*)\)", r"\1"),
    (r"\*\^", "e"),  # Mathematica's 1.5*^-3
]


def pasted_matrix(text: str, name: str) -> TextRows | None:
    """None for any other text, and for JSON."""
    if "[,1]" in text[:1000]:  # R prints a table, with its labels in brackets
        return split_sheet(re.sub(r"\[,?(\d+),?\]", r"\1", text), name)
    if not _OPENING.match(text) or _OPENS_WITH_KEY.match(text) or _is_json(text):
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
    line, counted, rows = 1, 0, []
    for found in (_FLAT_ROW if is_flat else _ROW).finditer(text, *matrix.span(1)):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        row = re.sub(_CONTINUED, " ", found[0]) if is_flat else found[0][1:-1]
        rows.append((line, [c.strip(" \t\n'\"") for c in row.split("," if "," in row else None)]))
    return gather(TextRows(name, BRACKETS, {}), rows)


def _is_json(text: str) -> bool:
    """JSON Lines counts too."""
    try:
        json.JSONDecoder(parse_int=len, parse_float=len).raw_decode(text.lstrip())
    except (json.JSONDecodeError, RecursionError):
        return False
    return True
