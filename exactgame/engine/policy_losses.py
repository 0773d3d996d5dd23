"""`certify` for a user's game: what a policy guarantees over the whole game, and what it loses."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from heapq import nlargest
from itertools import compress
from typing import NamedTuple

from flint import fmpq

from exactgame.checkers.fixed_point import Form
from exactgame.engine.engine_values import EngineValues
from exactgame.engine.policy_game import PolicyGame, player_at
from exactgame.engine.stage import solve_stage
from exactgame.errors import InputError, LimitError, UndecidedError
from exactgame.numbers.choice import maximum
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import MOST_EFFORT, Effort, bits_to_round
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.text import format_bound, format_short, round_up
from exactgame.progress import Progress, without_notes
from exactgame.rules.game import Game
from exactgame.rules.policy import Policy
from exactgame.signals import watching_signals
from exactgame.states import State, state_order
from exactgame.states.spelling import brief_state
from exactgame.values.game_values import undecided_rounding
from exactgame.values.policy_report import CostlyMove, Outcome, PolicyReport

_MOST_COSTLY_MOVES = 10


@watching_signals()  # once, and not at each state
def certify_policy(
    game: Game,
    values: EngineValues,
    policies: Mapping[str | None, Policy],
    states: Sequence[State],
    tolerance: Fraction,
    digits: int,
    progress: Progress,
) -> PolicyReport:
    bits = bits_to_round(digits) + 8
    values.decide(states, lambda *_: True, bits)  # the game's own errors come first
    played = PolicyGame(game, progress)
    by_player = {player or played.chooser(states): own for player, own in policies.items()}
    starts = [played.seat_of(state, player) for state in states for player in by_player]
    played.follow(starts, by_player)
    outcomes, moves, notes = list[Outcome](), list[CostlyMove](), _ignored(played.ignored)
    problems = {state: played.problems[state] for state in sorted(played.problems, key=state_order)}
    if not problems:
        if all(len(played.seats[seat].moves) == 1 for seat in played.odds):
            raise InputError(
                f"the {' or '.join(by_player)} player has no choice in play from these states, so "
                "there is no policy to judge (outside a game file, choose with exactgame.maximum)"
            )
        slips = nlargest(_MOST_COSTLY_MOVES, _slips(played, values, bits), lambda slip: slip.cost)
        moves = [_named(played, values, slip, bits) for slip in slips]
        try:
            outcomes, problems = _Losses(played, values, progress).judge(starts, tolerance, digits)
        except InputError as error:
            if isinstance(error, LimitError) or (loop := played.endless_loop()) is None:
                raise
            problems = {loop: _never_ending(loop, game)}
        if (
            outcomes
            and outcomes[0].loss.lower > 0
            and not moves
            and (loop := played.endless_loop()) is not None
        ):
            notes.append(
                f"No move loses by itself, but play can go on for ever, as at {brief_state(loop)}."
            )
    return PolicyReport(
        values.name,
        tuple(by_player),
        tolerance,
        len(states),
        len({played.seats[seat].state for seat in played.odds} | played.problems.keys()),
        tuple(outcomes),
        outcomes[0].state if outcomes else next(iter(problems)),
        tuple(moves),
        tuple(played.repairs),
        tuple(problems.values()),
        tuple(notes),
    )


def _ignored(states: Sequence[State]) -> list[str]:
    if not states:
        return []
    first = brief_state(min(states, key=state_order))
    where = f"{len(states):,} states, such as {first}" if states[1:] else first
    return [f"Ignored: the policy's moves at {where}, where stage gives it no choice."]


def _never_ending(state: State, game: Game) -> str:
    cause = f"under the policy, play can go on for ever, as at {brief_state(state)}"
    if game.endless is None:
        return f"{cause}; that loses without bound, or else the game needs endless = NUMBER"
    return f"{cause}, and its loss has no proven bound"


class _Losses:
    def __init__(self, played: PolicyGame, values: EngineValues, progress: Progress) -> None:
        self._played, self._values = played, values
        against, self._states = played.as_game()
        # A note would name a line of ours, as this game is none of the user's.
        self._earned = EngineValues(against, values.max_digits, without_notes(progress))

    def judge(
        self, seats: Sequence[int], tolerance: Fraction, digits: int
    ) -> tuple[list[Outcome], dict[State, str]]:
        """Bounds come first. An optimal policy ties with the value, which only fractions show."""
        bits, outcomes = bits_to_round(digits) + 8, dict[int, Outcome]()
        losses: dict[int, Enclosure] = {}
        fractions = (
            Effort(bits + 64, n) for n in (self._values.max_digits, MOST_EFFORT.max_digits)
        )
        for effort in (None, *fractions):
            for seat, value, guarantee in self._numbers(seats, bits, effort):
                losses[seat] = loss = maximum(
                    0, value - guarantee if seat >= 0 else guarantee - value
                )
                with suppress(UndecidedError):
                    rounded = (Quantity.of(n, digits) for n in (value, guarantee, loss))
                    outcomes[seat] = Outcome(
                        self._played.seats[seat].state, player_at(seat), *rounded
                    )
            has_failed = any(loss.lower > Enclosure.of(tolerance).lower for loss in losses.values())
            unsure = [s for s in seats if losses[s].upper > Enclosure.of(tolerance).lower]
            if not (seats := [s for s in seats if s not in outcomes] + unsure * (not has_failed)):
                break
        for seat in losses.keys() - outcomes.keys():
            raise undecided_rounding(self._played.seats[seat].state, digits)
        order = sorted(outcomes, key=lambda seat: state_order(outcomes[seat].state))
        order.sort(key=lambda seat: Fraction(outcomes[seat].loss.decimal), reverse=True)
        if has_failed and losses[order[0]].lower <= Enclosure.of(tolerance).lower:
            order.sort(
                key=lambda seat: losses[seat].lower, reverse=True
            )  # too small for the digits
        return [outcomes[seat] for seat in order], self._problems(losses, order, tolerance)

    def _numbers(
        self, seats: Sequence[int], bits: int, effort: Effort | None
    ) -> Iterator[tuple[int, Enclosure, Enclosure]]:
        """Each seat, with the value of its state and the policy's guarantee there."""

        def found(game: EngineValues, states: list[State]) -> dict[State, Enclosure]:
            if effort is None:
                return game.decide(states, lambda _, number: number, bits)
            return dict(game.enclose(states, effort))

        own = [self._played.seats[seat].state for seat in seats]
        values = found(self._values, own)
        earned = found(self._earned, [self._states[seat] for seat in seats])
        for seat, state in zip(seats, own, strict=True):
            shifted = earned[self._states[seat]]
            yield seat, values[state], (shifted if seat >= 0 else -shifted) + self._played.endless

    def _problems(
        self, losses: Mapping[int, Enclosure], order: Sequence[int], tolerance: Fraction
    ) -> dict[State, str]:
        allowed = Enclosure.of(tolerance).lower
        seat = next((seat for seat in order if losses[seat].upper > allowed), None)
        if seat is None:
            return {}
        state, loss = self._played.seats[seat].state, losses[seat]
        where, limit = f"at {brief_state(state)}", f"the tolerance of {format_short(tolerance)}"
        if loss.lower > allowed:
            return {state: f"the loss {where}, {format_bound(loss.upper)}, is above {limit}"}
        bound = format_bound(loss.upper)
        return {state: f"undecided whether the loss {where}, at most {bound}, is within {limit}"}


