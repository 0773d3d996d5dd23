"""JSON as every command writes it: counts are integers, all other numbers are strings."""

import json
from collections.abc import Mapping
from fractions import Fraction

from exactgame.numbers.quantity import Quantity
from exactgame.numbers.text import format_bound, format_fraction


def dumps(document: Mapping[str, object]) -> str:
    return json.dumps(document, indent=2, allow_nan=False)


def bound_json(bound: Fraction | None) -> str | None:
    return None if bound is None else format_bound(bound)


def quantity_json(quantity: Quantity | None) -> dict[str, str | None] | None:
    if quantity is None:
        return None
    return {
        "fraction": quantity.full_fraction,
        "decimal": quantity.decimal,
        "lower": format_fraction(quantity.lower),
        "upper": format_fraction(quantity.upper),
    }
