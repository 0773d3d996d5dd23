"""Gambit's .efg files: a game tree, node by node in preorder."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from exactgame.errors import InputError, placed
from exactgame.formats.gambit import (
    COMMENT,
    LIST,
    STRING,
    WHOLE,
    GrammarPart,
    Scanner,
    items,
    names,
    unquoted,
)
from exactgame.formats.trees.chances import ChanceReader
from exactgame.formats.trees.tree import (
    Chances,
    GameTree,
    InformationSet,
    Outcome,
    SourceNode,
    build_tree,
)
from exactgame.numbers.rational import to_fmpq
from exactgame.numbers.text import parse_number

# A header with a slip in it counts too, so that the error speaks of the header.
_OPENING = re.compile(r'\s*EFG\s+(?:[0-9]+\s+[RD]\b|[0-9A-Za-z\s]{0,9}"[^\n]*\{)')


def _description(of: str, listing: str) -> GrammarPart:
    """A label and a list. The label may be left out, or both."""
    return f"{of} label and {listing} in {{ }}", rf'(?:({STRING})?+\s*+({LIST})|(?!["{{]))'


_NODE = ("a node (c, p or t)", "[cpt]"), ("the node's name in quotes", f"({STRING})")
_PLAYER, _SET = ("a player's number", WHOLE), ("the number of an information set", WHOLE)
_OUTCOME = ("the number of an outcome, or 0", WHOLE), _description("the outcome's", "payoffs")
_LEAF = (*_NODE, *_OUTCOME)
_MOVE = (*_NODE, _PLAYER, _SET, _description("the set's", "actions"), *_OUTCOME)
_CHANCE = (*_NODE, _SET, _description("the set's", "actions with their chances"), *_OUTCOME)


def looks_like_tree(text: str) -> bool:
    return _OPENING.match(text) is not None


def read_tree(text: str, name: str) -> GameTree:
    """The tree in an .efg file's text. Messages call the file `name`."""
    try:
        return _Reader(text).read()
    except InputError as error:
        raise type(error)(f"{name}, {error}") from None


class _Reader:
    def __init__(self, text: str) -> None:
        self._file = Scanner(text)
        self._starts = array("q")  # of each node in the text
        self._sets: dict[tuple[int, int], InformationSet] = {}
        self._chance_sets: dict[int, tuple[str, tuple[str, ...], Chances]] = {}  # label, actions
        self._outcomes: dict[int, tuple[str, Outcome]] = {}  # with their labels
        self._chances = ChanceReader()
        # A large tree repeats a few lists many times.
        self._names, self._payoffs = cache(names), cache(_payoffs)

    def read(self) -> GameTree:
        with placed(self._file.line):
            title, players = self._file.header("EFG", 2)
            self._file.take(COMMENT)
        tree = build_tree(self._source_nodes(), lambda k: self._file.line(self._starts[k]))
        return replace(tree, title=title, players=players, notes=self._chances.notes)

    def _source_nodes(self) -> Iterator[SourceNode]:
        file, missing = self._file, 1
        with placed(file.line):
            while missing:
                mover: InformationSet | Chances | None = None
                if (letter := file.next) == "p":
                    parts = file.take(*_MOVE)
                    mover = self._information_set(*parts[:5])
                    missing += len(mover.actions)
                elif letter == "c":
                    parts = file.take(*_CHANCE)
                    mover = self._chance_set(*parts[1:4])
                    missing += len(mover)
                else:
                    parts = file.take(*_LEAF)
                self._starts.append(file.start)
                yield mover, self._outcome(*parts[-3:])
                missing -= 1
            file.take(("the end of the file, as the tree is complete", r"\Z"))

    def _information_set(
        self, node_label: str, player: str, number: str, label: str | None, listed: str | None
    ) -> InformationSet:
        key = int(player), int(number)
        if known := self._sets.get(key):
            is_relabelled = _label(label, known.label) != known.label
            if listed and (self._names(listed) != known.actions or is_relabelled):
                raise _restated(f"player {player}'s information set {number}")
            return known
        if key[0] not in (1, 2):
            raise InputError(f"there is no player {player}; the two players are 1 and 2")
        if not listed or not (actions := self._names(listed)):
            raise InputError(f"player {player}'s information set {number} has no actions")
        new = InformationSet(key[0] - 1, key[1], actions, _label(label), unquoted(node_label))
        self._sets[key] = new
        return new

    def _chance_set(self, number: str, label: str | None, listed: str | None) -> Chances:
        known = self._chance_sets.get(int(number))
        if known and not listed:
            return known[2]
        if not listed or not (words := items(listed)):
            raise InputError(f"chance's information set {number} has no actions")
        if len(words) % 2:
            raise InputError("each action of a chance node needs a name in quotes and a chance")
        actions = tuple(map(unquoted, words[::2]))
        chances = self._chances.read(tuple(words[1::2]), self._file.line)
        new = _label(label, known[0] if known else ""), actions, chances
        if self._chance_sets.setdefault(int(number), new) != new:
            raise _restated(f"chance's information set {number}")
        return chances

    def _outcome(self, number: str, label: str | None, listed: str | None) -> Outcome | None:
        key = int(number)
        if not listed:
            if key and key not in self._outcomes:
                raise InputError(f"outcome {number} has no payoffs")
            return self._outcomes[key][1] if key else None
        if not key:
            raise InputError("outcome 0 means no outcome, so it cannot have payoffs; renumber it")
        known = self._outcomes.get(key)
        new = _label(label, known[0] if known else ""), self._payoffs(listed)
        if self._outcomes.setdefault(key, new) != new:
            raise _restated(f"outcome {number}")
        return new[1]


def _label(given: str | None, earlier: str = "") -> str:
    return unquoted(given) if given else earlier


def _restated(what: str) -> InputError:
    return InputError(f"{what} does not match its first description")


def _payoffs(listed: str) -> Outcome:
    payoffs = [to_fmpq(parse_number(word)) for word in items(listed)]
    if len(payoffs) != 2:
        raise InputError(f"an outcome needs a payoff for each of 2 players, not {len(payoffs)}")
    return payoffs[0], payoffs[0] + payoffs[1]
