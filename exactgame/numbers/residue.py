"""Fractions modulo a prime, as contest problems ask for them."""

from typing import SupportsIndex

from flint import fmpz

from exactgame.errors import InputError
from exactgame.limits import whole_number
from exactgame.numbers.rational import Exact

MAX_MODULUS = 2**63 - 1


def require_prime(modulus: SupportsIndex) -> int:
    prime = whole_number("--mod", modulus, least=2, most=MAX_MODULUS)
    if not fmpz(prime).is_prime():
        factor = min(factor for factor, _ in fmpz(prime).factor())
        raise InputError(f"--mod must be a prime, but {factor} divides {prime}")
    return prime


def residue_of(value: Exact, prime: int) -> int | None:
    """The r from 0 to `prime` - 1 with r · denominator ≡ numerator; None if there is none."""
    numerator, denominator = int(value.numerator % prime), int(value.denominator % prime)
    return numerator * pow(denominator, -1, prime) % prime if denominator else None
