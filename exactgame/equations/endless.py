"""The values of a cycle in a game that says what endless play is worth.

A best reply to any strategy gives a bound. If only one player chooses, that reply gives the other
bound too. If both do, strategies are guessed from the game in which each round has a tiny chance
to end play. Only `checkers.endless` accepts a result.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from flint import fmpq

from exactgame.checkers.endless import Guarantee, both_seats, has_chances
from exactgame.checkers.fixed_point import Equation, Form, System
from exactgame.equations import refusals
from exactgame.equations.best_reply import best_reply, free_options
from exactgame.equations.box import TOLERANCE
from exactgame.equations.fractions_in_the_limit import raised, unattained
from exactgame.equations.graphs import lasting
from exactgame.equations.lines import Problem, is_turn_based, problem_of
from exactgame.equations.newton import Guess, approximate
from exactgame.equations.ranks import is_proven
from exactgame.equations.refusals import CycleError
from exactgame.equations.solve import Assurance, CycleSolution, solve_cycle
from exactgame.matrix.integer_games import as_mix
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import Effort

# Horizons, as the bits of the expected number of rounds. The first ones only lead Newton's method
# to the next; the last of them is the longest that floats can tell from endless play.
_FIRST_HORIZONS = (4, 12, 30)
_MANY_ENTRIES = 2000  # a cycle with more gets few steps and no decimals, or it would take minutes
_FEW_STEPS = 20

_Odds: TypeAlias = dict[int, list[int]]
"""The row player's at each state, and the column player's at its twin."""


def solve_endless(
    system: System, endless: fmpq, effort: Effort, on_long_fractions: Callable[[], None]
) -> CycleSolution:
    """Exact values where they can be had, and enclosures elsewhere; or a `CycleError`."""
    seats = both_seats(system, endless)
    are_chances = all(has_chances(form) for forms, _ in seats.values() for form in forms)
    try:
        if not (are_chances and lasting(free_options(seats))):
            return solve_cycle(system, effort, on_long_fractions)  # one solution, if any
        search = _Search(system, seats, effort, on_long_fractions)
        claim = search.guarantee()
    except CycleError as refusal:
        raise refusals.despite_endless(refusal, system, seats) from None
    if claim is None or not is_proven(seats, claim):
        raise refusals.despite_endless(None, system, seats)
    limit = claim
    if not is_turn_based(system):
        claim = raised(seats, claim, effort.bits, as_limit=False)
        limit = raised(seats, claim, effort.bits, as_limit=True)
    lacking = set() if limit is claim else unattained(seats, limit)

    def between(side: Guarantee, k: int) -> Enclosure:
        return Enclosure(endless + side.bounds[k], endless - side.bounds[~k])

    return CycleSolution(
        {k: between(limit, k) for k in system},
        {k: (claim.odds[k], claim.odds[~k]) for k in system},
        assurances={k: Assurance(between(claim, k), (k in lacking, ~k in lacking)) for k in system},
        is_loose=search.has_guessed and not _is_tight(system, limit, effort.bits // 2),
    )


class _Search:
    """Keeps, at each state and twin, the best bound so far and the strategy that earns it."""

    def __init__(
        self, system: System, seats: System, effort: Effort, on_long_fractions: Callable[[], None]
    ) -> None:
        self._system, self._seats, self._effort = system, seats, effort
        self._on_long_fractions = on_long_fractions
        self._bounds: dict[int, fmpq] = {}
        self._odds: dict[int, Sequence[int]] = {}
        self.has_guessed = False
        self._parts = _parts(system, seats)

    def guarantee(self) -> Guarantee | None:
        for part in self._parts if len(self._parts) == 2 else ():
            if all(len(forms) == columns for forms, columns in part.values()):
                return self._for_one_player(part)
        best, self.has_guessed = Guarantee(self._bounds, self._odds), True
        for odds, horizon in _discounted_play(self._system, self._seats, self._effort.bits):
            self._try(odds, horizon)
            if len(self._bounds) == len(self._seats) and _is_tight(
                self._system, best, self._effort.bits - 8
            ):
                break
        return best if len(self._bounds) == len(self._seats) else None

    def _for_one_player(self, part: System) -> Guarantee:
        values, options = best_reply(part, self._effort, self._on_long_fractions)
        for node, (forms, _) in part.items():
            self._bounds[node], self._bounds[~node] = values[node].lower, -values[node].upper
            self._odds[node], self._odds[~node] = as_mix(options[node], len(forms), len(forms))
        return Guarantee(self._bounds, self._odds)

    def _try(self, odds: _Odds, horizon: int) -> None:
        effort = self._effort
        if any(max(own) < sum(own) for own in odds.values()):
            effort = Effort(effort.bits + horizon, 1)  # such guessed odds earn no useful fraction
        for part in self._parts:
            replies = {node: _against(odds[node], equation) for node, equation in part.items()}
            with suppress(CycleError):  # a poor strategy may lose without bound
                values = best_reply(replies, effort, self._on_long_fractions).values
                for node, value in values.items():
                    if node not in self._bounds or value.lower > self._bounds[node]:
                        self._bounds[node], self._odds[node] = value.lower, odds[node]


def _parts(system: System, seats: System) -> list[System]:
    """The states and their twins apart, unless a negative weight leads from these to those."""
    if any(end < 0 for k in system for form in seats[k].forms for end in form.terms):
        return [seats]
    return [{k: seats[k] for k in system}, {~k: seats[~k] for k in system}]


def _against(odds: Sequence[int], equation: Equation) -> Equation:
    forms, columns = equation
    return Equation([blended(forms[j::columns], odds) for j in range(columns)], columns)


def blended(forms: Sequence[Form], odds: Sequence[int]) -> Form:
    """The average of the forms. None may have an error in its weights."""
    played = [(form, share) for form, share in zip(forms, odds, strict=True) if share]
    if len(played) == 1:
        return played[0][0]
    common, terms = math.lcm(*(form.denominator for form, _ in played)), dict[int, int]()
    constant: Any = 0
    for form, share in played:
        factor = share * (common // form.denominator)
        constant = constant + form.constant * factor
        for unknown, weight in form.terms.items():
            terms[unknown] = terms.get(unknown, 0) + weight * factor
    return Form(terms, constant, common * sum(odds), 0)


def _discounted_play(system: System, seats: System, bits: int) -> Iterator[tuple[_Odds, int]]:
    """Both players' strategies for ever longer horizons, each with its horizon."""
    is_large = sum(len(forms) for forms, _ in system.values()) > _MANY_ENTRIES
    is_slow = is_large and not is_turn_based(system)
    # In Everett's games a strategy loses about the square root of the chance to end, or more.
    horizons = [
        *_FIRST_HORIZONS,
        *(times * (bits + 16) for times in (1, 2, 4, 8)[: 4 - 2 * is_large]),
    ]
    values, precision = None, 0
    for horizon in horizons[2 * is_turn_based(system) :]:
        finer = 2 * horizon + 64
        start = values and {k: value << finer - precision for k, value in values.items()}
        guess = approximate(
            _discounted(system, seats, horizon, finer),
            start,
            TOLERANCE,
            finer,
            is_hopeless=lambda _: is_large,
            most_steps=_FEW_STEPS if is_slow else None,
        )
        values, precision = guess.values, finer
        if horizon >= _FIRST_HORIZONS[-1] or not guess.has_converged:
            yield from ((odds, horizon) for odds in _strategies(system, guess, horizon, finer))
        if is_large and not guess.has_converged:
            return


