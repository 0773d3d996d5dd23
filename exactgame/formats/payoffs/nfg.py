"""Gambit's .nfg files, with a list of payoffs or a list of outcomes."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from exactgame.errors import InputError
from exactgame.formats.payoffs.game import Heading, MatrixGame
from exactgame.numbers.text import format_fraction, parse_number, quoted

_OPENING = re.compile(r'\s*NFG\s+[0-9]+\s+[A-Za-z]\s*"')
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[{}"]|[^\s{}",]++', re.DOTALL)

_Item = TypeVar("_Item")
_Cell = tuple[int, Fraction, Fraction]  # where in the text it is given, and both payoffs


def looks_like_nfg(text: str) -> bool:
    return _OPENING.match(text) is not None


def read_nfg(text: str, name: str) -> MatrixGame:
    tokens = _Tokens(text, name)
    for expected in "NFG", "1", "R or D":
        tokens.take(expected, expected.replace(" or ", "|"))
    title, players = tokens.string(), tokens.listed(tokens.string)
    if len(players) != 2:
        raise tokens.error(f"only two-player games are solved, and this has {len(players)}")
    tokens.take("{", "{")
    (rows, left), (columns, top) = tokens.strategies(), tokens.strategies()
    tokens.take("}", "}")
    if tokens.next.startswith('"'):
        tokens.string()  # a comment
    outcomes = tokens.listed(tokens.outcome) if tokens.next == "{" else None
    cells = [tokens.cell(outcomes) for _ in range(rows * columns)]
    tokens.take(f"the end of the file after {rows}×{columns} cells", "")

    def place(i: int, j: int) -> str:
        # The first player's strategy varies fastest.
        return f"{tokens.place(cells[j * rows + i][0])}, row {i + 1}, column {j + 1}"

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
    return MatrixGame([[cell[1] for cell in cells[i::rows]] for i in range(rows)], heading, place)


class _Tokens:
    def __init__(self, text: str, name: str) -> None:
        self._text, self._name, self._matches = text, name, _TOKEN.finditer(text)
        self.next, self._next_position = "", 0
        self.take("", "")

    def take(self, meaning: str, pattern: str) -> str:
        """The next token, which must match the pattern."""
        token, self.position = self.next, self._next_position
        if not re.fullmatch(pattern, token, re.DOTALL):
            found = quoted(token) if token else "the end of the file"
            raise self.error(f"expected {meaning}, but found {found}")
        match = next(self._matches, None)
        self.next, self._next_position = (match[0], match.start()) if match else ("", self.position)
        if self.next == '"':
            raise InputError(f'{self.place(self._next_position)}: a quote (") is never closed')
        return token

    def place(self, position: int) -> str:
        line = self._text.count("\n", 0, position) + 1
        return f"{self._name}, line {line}"

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.place(self.position)}: {cause}")

    def listed(self, item: Callable[[], _Item]) -> list[_Item]:
        self.take("{", "{")
        items = []
        while self.next != "}":
            items.append(item())
        self.take("}", "}")
        return items

    def string(self) -> str:
        return re.sub(r'\\(["\\])', r"\1", self.take("a name in quotes", '".*')[1:-1])

    def strategies(self) -> tuple[int, tuple[str, ...] | None]:
        if self.next != "{":
            return int(self.take("a number of strategies", "0{0,8}[1-9][0-9]{0,8}")), None
        if not (labels := self.listed(self.string)):
            raise self.error("a player has no strategies")
        return len(labels), tuple(labels)

    def outcome(self) -> _Cell:
        self.take("{", "{")
        self.string()
        cell = self.cell(None)
        self.take("}", "}")
        return cell

    def cell(self, outcomes: list[_Cell] | None) -> _Cell:
        if outcomes is None:
            return self._next_position, self._payoff(), self._payoff()
        meaning = f"an outcome from 0 to {len(outcomes)}"
        if (number := int(self.take(meaning, "[0-9]{1,9}"))) > len(outcomes):
            raise self.error(f"expected {meaning}, but found {number}")
        return outcomes[number - 1] if number else (self.position, Fraction(0), Fraction(0))

    def _payoff(self) -> Fraction:
        token = self.take("a payoff", "[^{}]+")
        try:
            return parse_number(token)
        except InputError as error:
            raise type(error)(f"{self.place(self.position)}: {error}") from None
