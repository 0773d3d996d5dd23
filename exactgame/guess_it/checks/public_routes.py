"""What `value`, `table` and `check` get from `CardValues`, against values found without it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import TypeAlias

from exactgame.errors import InputError
from exactgame.guess_it import definition
from exactgame.guess_it.checks.arb_values import arb_values
from exactgame.guess_it.checks.comparing import Expected, first_failure
from exactgame.guess_it.checks.side_processes import run_jobs
from exactgame.guess_it.limits import QUANTITIES
from exactgame.guess_it.routes.one_state import FLOATS_WIN_FROM
from exactgame.guess_it.values import CardValues
from exactgame.limits import DEFAULT_DIGITS
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import DEFAULT_BITS, Effort
from exactgame.numbers.rational import fits
from exactgame.numbers.residue import residue_of
from exactgame.progress import Progress
from exactgame.states import Selection, State, format_state, state_order
from exactgame.values.sampling import sample_of
from exactgame.values.verify_report import Check, FailedState

Reference: TypeAlias = Mapping[State, Mapping[str, Expected]]
"""Each state of a range, smallest first, with its value, and off the edges its bluff and call."""

_SMALL, _SAMPLED = 3, 20  # `value` is asked at all states up to (3, 3), and at 20 spread further
_MANY_DIGITS, _FEW_DIGITS = 25, 9  # the second is few enough for the band to use floats
_NO_FRACTIONS = 1  # as --max-digits, this sends exact states down the routes to bounds too
_LARGE_PRIME, _SMALL_PRIME = 2**61 - 1, 3  # the second divides many fractions on the way
_LARGE_HANDS = ((90, 90), (4, FLOATS_WIN_FROM))


def public_route_checks(
    reference: Reference, bounds: State, max_digits: int, parallel: bool, progress: Progress
) -> list[Check]:
    whole = Selection(bounds)
    exact = [
        state
        for state, expected in reference.items()
        if expected["value"].number.is_exact and fits(expected["value"].number.lower, max_digits)
    ]
    longest = max(exact, key=lambda state: reference[state]["value"].number.lower.height_bits())
    asked = {longest, *(state for state in reference if max(state) <= _SMALL)}
    asked.update(sample_of(whole.axes, _SAMPLED) if whole.count > _SAMPLED else whole)
    few = {state: reference[state] for state in sorted(asked, key=state_order)}
    routes: list[tuple[str, int, str, Iterator[FailedState]]] = [
        (
            "value",
            len(few),
            "its fractions and digits are the generic solver's; bluff and call too",
            _value_failures(few, max_digits),
        ),
        (
            "table",
            len(reference),
            "its fractions and digits are the generic solver's; bluff and call too",
            _table_failures(reference, bounds, list(few), max_digits),
        ),
        (
            "check",
            len(reference),
            "the bounds that it judges by agree with the generic solver",
            _judged_failures(reference, bounds, max_digits),
        ),
        (
            "residues",
            len(exact),
            "those of the generic solver's fractions",
            _residue_failures(reference, bounds, list(few), max_digits),
        ),
    ]
    jobs = {name: partial(_first_failure, failures) for name, _, _, failures in routes}
    found = run_jobs(jobs, "table", progress, parallel=parallel)
    return [Check(name, count, evidence, found[name]) for name, count, evidence, _ in routes]


def _first_failure(failures: Iterator[FailedState], progress: Progress) -> FailedState | None:
    progress("comparing the commands' routes", 0, 0)
    return first_failure(failures)


def large_hands_check(progress: Progress) -> Check:
    """Only large hands make `value` leave states out of its band, or walk it in floats."""
    states = " and ".join(map(format_state, _LARGE_HANDS))
    failure = first_failure(_large_hand_failures(progress))
    return Check("large hands", len(_LARGE_HANDS), f"value agrees with Arb at {states}", failure)


def _large_hand_failures(progress: Progress) -> Iterator[FailedState]:
    for done, (x, y) in enumerate(_LARGE_HANDS):
        progress("comparing large hands", done, len(_LARGE_HANDS))
        A, B = definition.successors(arb_values((x, y)), x, y)
        expected = {
            of: Expected("Arb", (x, y), of, definition.formula_for(of)(A, B, y))
            for of in QUANTITIES
        }
        for digits in (_FEW_DIGITS, _MANY_DIGITS):
            yield from _solution_failures(expected, digits, _NO_FRACTIONS)


def _value_failures(reference: Reference, max_digits: int) -> Iterator[FailedState]:
    for expected in reference.values():
        yield from _solution_failures(expected, DEFAULT_DIGITS, max_digits)
        exact = expected["value"].number.is_exact
        yield from _solution_failures(expected, _MANY_DIGITS, _NO_FRACTIONS, exact=exact)
        if exact:  # with `exact`, the value did not come from the bounds
            yield from _solution_failures(expected, DEFAULT_DIGITS, _NO_FRACTIONS)


def _solution_failures(
    expected: Mapping[str, Expected], digits: int, max_digits: int, *, exact: bool = False
) -> Iterator[FailedState]:
    state, route = expected["value"].state, "value --exact" if exact else "value"
    found = CardValues("value", max_digits).solve(state, digits, exact=exact)
    if exact and found.value.fraction is None:
        yield FailedState(state, f"{route} gives no fraction")
    for of, number in expected.items():
        yield from number.quantity_failures(route, getattr(found, of), digits)


def _table_failures(
    reference: Reference, bounds: State, listed: Sequence[State], max_digits: int
) -> Iterator[FailedState]:
    for values in map(CardValues("value", max_digits).asking, QUANTITIES):
        of = values.of
        for selection in _range_and_list(values, bounds, listed):
            cells = list(values.rounded(selection, DEFAULT_DIGITS))
            yield from _order_failures("table", [state for state, _ in cells], selection)
            for state, cell in sorted(cells, key=lambda pair: state_order(pair[0])):
                yield from reference[state][of].quantity_failures("table", cell, DEFAULT_DIGITS)


def _judged_failures(reference: Reference, bounds: State, max_digits: int) -> Iterator[FailedState]:
    for values in map(CardValues("value", max_digits).asking, QUANTITIES):
        states = [state for state in reference if values.of in reference[state]]
        for route, asked, found in _judged_bounds(values, states, bounds) if states else ():
            for state in asked:
                yield from reference[state][values.of].bounds_failures(route, found[state])


def _judged_bounds(
    values: CardValues, states: list[State], bounds: State
) -> Iterator[tuple[str, list[State], dict[State, Enclosure]]]:
    """Many states and a single one take different routes."""
    import numpy as np

    from exactgame.guess_it.routes.diagonals import balls_at

    # `balls` may find the range too small for the sweep.
    sweep = partial(balls_at, bounds=bounds, of=values.of)
    for route, asked, balls_of in (
        ("array sweep", states, sweep),
        ("balls", states, values.balls),
        ("balls", states[-1:], values.balls),
    ):
        balls = balls_of(np.array(asked))
        yield route, asked, {state: balls.enclosure(row) for row, state in enumerate(asked)}
    for asked, longest in ((states, _NO_FRACTIONS), (states[-1:], values.max_digits)):
        yield "enclosure", asked, dict(values.enclose(asked, Effort(DEFAULT_BITS, longest)))


def _residue_failures(
    reference: Reference, bounds: State, listed: Sequence[State], max_digits: int
) -> Iterator[FailedState]:
    for of in QUANTITIES:
        values = CardValues(of, max_digits)
        whole, few = _range_and_list(values, bounds, listed)
        found = list(values.residues(whole, _LARGE_PRIME))
        yield from _order_failures("--mod", [state for state, _ in found], whole)
        for state, residue in sorted(found, key=lambda pair: state_order(pair[0])):
            yield from _wrong_residue(reference[state][of], _LARGE_PRIME, residue)
        for state in (state for state in few if reference[state][of].number.is_exact):
            yield from _wrong_residue(reference[state][of], _SMALL_PRIME, _residue(values, state))


def _residue(values: CardValues, state: State) -> int | None:
    try:
        return dict(values.residues(Selection(None, listed=(state,)), _SMALL_PRIME))[state]
    except InputError:
        return None


def _wrong_residue(expected: Expected, prime: int, found: int | None) -> Iterator[FailedState]:
    if expected.number.is_exact and found != (true := residue_of(expected.number.lower, prime)):
        numbers = (expected.source, str(true)), ("--mod", str(found))
        yield FailedState(expected.state, f"the {expected.of} differs modulo {prime}", numbers)


def _range_and_list(
    values: CardValues, bounds: State, listed: Sequence[State]
) -> tuple[Selection, Selection]:
    having = tuple(state for state in listed if min(state) >= values.least)
    return Selection(bounds, values.least), Selection(None, listed=having)


def _order_failures(route: str, states: list[State], asked: Selection) -> Iterator[FailedState]:
    if states != list(asked):
        yield FailedState(None, f"{route} does not give each state once, in order")
