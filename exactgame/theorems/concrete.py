"""A claim's formulas at single states. It guides the search, and confirms nothing."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from exactgame.checkers.closed_form.certificate import Claim
from exactgame.errors import LimitError
from exactgame.expressions import Formula
from exactgame.formulas.evaluate import Evaluation, FailureError
from exactgame.matrix.solver import solve_matrix
from exactgame.numbers.rational import fits, to_fmpq, to_fraction

_MOST_NESTED = 60
_MOST_DIGITS = 2000  # of a recursive closed form, whose fractions may double at every step


class Instance(NamedTuple):
    """A state, and a number for each symbol."""

    state: tuple[int, ...]
    parameters: tuple[tuple[str, int | Fraction], ...] = ()


class TooDeepError(LimitError):
    """The closed form's recursion is a job for the engine."""


class Concrete:
    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self._values: dict[Instance, Fraction] = {}
        self._nested = 0

    def evaluation(self, names: Mapping[str, Any], parameters: Mapping[str, Any]) -> Evaluation:
        given = tuple((name, parameters[name]) for name in self.claim.symbols)
        return Evaluation(names, lambda *state: self.claimed(Instance(state, given)))

    def result(self, formula: Formula, at: Instance) -> Any:
        """With the closed form in place of `f`."""
        return self.evaluation(_names(formula, at), dict(at.parameters)).result(formula.body)

    def evaluated(self, formula: Formula, at: Instance) -> Evaluation:
        """It knows the value of everything on the state's path."""
        evaluation = self.evaluation(_names(formula, at), dict(at.parameters))
        evaluation.result(formula.body)
        return evaluation

    def successors(self, formula: Formula, at: Instance) -> list[Instance]:
        asked = []

        def f(*state: int) -> Fraction:
            asked.append(at._replace(state=state))
            return self.claimed(asked[-1])

        Evaluation(_names(formula, at), f).result(formula.body)
        return asked

    def claimed(self, at: Instance) -> Fraction:
        if at not in self._values:
            if self._nested > _MOST_NESTED:
                raise TooDeepError
            self._nested += 1
            try:
                value = value_of(self.result(self.claim.closed_form, at))
            finally:
                self._nested -= 1
            if self.claim.is_recursive and not fits(value, _MOST_DIGITS):
                raise TooDeepError
            self._values[at] = value
        return self._values[at]

    def is_suspect(self, at: Instance) -> bool | None:
        """Whether something fails at the state. None if the recursion is too deep to tell."""
        try:
            if self.claimed(at) != value_of(self.result(self.claim.stage, at)):
                return True
            lemma = self.claim.lemma
            return (
                lemma is not None and min(at.state, default=0) >= 0 and not self.result(lemma, at)
            )
        except FailureError:
            return True
        except TooDeepError:
            return None
        except LimitError:  # the user's own functions might then run for hours
            return False


def _names(formula: Formula, at: Instance) -> dict[str, Any]:
    return {**dict(at.parameters), **dict(zip(formula.coordinates, at.state, strict=True))}


def value_of(result: Any) -> Fraction:
    if not isinstance(result, list):
        return Fraction(result)
    return to_fraction(solve_matrix([list(map(to_fmpq, row)) for row in result]).value)
