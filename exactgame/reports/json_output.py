"""JSON as every command writes it: counts are integers, all other numbers are strings."""

import json
from collections.abc import Mapping
from fractions import Fraction

from exactgame.formats.stored_table import quantity_json as quantity_json
from exactgame.numbers.text import format_bound


def dumps(document: Mapping[str, object]) -> str:
    return json.dumps(document, indent=2, allow_nan=False)


def bound_json(bound: Fraction | None) -> str | None:
    return None if bound is None else format_bound(bound)
