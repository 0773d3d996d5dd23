"""Python's operations on terms. Each shows for itself that it is defined."""

import operator
from collections.abc import Callable, Iterable
from math import comb, prod

from flint import fmpz

from exactgame.checkers.closed_form.space import (
    NEGATIVE,
    NIL,
    NOT_NEGATIVE,
    NOT_POSITIVE,
    POSITIVE,
    OpenError,
    Space,
    Topic,
)
from exactgame.checkers.closed_form.terms import RING, Polynomial, Term, constant_part
from exactgame.expressions import COMPARISONS, Op

_MOST_BITS = 2**21  # of a power or a factorial that is calculated
_MOST_DEGREE, _MOST_TERMS = 200, 50_000  # of a polynomial that is multiplied out
_ONE = Term.of(1)


class NotConstantError(OpenError):
    """The term must be one number on the whole region."""


def calculate(space: Space, op: Op, args: list[Term]) -> Term:
    if op in COMPARISONS:
        return Term.of(int(space.holds(args[0] - args[1], COMPARISONS[op])))
    return _OPERATIONS[op](space, *args)


def constant(space: Space, term: Term) -> int:
    if (number := term.number) is None or number.q != 1:
        raise NotConstantError(space, "which number an index, or an operand of &, | or ^, is", term)
    return int(number.p)


def _floor_divide(space: Space, dividend: Term, divisor: Term) -> Term:
    """The floor of x is the whole q with q <= x < q + 1."""
    ratio = space.divide(dividend, divisor)
    quotient = Term(space.whole(Term(space.advise(Topic.QUOTIENT, space, ratio))))
    space.require(ratio - quotient, NOT_NEGATIVE, "what a division rounds down to")
    space.require(ratio - quotient - 1, NEGATIVE, "what a division rounds down to")
    return quotient


def _raised(space: Space, base: Term, exponent: int) -> Term:
    parts = base.numerator, base.denominator
    bits = max(c.height_bits() - 1 for part in parts for c in part.coeffs())
    is_monomial = all(len(part) <= 1 for part in parts)
    if abs(exponent) * bits > _MOST_BITS or not (is_monomial or _has_few_terms(parts, exponent)):
        raise OpenError(space, "that a power is small enough to calculate")
    raised = Term(*(part ** abs(exponent) for part in parts))
    return raised if exponent >= 0 else space.divide(_ONE, raised)


def _has_few_terms(parts: Iterable[Polynomial], exponent: int) -> bool:
    """Whether their powers do, counted by the choices of terms or by the degrees."""
    return (times := abs(exponent)) <= _MOST_DEGREE and all(
        comb(len(part) + times, times) <= _MOST_TERMS
        or prod(max(degree, 0) * times + 1 for degree in part.degrees()) <= _MOST_TERMS
        for part in parts
    )


def _power(space: Space, base: Term, exponent: Term) -> Term:
    """b^(c + 2u + 3v) is b^c · (b^u)^2 · (b^v)^3."""
    polynomial = space.whole(exponent)
    if space.shows(base, NIL):
        space.require(exponent, NOT_NEGATIVE, "that 0 has no negative power")
        return Term.of(int(space.holds(exponent, NIL)))
    result = _raised(space, base, int((fixed := constant_part(polynomial)).p))
    for powers, times in (polynomial - fixed).terms():
        monomial = RING.term(1, powers)
        if space.holds(base, NOT_POSITIVE):
            space.require(base, NEGATIVE, "which sign a power has")
            result *= _alternating(space, monomial) if times.p % 2 else _ONE
        result *= _raised(
            space, _exponential(space, base * space.sign(base), monomial), int(times.p)
        )
    return result


def _alternating(space: Space, exponent: Polynomial) -> Term:
    """(-1)^e is 1 - 2·(e % 2)."""
    if (key := (Op.MODULO, str(exponent))) not in space.memo:
        space.memo[key] = remainder = space.atom((Op.MODULO, Term(exponent), Term.of(2)))
        space.assume(_ONE - remainder)
    is_odd: Term = space.memo[key]
    return _ONE - is_odd * 2


