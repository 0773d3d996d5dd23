"""A matrix pasted from NumPy, Python, MATLAB or Mathematica."""

import json
import re
from collections.abc import Iterator

from exactgame.errors import InputError
from exactgame.formats.text_rows import BRACKETS, TextRows, gather

_START = r"(?:\s|#.*+)*+(?:[\w.]++ *+:?= *+)?(?:[\w.]+[(\[]\s*+(?=[\[{(]))?"  # A = np.array(
_END = r"(?:,\s*dtype=[\w.'\"]++)?\s*[)\]]?\s*;?\s*"
_ROW = re.compile(r"\[[^\[\]]*+\]|\{[^{}:]*+\}|\([^()]*+\)")
_OPENING = re.compile(rf"{_START}[\[{{(]")
_NESTED = re.compile(rf"{_START}[\[{{(]\s*+((?:(?:{_ROW.pattern}|\.\.\.)[\s,;]*+)++)[\]}})]{_END}")
_FLAT = re.compile(rf"{_START}\[([^\[\]]++)\]{_END}")  # MATLAB's, with ; or a line break after rows
_FLAT_ROW = re.compile(r"(?:\.\.\. *\n|[^;\n])++")
_RESPELLINGS = [
    (r"(?<=[\s,])# .*", ""),
    (r"\b(?:Fraction|Rational)\((-?\d+), (\d+)\)", r"\1/\2"),
    (r"\b(?:np\.(?:float|int)\d+|Decimal)\(([^()]*)\)", r"\1"),
    (r"\*\^", "e"),  # Mathematica's 1.5*^-3
]


def pasted_matrix(text: str, name: str) -> TextRows | None:
    """None for any other text, and for JSON."""
    if not _OPENING.match(text) or _is_json(text):
        return None
    for pattern, replacement in _RESPELLINGS:
        text = re.sub(pattern, replacement, text)
    if nested := _NESTED.fullmatch(text):
        if "..." in nested[1]:
            raise InputError(f"{name}: '...' stands for entries that were left out; save them all")
        rows = ((row.start(), row[0][1:-1]) for row in _ROW.finditer(text, *nested.span(1)))
    elif flat := _FLAT.fullmatch(text):
        found = _FLAT_ROW.finditer(text, *flat.span(1))
        rows = ((row.start(), re.sub(r"\.\.\. *\n", " ", row[0])) for row in found)
    else:
        return None
    return gather(TextRows(name, BRACKETS, {}), _with_lines(rows, text))


def _is_json(text: str) -> bool:
    """JSON Lines counts too."""
    try:
        json.JSONDecoder(parse_int=len, parse_float=len).raw_decode(text.lstrip())
    except (json.JSONDecodeError, RecursionError):
        return False
    return True


def _with_lines(rows: Iterator[tuple[int, str]], text: str) -> Iterator[tuple[int, list[str]]]:
    line, counted = 1, 0
    for position, row in rows:
        line, counted = line + text.count("\n", counted, position), position
        yield line, [cell.strip().strip("'\"") for cell in row.split("," if "," in row else None)]
