"""Quotients of polynomials with whole coefficients, kept in lowest terms."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from flint import fmpq, fmpz, fmpz_mpoly, fmpz_mpoly_ctx

from exactgame.errors import LimitError

MAX_PRODUCT_TERMS = 200_000
_FACTORED_TERMS = 100  # a longer polynomial is printed as it is: factoring it may take long


class Formula:
    """`top` / `bottom` in the symbols `names`. The leading coefficient of `bottom` is positive."""

    def __init__(self, top: fmpz_mpoly, bottom: fmpz_mpoly, names: Sequence[str]) -> None:
        common = top.gcd(bottom) * (1 if bottom.leading_coefficient() > 0 else -1)
        self.top, self.bottom, self.names = top / common, bottom / common, names

    @staticmethod
    def of(value: fmpq | str, names: Sequence[str]) -> Formula:
        """A number, or the symbol of that name."""
        # FLINT takes only ASCII names, so it gets numbered ones.
        ring = fmpz_mpoly_ctx.get(("x", len(names)), "deglex")
        if isinstance(value, str):
            return Formula(ring.gen(names.index(value)), ring.constant(1), names)
        return Formula(ring.constant(value.p), ring.constant(value.q), names)

    @property
    def constant(self) -> fmpq | None:
        """The number that this is, unless it depends on a symbol."""
        if self.top.is_constant() and self.bottom.is_constant():
            return fmpq(self.top.leading_coefficient(), self.bottom.leading_coefficient())
        return None

    def __add__(self, other: Formula) -> Formula:
        top = _times(self.top, other.bottom) + _times(other.top, self.bottom)
        return Formula(top, _times(self.bottom, other.bottom), self.names)

    def __neg__(self) -> Formula:
        return Formula(-self.top, self.bottom, self.names)

    def __sub__(self, other: Formula) -> Formula:
        return self + -other

    def __rsub__(self, other: int) -> Formula:
        return Formula(self.bottom * other - self.top, self.bottom, self.names)

    def __mul__(self, other: Formula) -> Formula:
        return Formula(_times(self.top, other.top), _times(self.bottom, other.bottom), self.names)

    def __truediv__(self, other: Formula) -> Formula:
        return Formula(_times(self.top, other.bottom), _times(self.bottom, other.top), self.names)

    def equals(self, other: Formula) -> bool:
        return self.top == other.top and self.bottom == other.bottom

    def vanishing_factors(self) -> list[str]:
        """Where the formula is defined, it is zero just if one of these is."""
        return [self._sum(factor) for factor, _ in _factors(self.top)[1]]

    def __str__(self) -> str:
        if self.bottom.is_one() and len(_factors(self.top)[1]) < 2:
            return self._sum(self.top)
        top, bottom = "*".join(self._product(self.top)), self._product(self.bottom)
        top = top.replace("-1*", "-", 1) if top.startswith("-1*") else top
        if bottom == ["1"]:
            return top
        return f"{top}/{bottom[0]}" if len(bottom) == 1 else f"{top}/({'*'.join(bottom)})"

    def _product(self, polynomial: fmpz_mpoly) -> list[str]:
        content, factors = _factors(polynomial)
        for k, (factor, exponent) in enumerate(factors):
            if content < 0 and exponent % 2 and min(factor.coeffs()) < 0:  # 1 - p, not -(p - 1)
                content, factors[k] = -content, (-factor, exponent)
        parts = [] if content == 1 and factors else [str(content)]
        for factor, exponent in factors:
            base = f"({self._sum(factor)})" if len(factor) > 1 else self._sum(factor)
            parts.append(_power(base, exponent))
        return parts

    def _sum(self, polynomial: fmpz_mpoly) -> str:
        terms = []
        # Positive terms first: 1 - p, not -p + 1.
        for exponents, coefficient in sorted(polynomial.terms(), key=lambda term: term[1] < 0):
            parts = [_power(name, e) for name, e in zip(self.names, exponents, strict=True) if e]
            if abs(coefficient) != 1 or not parts:
                parts.insert(0, str(abs(coefficient)))
            terms.append(("- " if coefficient < 0 else "+ ") + "*".join(parts))
        text = " ".join(terms) or "+ 0"
        return text[2:] if text[0] == "+" else "-" + text[2:]


def _size(polynomial: fmpz_mpoly) -> int:
    """The number of terms, where one with a long coefficient counts once for each 64 bits."""
    return sum(1 + coefficient.bit_length() // 64 for coefficient in polynomial.coeffs())


def _times(left: fmpz_mpoly, right: fmpz_mpoly) -> fmpz_mpoly:
    if _size(left) * _size(right) > MAX_PRODUCT_TERMS:
        raise LimitError(
            f"solving this game needs a product of more than {MAX_PRODUCT_TERMS:,} terms;"
            " write an entry, or a long part of one, as a single symbol"
        )
    return left * right


def _factors(polynomial: fmpz_mpoly) -> tuple[fmpz, list[tuple[fmpz_mpoly, int]]]:
    if _size(polynomial) <= _FACTORED_TERMS:
        # python-flint 0.9 overflows when it sorts factors with long coefficients.
        with suppress(OverflowError):
            return polynomial.factor()
    return fmpz(1), [(polynomial, 1)]


def _power(base: str, exponent: int | fmpz) -> str:
    return base if exponent == 1 else f"{base}**{exponent}"
