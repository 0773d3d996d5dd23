"""Exact-arithmetic verification for zero-sum games.

Each command is a function here. They load on first use, so importing the package costs nothing.
"""

import importlib
from typing import TYPE_CHECKING

from exactgame.errors import ExactGameError, InputError, LimitError, UndecidedError

if TYPE_CHECKING:
    from exactgame.games.game import Game
    from exactgame.matrix.certify import certify
    from exactgame.matrix.solve import solve
    from exactgame.numbers.enclosure import maximum, minimum
    from exactgame.numbers.quantity import Quantity
    from exactgame.queries.explain import explain
    from exactgame.queries.table import table
    from exactgame.queries.value import value
    from exactgame.reports.plots import plot
    from exactgame.verification.judging.cases import cases
    from exactgame.verification.judging.check import check
    from exactgame.verification.rules.audit import audit
    from exactgame.verification.theorems.prove import prove
    from exactgame.verification.verify import verify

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
    "Game": "games.game",
    "Quantity": "numbers.quantity",
    "audit": "verification.rules.audit",
    "cases": "verification.judging.cases",
    "certify": "matrix.certify",
    "check": "verification.judging.check",
    "explain": "queries.explain",
    "maximum": "numbers.enclosure",
    "minimum": "numbers.enclosure",
    "plot": "reports.plots",
    "prove": "verification.theorems.prove",
    "solve": "matrix.solve",
    "table": "queries.table",
    "value": "queries.value",
    "verify": "verification.verify",
}

if not TYPE_CHECKING:  # a type checker should report a misspelt name, not assume it is lazy

    def __getattr__(name: str) -> object:
        if name == "testing":
            return importlib.import_module(f"{__name__}.testing")
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
