"""Exact-arithmetic verification for zero-sum games.

Each command is a function here. They load on first use, so importing the package costs nothing.
"""

import importlib
from typing import TYPE_CHECKING

from exactgame.errors import ExactGameError, InputError, LimitError, UndecidedError
from exactgame.record import Record as _Record

if TYPE_CHECKING:
    from exactgame.commands.audit import audit
    from exactgame.commands.cases import cases
    from exactgame.commands.certify import certify
    from exactgame.commands.check import check
    from exactgame.commands.explain import explain
    from exactgame.commands.plot import plot
    from exactgame.commands.prove import prove
    from exactgame.commands.solve import solve
    from exactgame.commands.table import table
    from exactgame.commands.value import value
    from exactgame.commands.verify import verify
    from exactgame.numbers.choice import maximum, minimum
    from exactgame.numbers.floats import exact
    from exactgame.numbers.quantity import Quantity
    from exactgame.rules.game import Game

__version__ = "0.1.0"

__all__ = [
    "ExactGameError",
    "Game",
    "InputError",
    "LimitError",
    "Quantity",
    "UndecidedError",
    "audit",
    "cases",
    "certify",
    "check",
    "exact",
    "explain",
    "maximum",
    "minimum",
    "plot",
    "prove",
    "solve",
    "table",
    "value",
    "verify",
]

_HOMES = {
    "Game": "rules.game",
    "Quantity": "numbers.quantity",
    "audit": "commands.audit",
    "cases": "commands.cases",
    "certify": "commands.certify",
    "check": "commands.check",
    "exact": "numbers.floats",
    "explain": "commands.explain",
    "maximum": "numbers.choice",
    "minimum": "numbers.choice",
    "plot": "commands.plot",
    "prove": "commands.prove",
    "solve": "commands.solve",
    "table": "commands.table",
    "value": "commands.value",
    "verify": "commands.verify",
}

if not TYPE_CHECKING:  # a type checker should report a misspelt name, not assume it is lazy

    def __getattr__(name: str) -> object:
        if name == "testing":
            return importlib.import_module(f"{__name__}.testing")
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def _record_html(record: _Record) -> str:
    from exactgame.reports.notebook import record_html

    return record_html(record)


_Record.as_html = _record_html


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
