"""The card game's rules, and the interface of a player. Nothing here knows how to play well.

Two hands and one face-down card are dealt at random, and the sides take turns. A turn is a guess at
the face-down card, which wins if right and loses if wrong, or a question, which names any card.
Both sides hear every question and answer.
"""

from collections.abc import Mapping
from enum import IntEnum, StrEnum
from fractions import Fraction
from typing import NamedTuple, Protocol, TypeAlias


class Place(IntEnum):
    PLAYER = 0  # in the hand of the side that is audited
    RESPONDER = 1  # in the hand of the side that tries to exploit it
    FACE_DOWN = 2
    DISCARDED = 3


class Card(NamedTuple):
    place: Place
    named: bool = False


def may_name(card: Card, *, repeats: bool) -> bool:
    """The contest lets a card be named again, by either side; the classic game does not."""
    return repeats or not card.named


def answer(card: Card, *, asked: Place) -> tuple[bool, Card]:
    """Whether the side that is asked shows the named card, and what becomes of the card."""
    shown = card.place == asked
    return shown, Card(Place.DISCARDED if shown else card.place, named=True)


Note: TypeAlias = str
"""What a player remembers about one card."""


class Question(NamedTuple):
    """A question and its answer, as the player hears them."""

    mine: bool
    shown: bool


class Action(StrEnum):
    GUESS = "guess"
    NAME = "name"


Plan: TypeAlias = Mapping[tuple[Action, Note], Fraction]
"""The chance of each action, taken on a card picked uniformly from those with the note."""


class Player(Protocol):
    """A strategy. It keeps a note on each card and never learns which card is which.

    So it cannot peek, and it treats cards alike, which is what the best response relies on.
    """

    def first_note(self, *, held: bool) -> Note:
        """The note on a card after the deal."""

    def next_note(self, note: Note, question: Question, *, named: bool) -> Note:
        """The note on a card after a question; `named` says whether it was about this card."""

    def plan(self, notes: Mapping[Note, int]) -> Plan:
        """What to do on a turn, given how many cards have each note."""