class _Slip(NamedTuple):
    seat: int
    payoffs: list[fmpq]  # of each row, against the best reply to the policy
    cost: Fraction


def _slips(played: PolicyGame, values: EngineValues, bits: int) -> Iterator[_Slip]:
    """Where the policy is proven to lose in a single round."""
    true = values.decide(played.asked_states(), lambda _, value: value, bits)

    def worth(seat: int) -> Enclosure:
        if (state := played.state_of(seat)) is None:
            return solve_stage(matrix_at(seat), bits).value
        return true[state] - played.endless if seat >= 0 else -true[state] + played.endless

    def entry(form: Form) -> Enclosure:
        paid = sum(
            (worth(k) * weight for k, weight in form.terms.items()), Enclosure.of(form.constant)
        )
        return paid / form.denominator

    def matrix_at(seat: int) -> list[list[Enclosure]]:
        forms, columns = played.seats[seat].equation
        return [list(map(entry, forms[i : i + columns])) for i in range(0, len(forms), columns)]

    for seat, odds in played.odds.items():
        if len(odds) > 1:
            columns = list(zip(*matrix_at(seat), strict=True))
            paid = [
                sum((e * p for e, p in zip(column, odds, strict=True)), Enclosure.of(0)) / sum(odds)
                for column in columns
            ]
            earned, reply = min(zip(paid, columns, strict=True), key=lambda pair: pair[0].upper)
            if (cost := worth(seat) - earned).lower > 0:
                yield _Slip(seat, [e.lower for e in reply], round_up(cost.upper))


def _named(played: PolicyGame, values: EngineValues, slip: _Slip, bits: int) -> CostlyMove:
    seat, payoffs, cost = slip
    state, _, moves, _ = played.seats[seat]
    # A move that only waits ties with the best in one round, so take one of an optimal strategy.
    matrix = values.played(state).stage
    assert not isinstance(matrix, Enclosure)
    solution = values.play(state, matrix, bits)
    optimal = solution.row if seat >= 0 else solution.column
    best = max(compress(range(len(payoffs)), optimal), key=payoffs.__getitem__)
    shares = [
        share * (payoffs[best] - p) for share, p in zip(played.odds[seat], payoffs, strict=True)
    ]
    names = played.names(seat) or [str(number) for number in range(len(moves))]
    move, better = (names[moves.index(row)] for row in (shares.index(max(shares)), best))
    return CostlyMove(state, player_at(seat), move, better, cost)
