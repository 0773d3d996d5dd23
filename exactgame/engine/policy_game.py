"""A policy turns a game into another, whose value is what the policy guarantees.

A *seat* is a state as the policy's holder sees it. As the row player they earn its value. As the
column player, or after `-f(...)` has passed the turn, they earn its negative. At each seat the
holder's moves are fixed, and the opponent takes the reply that earns the holder least.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from numbers import Real
from typing import Any, NamedTuple

from flint import fmpq

from exactgame.checkers.endless import both_seats
from exactgame.checkers.fixed_point import Equation, Form
from exactgame.checkers.strategies import NoStrategyError, distribution
from exactgame.engine.stage_reader import StageReader
from exactgame.equations.endless import blended
from exactgame.equations.graphs import lasting, may_end, successors
from exactgame.equations.unknowns import NotLinearError
from exactgame.errors import InputError, placed
from exactgame.matrix.integer_games import as_odds
from exactgame.numbers.choice import minimum
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.given import claimed_strategy
from exactgame.numbers.rational import to_fmpq
from exactgame.numbers.text import quoted
from exactgame.progress import Progress
from exactgame.rules.game import Game
from exactgame.rules.move_names import if_they_fit, names_at
from exactgame.rules.policy import Policy
from exactgame.states import State
from exactgame.states.spelling import brief_state


class Seat(NamedTuple):
    state: State
    equation: Equation  # as in `both_seats`: the holder has the rows
    moves: Sequence[int | None]  # each move's row, or None if it is forbidden
    is_inner: bool  # a choice within a calculation at the state


def player_at(seat: int) -> str:
    return "row" if seat >= 0 else "column"


class PolicyGame:
    def __init__(self, game: Game, progress: Progress) -> None:
        self.seats: dict[int, Seat] = {}
        self.odds: dict[int, list[int]] = {}  # of the rows, at each seat that play can reach
        self.repairs: list[str] = []
        self.problems: dict[State, str] = {}
        self.ignored: list[State] = []  # the policy has a move there, but no choice
        self.endless = to_fmpq(game.endless_value or 0)
        self._game, self._progress, self._reader = game, progress, StageReader(game)
        self._replies: dict[int, list[Form]] = {}

    def seat_of(self, state: State, player: str) -> int:
        index = self._reader.variable(state).index
        return index if player == "row" else ~index

    def state_of(self, seat: int) -> State | None:
        """None for a choice within a calculation."""
        return self._reader.states.get(max(seat, ~seat))

    def asked_states(self) -> list[State]:
        """All that `stage` was run at, or has asked for."""
        return list(self._reader.states.values())

    def chooser(self, states: Iterable[State]) -> str:
        """The row player, unless only the other has a choice in play from these states."""
        queue = [self.seat_of(state, "row") for state in states]
        seen, has_columns = set(queue), False
        for seat in queue:
            forms, columns = self._seat(seat).equation
            if len(forms) > columns:
                return "row"
            has_columns |= columns > 1
            queue += (fresh := set(successors(forms)) - seen)
            seen |= fresh
        return "column" if has_columns else "row"

    def follow(self, starts: Iterable[int], policies: Mapping[str, Policy]) -> None:
        """Visit all seats that play can reach from these, against any replies."""
        queue = list(starts)
        seen = set(queue)
        for seat in queue:
            self._progress("following the policy", len(self.odds), 0)
            state, (forms, columns), _, _ = self._seat(seat)
            try:
                odds = self.odds[seat] = self._odds(seat, policies.get(player_at(seat)))
            except NoStrategyError as error:
                problem = f"at {brief_state(state)}, the {player_at(seat)} policy {error}"
                self.problems.setdefault(state, problem)
                continue
            replies = self._replies[seat] = [
                blended(forms[j::columns], odds) for j in range(columns)
            ]
            queue += (fresh := [k for k in dict.fromkeys(successors(replies)) if k not in seen])
            seen.update(fresh)

    def as_game(self) -> tuple[Game, dict[int, State]]:
        """The game in which only the opponent chooses, and each seat's state in it."""
        seats = list(self._replies)
        states = {seat: (number,) for number, seat in enumerate(seats)}

        def stage(f: Any, number: int) -> Any:
            return minimum(
                Enclosure.of(form.constant) / form.denominator
                + sum(Fraction(w, form.denominator) * f(*states[k]) for k, w in form.terms.items())
                for form in self._replies[seats[number]]
            )

        return Game(stage, endless=None if self._game.endless is None else 0), states

    def endless_loop(self) -> State | None:
        """A state at which play can go on for ever; if possible, at a cost to the holder."""
        loops = lasting(
            {
                seat: {j: form.terms for j, form in enumerate(replies) if not may_end(form)}
                for seat, replies in self._replies.items()
            }
        )
        costly = (k for k in loops for j in loops[k] if self._replies[k][j].constant < 0)
        seat = next(costly, next(iter(loops), None))
        return None if seat is None else self.seats[seat].state

    def names(self, seat: int) -> tuple[str, ...]:
        state, _, moves, _ = self.seats[seat]
        names = self._game.rows if seat >= 0 else self._game.columns
        return names_at(if_they_fit(names), state, len(moves), "names")

    def _seat(self, seat: int) -> Seat:
        if seat not in self.seats:
            index = max(seat, ~seat)
            state = self._reader.states[index]
            try:
                stage = self._reader.read(state)
            except NotLinearError as error:
                raise InputError(
                    f"{error}\nTo judge a policy, stage must keep to the rules for a cycle."
                ) from None
            seats = both_seats({**stage.inner, index: stage.own}, self.endless)
            for key, equation in seats.items():
                rows = range(len(equation.forms) // equation.columns)
                self.seats[key] = Seat(state, equation, rows, key not in (index, ~index))
            if stage.choice is not None:
                chooser = index if stage.choice.is_max else ~index
                self.seats[chooser] = self.seats[chooser]._replace(moves=stage.choice.places)
        return self.seats[seat]

    def _odds(self, seat: int, policy: Policy | None) -> list[int]:
        state, _, moves, is_inner = self.seats[seat]
        if is_inner and len(moves) > 1:
            raise InputError(
                f"at {brief_state(state)}, the {player_at(seat)} player chooses within a "
                "calculation, where no policy can reach; make that choice a state of its own"
            )
        if len(moves) == 1:
            if not is_inner and policy and policy.states and _is_a_move(policy.at(state)):
                self.ignored.append(state)
            return [1]
        if (entry := policy and policy.at(state)) is None:
            if sum(row is not None for row in moves) == 1:
                return [1]
            raise NoStrategyError("has no move, though play can get there")
        with placed(f"the {player_at(seat)} policy at {brief_state(state)}"):
            chances = self._chances(seat, entry)
        for number, (chance, row) in enumerate(zip(chances, moves, strict=True)):
            if chance and row is None:
                raise NoStrategyError(f"plays move {number}, which is forbidden")
        return as_odds([p for p, row in zip(chances, moves, strict=True) if row is not None])

    def _chances(self, seat: int, entry: Any) -> list[fmpq]:
        state, _, moves, _ = self.seats[seat]
        if isinstance(entry, str):
            if entry not in (names := self.names(seat)):
                raise NoStrategyError(f"plays {quoted(entry)}, which is the name of no move there")
            entry = names.index(entry)
        if getattr(entry, "ndim", None) == 0:
            entry = entry.item()
        if isinstance(entry, Real):
            if entry not in range(len(moves)):
                raise NoStrategyError(
                    f"plays move {entry}, but the moves are 0 to {len(moves) - 1}"
                )
            return [fmpq(int(number == entry)) for number in range(len(moves))]
        claimed = claimed_strategy(entry, "its entry")
        if not any(claimed.chances[len(moves) :]):  # an array has the same length at every state
            del claimed.chances[len(moves) :]
        chances, changes = distribution(claimed, len(moves))
        where = f"at {brief_state(state)}, the {player_at(seat)} policy"
        self.repairs += [f"{where} {change}" for change in changes]
        return chances


def _is_a_move(entry: Any) -> bool:
    """A table of strategies has the one chance 1 where only the other player chooses."""
    return entry is not None and not (isinstance(entry, list) and len(entry) == 1)
