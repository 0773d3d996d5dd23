"""Covering the symbol's interval with open pieces and the break points between them.

The game is run on formulas at a point of a part that is not covered yet. That run stands as far as
the nearest root, on either side, of anything whose sign it asked for. Each such root is then a
point for a run of its own, where signs are decided exactly, even if it is irrational.
"""

from collections import deque
from collections.abc import Sized
from typing import NamedTuple

from flint import fmpq

from exactgame.engine.depth_first import Engine
from exactgame.errors import ExactGameError, InputError, LimitError
from exactgame.numbers.algebraic import Algebraic, gap_between
from exactgame.numbers.formula_text import format_algebraic
from exactgame.numbers.rational import simplest_between, to_fmpq
from exactgame.numbers.rational_function import VARIABLE, RationalFunction
from exactgame.progress import Progress
from exactgame.rules.game import Game
from exactgame.rules.places import is_about_our_numbers
from exactgame.rules.symbols import Symbol
from exactgame.states import State
from exactgame.theorems.parametric.arithmetic import SymbolicArithmetic
from exactgame.theorems.parametric.cross_check import CrossCheck, refuse_type_calls
from exactgame.theorems.parametric.probe import Probe
from exactgame.theorems.parametric.symbolic import Symbolic, SymbolUseError
from exactgame.values.value_formula import BreakPoint, Piece, ValueFormula

MAX_PIECES = 100
MAX_INTERVALS = 1000  # before those with one formula are joined
_FREE_INTERVALS, _MOST_WORK = 8, 2 * 10**9  # that is about three seconds

# Where in an interval its point is taken: not at a simple place, which is likely to be a root.
_WINDOW = fmpq(4131, 10_000), fmpq(4141, 10_000)


class _Run(NamedTuple):
    probe: Probe
    outcome: RationalFunction | ExactGameError


def value_formula(
    game: Game, state: State, symbol: Symbol, digits: int, progress: Progress
) -> ValueFormula:
    refuse_type_calls(game, symbol.name)
    assert symbol.interval is not None
    low, high = (Algebraic.of(to_fmpq(end)) for end in symbol.interval)
    search = _Search(game, state, symbol.name, progress)
    numbers = CrossCheck(game, state, symbol.name, progress)
    first, *others = search.cover(low, high)
    pieces, points = [first], []
    for piece in others:
        before, point = pieces[-1], numbers.confirmed(search.break_point(piece.start))
        if piece.function == before.function and point.is_on(piece):
            pieces[-1] = Piece(symbol.name, before.start, piece.end, piece.function)
        else:
            pieces.append(piece)
            points.append(point.joined_to(before, piece))
    _require_few(pieces)
    for piece in pieces:
        numbers.check(piece)
    return ValueFormula(game.name, state, symbol.name, tuple(pieces), tuple(points), digits)


class _Search:
    def __init__(self, game: Game, state: State, name: str, progress: Progress) -> None:
        self._game, self._state, self._name, self._progress = game, state, name, progress

    def cover(self, low: Algebraic, high: Algebraic) -> list[Piece]:
        """Open intervals, in order, that leave out only the points where they meet."""
        pieces, formulas, waiting = list[Piece](), set[RationalFunction](), deque([(low, high)])
        runs = work = 0
        while waiting:
            start, end = waiting.popleft()
            probe, outcome = self._run(point := _point_within(start, end), is_break=False)
            left, right = (point, point) if probe.is_break else probe.interval(start, end)
            waiting += (rest for rest in ((start, left), (right, end)) if rest[0] != rest[1])
            runs, work = runs + 1, work + probe.work
            if not probe.is_break:
                if isinstance(outcome, ExactGameError):
                    is_everywhere = (left, right) == (low, high)
                    raise outcome if is_everywhere else self._placed(outcome, point, left, right)
                pieces.append(Piece(self._name, left, right, outcome))
                formulas.add(outcome)
            _require_few(formulas)
            if waiting and (
                runs >= MAX_INTERVALS or (runs > _FREE_INTERVALS and work > _MOST_WORK)
            ):
                raise _too_many(f"the first {runs:,} reach the limit on work, and more are left")
        return sorted(pieces, key=lambda piece: piece.start)

    def break_point(self, point: Algebraic) -> BreakPoint:
        outcome = self._run(point, is_break=True).outcome
        if isinstance(outcome, ExactGameError):
            return BreakPoint(self._name, point, None, str(outcome))
        return BreakPoint(self._name, point, outcome)

    def _run(self, point: Algebraic, *, is_break: bool) -> _Run:
        probe = Probe(self._name, point, is_break=is_break)
        game = self._game.given({self._name: Symbolic(VARIABLE, probe)})
        arithmetic = SymbolicArithmetic(probe, game.endless_value)
        engine = Engine(game.stage, len(game.coordinates), arithmetic, self._progress)
        try:
            return _Run(probe, engine.value(self._state).function)
        except (LimitError, SymbolUseError):
            raise  # these say nothing about the game at this point
        except InputError as error:
            if error.__cause__ and is_about_our_numbers(error.__cause__):
                raise SymbolUseError(
                    f"{error}\nWith --symbol, that holds for {self._name} too."
                ) from error.__cause__
            return _Run(probe, error)

    def _placed(self, error: ExactGameError, point: Algebraic, *ends: Algebraic) -> ExactGameError:
        name = self._name
        low, high = (format_algebraic(e, name) if e.is_rational else e.decimal(6) for e in ends)
        return type(error)(
            f"at {name} = {format_algebraic(point, name)}: {error}\nGive --symbol "
            f"{name}=LOW..HIGH an interval that leaves out {low} < {name} < {high}."
        )


def _point_within(start: Algebraic, end: Algebraic) -> Algebraic:
    gap = gap_between(start, end)
    assert gap is not None
    low, high = (gap[0] + share * (gap[1] - gap[0]) for share in _WINDOW)
    return Algebraic.of(simplest_between(low, high))


def _require_few(pieces: Sized) -> None:
    if len(pieces) > MAX_PIECES:
        raise _too_many(f"the limit is {MAX_PIECES}")


def _too_many(finding: str) -> LimitError:
    return LimitError(f"too many pieces: {finding}; give --symbol a shorter interval")
