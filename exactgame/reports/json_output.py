"""JSON as every command writes it: counts are integers, all other numbers are strings."""

import json
from collections.abc import Mapping
from fractions import Fraction

from exactgame.formats.state_json import state_json
from exactgame.formats.stored_table import quantity_json as quantity_json
from exactgame.numbers.text import format_bound
from exactgame.states import Selection


def dumps(document: Mapping[str, object]) -> str:
    return json.dumps(document, indent=2, allow_nan=False)


def choice_json(selection: Selection | None) -> dict[str, object]:
    """What `--from` and `--fix` were."""
    fixed = selection.fixed if selection else ()
    values = state_json(tuple(held.value for held in fixed)) or ()
    return {
        "from": selection and state_json(selection.start),
        "fix": {held.name: value for held, value in zip(fixed, values, strict=True)},
    }


def bound_json(bound: Fraction | None) -> str | None:
    return None if bound is None else format_bound(bound)
