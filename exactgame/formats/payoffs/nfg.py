"""Gambit's .nfg files, with a list of payoffs or a list of outcomes."""

import re
from fractions import Fraction

from exactgame.errors import InputError
from exactgame.formats.payoffs.game import Heading, MatrixGame
from exactgame.numbers.text import format_fraction, parse_number, quoted

_OPENING = re.compile(r'\s*(NFG|EFG)\s+[0-9]+\s+[A-Za-z]\s*"')
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[{}"]|[^\s{}",]++', re.DOTALL)
_WHOLE = re.compile(r"[0-9]{1,9}")

_Cell = tuple[Fraction, Fraction, int]  # both payoffs, and where in the text they are given


def looks_like_gambit(text: str) -> bool:
    return _OPENING.match(text) is not None


def read_nfg(text: str, name: str) -> MatrixGame:
    tokens = _Tokens(text, name)
    title = _read_header(tokens)
    (rows, row_labels), (columns, column_labels) = _read_strategies(tokens)
    if tokens.next.startswith('"'):
        tokens.string()  # a comment
    read_body = _read_outcomes if tokens.next == "{" else _read_payoffs
    cells = read_body(tokens, rows * columns)
    if tokens.next:
        raise tokens.unexpected(f"the end of the file after {rows}×{columns} cells")

    def place(i: int, j: int) -> str:
        # The first player's strategy varies fastest.
        return f"{tokens.place(cells[j * rows + i][2])}, row {i + 1}, column {j + 1}"

    constant = cells[0][0] + cells[0][1]
    for index, (first, second, _) in enumerate(cells):
        if first + second != constant:
            raise InputError(
                f"{place(index % rows, index // rows)}: the payoffs sum to {_short(first + second)}"
                f" but in the first cell to {_short(constant)}; only constant-sum games are solved"
            )
    payoffs: list[list[Fraction | str]] = [
        [cell[0] for cell in cells[i::rows]] for i in range(rows)
    ]
    reading = f"Read a {rows}×{columns} game in Gambit's format."
    heading = Heading(title or None, row_labels, column_labels, constant, reading=reading)
    return MatrixGame(payoffs, heading, place)


class _Tokens:
    def __init__(self, text: str, name: str) -> None:
        self._text, self._name, self._matches = text, name, _TOKEN.finditer(text)
        self.next, self.position = "", 0
        self.take()

    def take(self) -> str:
        token, match = self.next, next(self._matches, None)
        self.next, self.position = (match[0], match.start()) if match else ("", self.position)
        if self.next == '"':
            raise InputError(f'{self.place(self.position)}: a quote (") is never closed')
        return token

    def place(self, position: int) -> str:
        line = self._text.count("\n", 0, position) + 1
        return f"{self._name}, line {line}"

    def unexpected(self, expected: str) -> InputError:
        found = quoted(self.next) if self.next else "the end of the file"
        return InputError(f"{self.place(self.position)}: expected {expected}, but found {found}")

    def expect(self, *choices: str) -> None:
        if self.next not in choices:
            raise self.unexpected(" or ".join(choices))
        self.take()

    def string(self) -> str:
        if not self.next.startswith('"'):
            raise self.unexpected("a name in quotes")
        return re.sub(r'\\(["\\])', r"\1", self.take()[1:-1])

    def strings(self) -> tuple[str, ...]:
        self.expect("{")
        strings = []
        while self.next != "}":
            strings.append(self.string())
        self.take()
        return tuple(strings)

    def whole(self, meaning: str, allowed: range) -> int:
        if not _WHOLE.fullmatch(self.next) or int(self.next) not in allowed:
            raise self.unexpected(meaning)
        return int(self.take())

    def payoff(self) -> Fraction:
        if self.next in ("", "{", "}"):
            raise self.unexpected("a payoff")
        try:
            payoff = parse_number(self.next)
        except InputError as error:
            raise type(error)(f"{self.place(self.position)}: {error}") from None
        self.take()
        return payoff


def _read_header(tokens: _Tokens) -> str:
    if tokens.next == "EFG":
        raise InputError(
            f"{tokens.place(tokens.position)}: this is a game tree;"
            " export its strategic form from Gambit as .nfg"
        )
    tokens.expect("NFG")
    tokens.expect("1")
    tokens.expect("R", "D")
    title, position = tokens.string(), tokens.position
    players = len(tokens.strings())
    if players != 2:
        raise InputError(
            f"{tokens.place(position)}: only two-player games are solved, and this has {players}"
        )
    return title


def _read_strategies(tokens: _Tokens) -> list[tuple[int, tuple[str, ...] | None]]:
    tokens.expect("{")
    players: list[tuple[int, tuple[str, ...] | None]] = []
    for _ in range(2):
        if tokens.next != "{":
            players.append((tokens.whole("a number of strategies", range(1, 10**9)), None))
        elif labels := tokens.strings():
            players.append((len(labels), labels))
        else:
            raise InputError(f"{tokens.place(tokens.position)}: a player has no strategies")
    tokens.expect("}")
    return players


def _read_payoffs(tokens: _Tokens, count: int) -> list[_Cell]:
    cells = []
    for _ in range(count):
        position = tokens.position
        cells.append((tokens.payoff(), tokens.payoff(), position))
    return cells


def _read_outcomes(tokens: _Tokens, count: int) -> list[_Cell]:
    tokens.expect("{")
    outcomes: list[_Cell] = []
    while tokens.next != "}":
        tokens.expect("{")
        tokens.string()
        outcomes += _read_payoffs(tokens, 1)
        tokens.expect("}")
    tokens.take()
    cells = []
    for _ in range(count):
        position, last = tokens.position, len(outcomes)
        number = tokens.whole(f"an outcome from 0 to {last}", range(last + 1))
        cells.append(outcomes[number - 1] if number else (Fraction(0), Fraction(0), position))
    return cells


def _short(number: Fraction) -> str:
    return quoted(format_fraction(number)).strip("'")
