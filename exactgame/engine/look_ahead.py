"""Proving that a line of play has no end.

Take a stretch of it, in which each state asks for the next, and the last is the first plus a drift
d. If that still holds with k·d added to every state, for each k from 0 up, the stretch repeats for
ever. The game's formula shows whether it does.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from operator import sub
from typing import NamedTuple

from exactgame.engine.trends import Trend, direction_of, numbers_in
from exactgame.formulas.rays import ChangesError, NotAffineError, Ray, asked_along
from exactgame.formulas.shapes import Flat, ShapeReader
from exactgame.formulas.source import UnreadableError
from exactgame.rules.game import StageFunction
from exactgame.states import State

_WINDOW = 4096  # states of the line of play in which a repetition is sought
_MOST_SINGLE_STEPS = 20
_REPEATS = 12  # a stretch this many times as long also keeps the remainders of 2, 3, 4 and 6


class Outlook(NamedTuple):
    endless: Sequence[Trend] = ()  # what drifts for ever, if anything is proven to
    may_end: bool = False  # play repeats itself, but will meet a condition that changes


class LookAhead:
    def __init__(self, function: StageFunction, names: Sequence[str]) -> None:
        self._reader, self._names = ShapeReader(function), names

    def along(self, line: Sequence[State]) -> Outlook:
        with suppress(UnreadableError):
            # The last states of the line may be an excursion that will return.
            end = len(line) - min(len(line) // 4, _WINDOW)
            return self._within(line[max(end - _WINDOW, end // 3) : end])
        return Outlook()

    def _within(self, states: Sequence[State]) -> Outlook:
        flats = list(map(self._reader.flat, states))
        steps = [(a[0], b[0], *map(sub, b[1:], a[1:])) for a, b in pairwise(flats)]
        places = {step: place for place, step in enumerate(steps)}
        may_end = False
        if period := _period([places[step] for step in steps]):
            length = period * (_REPEATS if period * _REPEATS <= min(len(steps), 500) else 1)
            try:
                if found := self._drift(flats[-length - 1 :]):
                    return Outlook(found)
            except ChangesError:
                may_end = True
        for place in list(places.values())[:_MOST_SINGLE_STEPS]:
            with suppress(ChangesError):
                if found := self._drift(flats[place : place + 2]):
                    return Outlook(found)
        return Outlook(may_end=may_end)

    def _drift(self, stretch: Sequence[Flat]) -> list[Trend]:
        """What drifts, if the stretch repeats for ever."""
        shape = stretch[0][0]
        if stretch[-1][0] != shape or len(set(map(len, stretch))) > 1:
            return []
        drift = list(map(sub, stretch[-1], stretch[0]))
        with suppress(NotAffineError):
            for here, there in pairwise(stretch):
                asked = asked_along(self._reader.formula(here), list(map(Ray, here, drift))[1:])
                if tuple(map(Ray, there, drift)) not in asked:
                    return []
            moved = self._reader.state((shape, *drift[1:]))
            still = numbers_in(self._names, self._reader.state((shape, *[0] * len(drift[1:]))))
            changes = numbers_in(self._names, moved).items()
            return [Trend(name, direction_of(n > 0)) for name, n in changes if n != still[name]]
        return []


def _period(steps: Sequence[int]) -> int:
    """The least shift that maps the first half of the steps on to later ones; 0 if none does."""
    text = "".join(map(chr, steps))
    return max(text.find(text[: len(text) // 2], 1), 0)
