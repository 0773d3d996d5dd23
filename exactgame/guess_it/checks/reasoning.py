"""Checks that cost the same for any range: sympy's, the theorems and the rules audit."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from exactgame.errors import ExactGameError
from exactgame.guess_it import definition
from exactgame.guess_it.routes.exact_values import fitting_fractions
from exactgame.guess_it.rules.audit import audit_hands
from exactgame.limits import DEFAULT_MAX_DIGITS
from exactgame.numbers.rational import Scalar
from exactgame.progress import Progress
from exactgame.states import State, state_order
from exactgame.values.verify_report import Check, FailedState, mismatch

_SYMPY_MAX = 5
# Some mistakes in a strategy show only from (2, 3) on.
_AUDITED_HANDS = (*product(range(3), repeat=2), (2, 3), (3, 2))


def reasoning_checks(bounds: State, progress: Progress) -> list[Check]:
    small = min(max(bounds), _SYMPY_MAX)
    return [
        Check(
            "symbolic derivation",
            0,
            "sympy derives the closed form, for any A, B and y",
            next(_derivation_failures(), None),
        ),
        Check(
            "sympy against fractions",
            (small + 1) ** 2,
            f"the same fractions, up to ({small}, {small})",
            next(_recursion_failures(small), None),
        ),
        Check(
            "theorems",
            0,
            "each step's algebra, not the inductions; theorem 4 stops at 10^6 cards",
            next(_theorem_failures(progress), None),
        ),
        Check(
            "rules audit",
            len(_AUDITED_HANDS),
            "exploitability 0, up to (2, 3) and (3, 2)",
            next(_audit_failures(), None),
        ),
    ]


def _derivation_failures() -> Iterator[FailedState]:
    from exactgame.guess_it import derivation  # here, so that sympy loads in the side process

    try:
        derived = derivation.derive()
    except ExactGameError as error:
        yield FailedState(None, str(error))
        return
    for name, found, claim in zip(derived._fields, derived, derivation.claimed(), strict=True):
        if (found - claim).cancel() != 0:
            numbers = ("derived", str(found)), ("closed form", str(claim))
            yield FailedState(None, f"the {name} is not the closed form's", numbers)


def _recursion_failures(max: int) -> Iterator[FailedState]:
    import sympy

    from exactgame.guess_it.derivation import solve_indifference

    fractions = fitting_fractions((max, max), DEFAULT_MAX_DIGITS)
    values: dict[State, Scalar] = {}
    for state in sorted(product(range(max + 1), repeat=2), key=state_order):
        stage = definition.stage(lambda *other: values[other], *map(sympy.Integer, state))
        try:
            value = solve_indifference(stage).value if isinstance(stage, list) else stage
        except ExactGameError as error:
            yield FailedState(state, str(error))
            return
        values[state] = value = sympy.Rational(value)
        numbers = {"sympy": Fraction(int(value.p), int(value.q)), "fractions": fractions[state]}
        if (value.p, value.q) != (fractions[state].p, fractions[state].q):
            yield mismatch(state, "the values differ", numbers)


def _theorem_failures(progress: Progress) -> Iterator[FailedState]:
    from exactgame.guess_it.theorems.prove import check_theorems

    for theorem in check_theorems(progress).theorems:
        if not theorem.ok:
            steps = tuple((step.name, step.failure) for step in theorem.steps if step.failure)
            reason = f"the theorem '{theorem.name}' is not proven; see 'exactgame prove'"
            yield FailedState(None, reason, steps[:1])


def _audit_failures() -> Iterator[FailedState]:
    for x, y in sorted(_AUDITED_HANDS, key=state_order):
        report = audit_hands(x, y)
        if not report.ok:
            first, second = map(str, report.exploitability)
            numbers = ("first seat", first), ("second seat", second)
            yield FailedState((x, y), "the exploitability is not 0", numbers)