def _discounted(system: System, seats: System, horizon: int, bits: int) -> Problem:
    """The shifted equations, with the chance 2^-horizon that a round is the last."""
    kept, problem = (1 << horizon) - 1, problem_of({k: seats[k] for k in system}, 1 << bits)
    return {
        unknown: (
            [
                (
                    [(k, w * kept) if k >= 0 else (~k, -w * kept) for k, w in terms],
                    paid << horizon,
                    total << horizon,
                )
                for terms, paid, total in lines
            ],
            columns,
        )
        for unknown, (lines, columns) in problem.items()
    }


def _strategies(system: System, guess: Guess, horizon: int, bits: int) -> Iterator[_Odds]:
    """First without the tiny chances of a player who is behind; then, if need be, with them.

    That player likes play to last until it is cut off, and takes tiny risks for that. In endless
    play such a risk strikes in the end. Whoever is ahead needs tiny chances, to make play end.
    """
    whole, cleaned = {}, {}
    for k, (forms, columns) in system.items():
        row, column = as_mix(guess.plays[k], len(forms), columns)
        for node, odds, value in (k, row, guess.values[k]), (~k, column, -guess.values[k]):
            shift = max(max(odds).bit_length() - bits, 0)  # a large matrix gives very long odds
            whole[node] = [share >> shift for share in odds]
            tiny = 0 if value >> bits - horizon // 3 > 0 else max(whole[node]) >> horizon // 3
            cleaned[node] = [share if share > tiny else 0 for share in whole[node]]
    yield cleaned
    if whole != cleaned:
        yield whole


def _is_tight(system: System, claim: Guarantee, bits: int) -> bool:
    """Whether the bounds are about as close as the known values in the equations allow."""
    known = (
        Enclosure.of(f.constant).width / f.denominator for e in system.values() for f in e.forms
    )
    allowed = max(fmpq(1, 2**bits), 16 * max(known))
    return all(-claim.bounds[~k] - claim.bounds[k] <= allowed for k in system)
