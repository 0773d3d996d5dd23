"""The arithmetic of a symbolic entry. It is parsed, never evaluated, and kept small at each step.

sum     = product {("+" | "-") product}
product = signed {("*" | "/") signed}
signed  = ("+" | "-") signed | atom [("^" | "**") signed]
atom    = number | name | "(" sum ")"
"""

import re
from collections.abc import Sequence

from flint import fmpq

from exactgame.errors import InputError, LimitError
from exactgame.matrix.formula import Formula
from exactgame.numbers.rational import fits, to_fmpq
from exactgame.numbers.text import is_not_finite, parse_number, quoted

MAX_LENGTH = 300
MAX_DEPTH = 20
MAX_DEGREE = 12  # also the largest exponent
MAX_TERMS = 20  # in the numerator and denominator together, multiplied out
MAX_DIGITS = 1000
MAX_SYMBOLS = 8  # in the whole game

_NAME = re.compile(r"[^\W\d]\w*")
_NUMBER = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eEdD][-+]?[0-9]+)?")
_TOKEN = re.compile(rf"{_NUMBER.pattern}|{_NAME.pattern}|\*\*|\S")
_TYPESET = str.maketrans("−×·", "-**")


def symbols_in(text: str) -> list[str]:
    """The names in an entry, which must have one: `1/2/2024` is a date, not a sum to work out."""
    if len(text) > MAX_LENGTH:
        raise LimitError(f"an entry with symbols can have at most {MAX_LENGTH} characters")
    names = [token for token in _tokens(text) if token.isidentifier()]
    if not names or any(map(_is_no_symbol, (text, *names))):
        raise InputError(
            f"{quoted(text)} is neither a number nor a formula in symbols;"
            " write it like -0.25, 5/9 or y/(y+1)"
        )
    return names


def parse_formula(text: str, names: Sequence[str]) -> tuple[Formula, list[Formula]]:
    """The entry, and all that it divides by: `p/p` is 1, but not where p is 0."""
    parser = _Parser(text, names)
    formula = parser.sum(0)
    parser.expect("", "an operator, as in 2*p,")
    return formula, parser.divisors


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.translate(_TYPESET))


class _Parser:
    def __init__(self, text: str, names: Sequence[str]) -> None:
        self._text, self._names = quoted(text), names
        self._ahead = ["", *reversed(_tokens(text))]
        self.divisors: list[Formula] = []

    def sum(self, depth: int) -> Formula:
        total = self._product(depth)
        while sign := self._take("+", "-"):
            term = self._product(depth)
            total = self._small(total + term if sign == "+" else total - term)
        return total

    def _product(self, depth: int) -> Formula:
        total = self._signed(depth)
        while sign := self._take("*", "/"):
            factor = self._signed(depth)
            total = self._small(total * factor) if sign == "*" else self._divide(total, factor)
        return total

    def _signed(self, depth: int) -> Formula:
        if depth > MAX_DEPTH:
            raise LimitError(f"{self._text} nests more than {MAX_DEPTH} deep")
        if sign := self._take("+", "-"):
            return self._signed(depth + 1) if sign == "+" else -self._signed(depth + 1)
        base = self._atom(depth)
        return self._power(base, self._signed(depth + 1)) if self._take("^", "**") else base

    def _atom(self, depth: int) -> Formula:
        if self._ahead[-1] in self._names:
            return Formula.of(self._ahead.pop(), self._names)
        if _NUMBER.fullmatch(self._ahead[-1]):
            return self._small(Formula.of(to_fmpq(parse_number(self._ahead.pop())), self._names))
        self.expect("(", "a number, a symbol or '('")
        inner = self.sum(depth + 1)
        self.expect(")", "')'")
        return inner

    def _power(self, base: Formula, exponent: Formula) -> Formula:
        times = exponent.constant
        if times is None or times.q != 1:
            raise InputError(f"{self._text}: an exponent must be a whole number")
        if abs(times) > MAX_DEGREE:
            raise LimitError(f"{self._text}: an exponent can be at most {MAX_DEGREE}")
        one = power = Formula.of(fmpq(1), self._names)
        for _ in range(abs(int(times.p))):
            power = self._small(power * base)
        return self._divide(one, power) if times < 0 else power

    def _divide(self, dividend: Formula, divisor: Formula) -> Formula:
        if divisor.constant == 0:
            raise InputError(f"{self._text} divides by zero")
        self.divisors.append(divisor)
        return self._small(dividend / divisor)

    def _small(self, formula: Formula) -> Formula:
        parts = formula.top, formula.bottom
        if sum(map(len, parts)) > MAX_TERMS:
            excess = f"more than {MAX_TERMS} terms"
        elif max(part.total_degree() for part in parts) > MAX_DEGREE:
            excess = f"a degree above {MAX_DEGREE}"
        elif not all(fits(int(c), MAX_DIGITS) for part in parts for c in part.coeffs()):
            excess = f"a coefficient of more than {MAX_DIGITS:,} digits"
        else:
            return formula
        raise LimitError(f"{self._text} has {excess} when multiplied out; give a part a symbol")

    def _take(self, *wanted: str) -> str | None:
        return self._ahead.pop() if self._ahead[-1] in wanted else None

    def expect(self, token: str, description: str) -> None:
        if self._take(token) is None:
            found = quoted(self._ahead[-1]) if self._ahead[-1] else "the end"
            raise InputError(f"cannot read {self._text}: expected {description} before {found}")


def _is_no_symbol(word: str) -> bool:
    """Programs write these where a number is missing; as symbols they would hide the gap."""
    return is_not_finite(word) or word.lower() in ("true", "false")
