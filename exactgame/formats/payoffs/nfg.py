"""Gambit's .nfg files, with a list of payoffs or a list of outcomes."""

import re
from fractions import Fraction

from exactgame.errors import InputError, placed
from exactgame.formats.gambit import COMMENT, LIST, STRING, WHOLE, WORD, Scanner, names
from exactgame.formats.payoffs.game import Heading, MatrixGame
from exactgame.numbers.text import format_fraction, parse_number, quoted

_OPENING = re.compile(r'\s*NFG\s+[0-9]+\s+[A-Za-z]\s*"')
_OPEN, _CLOSE = ("{", r"\{"), ("}", r"\}")
_STRATEGIES = ("a number of strategies, or their names", rf"(?:(?!0+\b){WHOLE}|({LIST}))")
_PAYOFF = ("a payoff", f"({WORD})")

_Cell = tuple[int, Fraction, Fraction]  # where in the text it is given, and both payoffs


def looks_like_nfg(text: str) -> bool:
    return _OPENING.match(text) is not None


def read_nfg(text: str, name: str) -> MatrixGame:
    file = Scanner(text)
    with placed(lambda: f"{name}, {file.line()}"):
        title, _ = file.header("NFG", 1)
        file.take(_OPEN)
        (rows, left), (columns, top) = _strategies(file), _strategies(file)
        file.take(_CLOSE, COMMENT)
        read = _outcomes if file.next == "{" else _payoffs
        cells = read(file, rows * columns)
        file.take((f"the end of the file after {rows}×{columns} cells", r"\Z"))
    table = [cells[i::rows] for i in range(rows)]  # the first player's strategy varies fastest

    def place(i: int, j: int) -> str:
        return f"{name}, {file.line(table[i][j][0])}, row {i + 1}, column {j + 1}"

    constant = cells[0][1] + cells[0][2]
    for index, (_, first, second) in enumerate(cells):
        if first + second != constant:
            here, there = (quoted(format_fraction(s))[1:-1] for s in (first + second, constant))
            raise InputError(
                f"{place(index % rows, index // rows)}: the payoffs sum to {here} but in the first"
                f" cell to {there}; only constant-sum games are solved"
            )
    reading = f"Read a {rows}×{columns} game in Gambit's format."
    heading = Heading(title or None, left, top, constant, reading=reading)
    return MatrixGame([[cell[1] for cell in row] for row in table], heading, place)


def _strategies(file: Scanner) -> tuple[int, tuple[str, ...] | None]:
    count, listed = file.take(_STRATEGIES)
    if count:
        return int(count), None
    if not (labels := names(listed)):
        raise InputError("a player has no strategies")
    return len(labels), labels


def _payoffs(file: Scanner, count: int) -> list[_Cell]:
    pairs = (map(parse_number, file.take(_PAYOFF, _PAYOFF)) for _ in range(count))
    return [(file.start, first, second) for first, second in pairs]


def _outcomes(file: Scanner, count: int) -> list[_Cell]:
    outcomes, cells = [], []
    file.take(_OPEN)
    while file.next != "}":
        file.take(_OPEN, ("a name in quotes", STRING))
        outcomes += _payoffs(file, 1)
        file.take(_CLOSE)
    file.take(_CLOSE)
    meaning = f"an outcome from 0 to {len(outcomes)}"
    for _ in range(count):
        if (number := int(*file.take((meaning, WHOLE)))) > len(outcomes):
            raise InputError(f"expected {meaning}, but found {number}")
        cells.append(outcomes[number - 1] if number else (file.start, Fraction(0), Fraction(0)))
    return cells
