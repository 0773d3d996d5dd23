"""Numbers modulo an odd prime, as a numerator and a denominator: only the answer needs an inverse.

Each product is Montgomery's, which divides by 2^64 in place of taking a remainder. Both parts of a
number get that factor equally often, so it cancels.
"""

from fractions import Fraction

from exactgame.engine.compiled import wholes
from exactgame.engine.compiled.code import Int, Truth, as_value, choose, instruction, routine
from exactgame.engine.compiled.numbers import Number, Numbers, UnsupportedError, require
from exactgame.expressions import Op


class Residues(Numbers):
    """Each part is from 0 to the prime less 1, and no denominator is 0."""

    code, width = "q", 2

    def __init__(self, prime: int) -> None:
        self.prime = prime
        self._inverse = (pow(prime, -1, 2**64) + 2**63) % 2**64 - 2**63  # as a word with a sign

    def constant(self, number: int | Fraction) -> Number:
        if number.denominator % self.prime == 0:
            raise UnsupportedError(f"a fraction whose denominator {self.prime} divides")
        return number.numerator % self.prime, number.denominator % self.prime

    def read(self, parts: Number) -> int:
        residue: int = parts[0] * pow(parts[1], -1, self.prime) % self.prime
        return residue

    def of_whole(self, whole: Int) -> Number:
        return wholes.divide(whole, as_value(self.prime))[1], 1

    def apply(self, op: Op, left: Number, right: Number) -> Number:
        if op is Op.DIVIDE:
            require(as_value(right[0]) != 0)
            op, right = Op.MULTIPLY, right[::-1]
        if op not in (Op.ADD, Op.SUBTRACT, Op.MULTIPLY):
            raise UnsupportedError(f"`{op.value}` modulo a prime")
        return self._ring(op, *left, *right)

    def compare(self, op: Op, left: Number, right: Number) -> Truth:
        """Numbers with different residues differ. Nothing else can be told."""
        if op not in (Op.EQUAL, Op.UNEQUAL):
            raise UnsupportedError("a comparison modulo a prime")
        require(differ := self.apply(Op.SUBTRACT, left, right)[0] != 0)
        truth: Truth = differ if op is Op.UNEQUAL else ~differ
        return truth

    @routine
    def _ring(self, op: Op, a: Int, b: Int, c: Int, d: Int) -> Number:
        """a/b with c/d."""
        if op is Op.MULTIPLY:
            return self._product(a, c), self._product(b, d)
        first, second = self._product(a, d), self._product(c, b)
        total = first - (self.prime - second if op is Op.ADD else second)
        return self._raised(total), self._product(b, d)

    def _product(self, left: Int, right: Int) -> Int:
        """Take away the multiple of the prime that has the same low word as the product."""
        times = left * right * self._inverse
        return self._raised(_high_word(left, right) - _high_word(times, as_value(self.prime)))

    def _raised(self, number: Int) -> Int:
        raised: Int = choose(number < 0, number + self.prime, number)
        return raised


def _high_word(left: Int, right: Int) -> Int:
    """Of the product, with both factors taken without a sign."""
    first, second = (instruction(f"zext {factor} to i128") for factor in (left, right))
    product = instruction(f"mul i128 {first}, {second}")
    return Int.by(f"trunc i128 {instruction(f'lshr i128 {product}, 64')} to i64")
