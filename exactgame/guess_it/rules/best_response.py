"""The exact best response to a player, from the rules alone.

The responder sees its own hand and every question and answer. All that is hidden from it is which
card lies face down, since the player was dealt the rest. At each of its turns it tries every legal
move, sensible or not, and stops early only at a certain win.

**The tree is finite, so it needs no depth limit.** A player who names a card again forfeits, even
where repeats are allowed. Each of its turns then ends the game or uses up a card, however long the
responder stalls. Any move that cannot be played is a forfeit too. A forfeit is no better than a
legal move, so it can only understate what the player wins.

**Symmetry.** The player's note on a card depends only on the public history and on whether it was
dealt that card. So a card is fully described by its `_Kind`, the rest of the game depends only on
how many cards there are of each kind, and cards of one kind are interchangeable.
"""

import math
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from exactgame.guess_it.rules.raw_rules import (
    Action,
    Card,
    Note,
    Place,
    Plan,
    Player,
    Question,
    answer,
    may_name,
)
from exactgame.progress import Progress, silent

_FACE_DOWN = Card(Place.FACE_DOWN)


class _Kind(NamedTuple):
    """One card, as the responder sees it."""

    card: Card  # where it is, if it is not the face-down card
    note: Note  # the player's note on it, if it is not the face-down card
    odds: int = 0  # its relative chance of being the face-down card
    face_down_note: Note = ""  # the player's note on it if it is face down; empty at odds 0


_Position: TypeAlias = frozenset[tuple[_Kind, int]]
"""How many cards there are of each kind. The odds have no common factor."""

_Weight: TypeAlias = int | Fraction


class _Group(NamedTuple):
    """Cards of one kind, and the new weight of each as the face-down card, after a question."""

    kind: _Kind
    cards: int
    weight: _Weight
    named: bool = False


class BestResponse:
    """Finds the least chance to win that any opponent can hold `player` to."""

    def __init__(self, player: Player, *, repeats: bool, progress: Progress = silent) -> None:
        self._player, self._repeats, self._progress = player, repeats, progress
        self._chances: dict[tuple[_Position, bool], Fraction] = {}

    def guarantee(self, own: int, other: int, *, moves_first: bool) -> Fraction:
        """The player's chance with `own` cards against `other`."""
        held, not_held = self._player.first_note(held=True), self._player.first_note(held=False)
        deal = {
            _Kind(Card(Place.PLAYER), held, 1, not_held): own + 1,
            _Kind(Card(Place.RESPONDER), not_held): other,
        }
        return self._chance(frozenset(item for item in deal.items() if item[1]), moves_first)

    def _chance(self, position: _Position, players_turn: bool) -> Fraction:
        """The player's chance to win, given what the responder has seen."""
        key = position, players_turn
        if key not in self._chances:
            turn = self._players_turn if players_turn else self._responders_turn
            total = sum(kind.odds * count for kind, count in position)
            self._chances[key] = Fraction(turn(position, total), total)
            self._progress("Searching the game tree", len(self._chances), 0)
        return self._chances[key]

    def _responders_turn(self, position: _Position, total: int) -> _Weight:
        """The player's wins, out of `total`, after the move that leaves the fewest."""
        odds = {kind: kind.odds for kind, _ in position}
        least: _Weight = total - max(odds.values())  # a guess of the likeliest card
        for kind in odds:
            if least and may_name(kind.card, repeats=self._repeats):  # 0 cannot be beaten
                least = min(least, self._question(position, kind, odds, kind.odds, mine=False))
        return least

    def _players_turn(self, position: _Position, total: int) -> _Weight:
        """The player's wins, out of `total`, summed over the cards that may be face down."""
        views = {kind: self._view(position, kind) for kind, _ in position if kind.odds}
        wins: _Weight = 0
        for kind, count in position:
            view = views.get(kind, {})
            if guessed := view.get((Action.GUESS, kind.face_down_note)):
                wins += count * kind.odds * guessed  # the only right guess; any other loses
            # If the player names this card: how likely it, or each other, then is to be face down.
            itself = kind.odds * view.get((Action.NAME, kind.face_down_note), 0)
            move = Action.NAME, kind.note
            others = {
                other: other.odds * plan[move] for other, plan in views.items() if move in plan
            }
            if (itself or others) and may_name(kind.card, repeats=False):
                wins += count * self._question(position, kind, others, itself, mine=True)
        return wins

    def _view(self, position: _Position, face_down: _Kind) -> Plan:
        """The player's chance to act on any one card, if a card of this kind is face down."""
        notes: Counter[Note] = Counter({face_down.face_down_note: 1})
        for kind, count in position:
            notes[kind.note] += count - (kind == face_down)
        plan = self._player.plan(+notes)
        if sum(plan.values()) != 1 or min(plan.values()) < 0:
            return {}  # these are no probabilities, so the player forfeits
        return {move: chance / notes[move[1]] for move, chance in plan.items() if notes[move[1]]}

    def _question(
        self,
        position: _Position,
        named: _Kind,
        others: Mapping[_Kind, _Weight],
        itself: _Weight,
        *,
        mine: bool,
    ) -> _Weight:
        """The player's wins after one card of a kind is named, by the player if `mine`.

        `itself` is the weight of this card being face down, and `others` that of each other card.
        """
        asked = Place.RESPONDER if mine else Place.PLAYER
        shown, card = answer(named.card, asked=asked)
        shown_if_face_down, _ = answer(_FACE_DOWN, asked=asked)
        wins: _Weight = 0
        for heard in {shown, shown_if_face_down}:
            # The answer rules out the cases that would have given the other answer.
            weight = itself if heard == shown_if_face_down else 0
            groups = [_Group(named._replace(card=card), 1, weight, named=True)]
            groups += [
                _Group(kind, rest, others.get(kind, 0) if heard == shown else 0)
                for kind, count in position
                if (rest := count - (kind == named))
            ]
            if total := sum(group.cards * group.weight for group in groups if group.weight):
                wins += total * self._chance(self._after(Question(mine, heard), groups), not mine)
        return wins

    def _after(self, question: Question, groups: list[_Group]) -> _Position:
        """Let the player update its notes, and turn the weights into odds in lowest terms."""
        multiple = math.lcm(*(group.weight.denominator for group in groups))
        divisor = math.gcd(*(group.weight.numerator for group in groups))
        counts: dict[_Kind, int] = {}
        for kind, cards, weight, named in groups:
            odds = weight.numerator // divisor * (multiple // weight.denominator)
            after = _Kind(
                kind.card,
                self._player.next_note(kind.note, question, named=named),
                odds,
                self._player.next_note(kind.face_down_note, question, named=named) if odds else "",
            )
            counts[after] = counts.get(after, 0) + cards
        return frozenset(counts.items())