def _exponential(space: Space, base: Term, exponent: Polynomial) -> Term:
    """b^e, for b > 0 and a whole e >= 0, from an atom for each prime or irreducible factor of b.

    So 4^e is (2^e)^2. If b >= 1, then b^e >= 1 + e·(b - 1) >= 1, by Bernoulli's inequality.
    """

    def of_polynomial(polynomial: Polynomial) -> Term:
        content, factors = polynomial.factor()
        result = _ONE
        for number, side in ((abs(content.p), 1), (content.q, -1)):
            primes = number.factor() if number.bit_length() <= 64 else [(number, 1)]
            factors += [(RING.constant(prime), side * times) for prime, times in primes]
        for factor, times in factors:
            if (key := (Op.POWER, str(factor), str(exponent))) not in space.memo:
                size = Term(factor) * space.sign(Term(factor))
                space.memo[key] = space.atom((Op.POWER, size, Term(exponent)), is_positive=True)
            result *= _raised(space, space.memo[key], int(times))
        return result

    power = space.divide(of_polynomial(base.numerator), of_polynomial(base.denominator))
    for b, raised in ((base, power), (space.divide(_ONE, base), space.divide(_ONE, power))):
        if space.shows(b - 1, POSITIVE):
            space.assume(raised - 1)
            space.assume(raised - 1 - (b - 1) * Term(exponent))
    return power


def _factorial(space: Space, argument: Term) -> Term:
    """(n + 2)! is n!·(n + 1)·(n + 2), where n! is the atom that was met first."""
    space.require(argument, NOT_NEGATIVE, "that a factorial is defined")
    offset = int(constant_part(polynomial := space.whole(argument)).p)
    if polynomial.is_constant() and offset * offset.bit_length() <= _MOST_BITS:
        return Term(RING.constant(fmpz.fac_ui(fmpz(offset))))
    met = space.memo.setdefault((Op.FACTORIAL, str(polynomial - offset)), {})
    for other, atom in met.items():
        if abs(offset - other) <= _MOST_DEGREE:
            steps = range(min(offset, other) + 1, max(offset, other) + 1)
            between = prod((argument + (k - offset) for k in steps), start=_ONE)
            return between * atom if offset >= other else space.divide(atom, between)
    met[offset] = atom = space.atom((Op.FACTORIAL, argument), is_positive=True)
    space.assume(atom - 1)
    return atom


def _comb(space: Space, n: Term, k: Term) -> Term:
    for argument in (n, k):
        space.require(argument, NOT_NEGATIVE, "that `comb` is defined")
    if space.holds(k - n, POSITIVE):
        return Term.of(0)
    return space.divide(_factorial(space, n), _factorial(space, k) * _factorial(space, n - k))


def _on_constants(function: Callable[[int, int], int]) -> Callable[..., Term]:
    return lambda space, a, b: Term.of(function(constant(space, a), constant(space, b)))


_OPERATIONS: dict[Op, Callable[..., Term]] = {
    Op.ADD: lambda space, a, b: a + b,
    Op.SUBTRACT: lambda space, a, b: a - b,
    Op.MULTIPLY: lambda space, a, b: a * b,
    Op.DIVIDE: Space.divide,
    Op.FLOOR_DIVIDE: _floor_divide,
    Op.MODULO: lambda space, a, b: a - b * _floor_divide(space, a, b),
    Op.POWER: _power,
    Op.ABS: lambda space, a: a * space.sign(a),
    Op.COMB: _comb,
    Op.FACTORIAL: _factorial,
    Op.BIT_AND: _on_constants(operator.and_),
    Op.BIT_OR: _on_constants(operator.or_),
    Op.BIT_XOR: _on_constants(operator.xor),
}
