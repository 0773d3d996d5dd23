"""The reduced search, against known exploitabilities and against the whole game tree."""

import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations

import pytest

from exactgame.guess_it.rules.best_response import BestResponse
from exactgame.guess_it.rules.raw_rules import Action, Question
from exactgame.guess_it.rules.strategy import Mark, SolverStrategy


class WholeTree:
    """A second best response: numbered cards, every deal, every history, and no shortcut.

    It shares no code with the product's rules or search. One call of `turn` is one information
    set: the responder's hand and a history, reached with some chance for each face-down card.
    """

    def __init__(self, player, repeats):
        self.player, self.repeats = player, repeats

    def guarantee(self, own, other, *, moves_first):
        self.deck = range(own + other + 1)
        wins, deals = 0, 0
        for hand in combinations(self.deck, other):
            worlds = {
                down: (1, [self.player.first_note(held=c not in (*hand, down)) for c in self.deck])
                for down in self.deck
                if down not in hand
            }
            deals += len(worlds)
            wins += self.turn(set(hand), (), worlds, moves_first)
        return Fraction(wins, deals)

    def turn(self, hand, history, worlds, players_turn):
        named = {card for card, _ in history}
        if players_turn:
            return self.players_turn(hand, history, worlds, named)
        guesses = [sum(w for down, (w, _) in worlds.items() if down != c) for c in self.deck]
        legal = [card for card in self.deck if self.repeats or card not in named]
        return min(guesses + [self.ask(hand, history, worlds, card, False) for card in legal])

    def players_turn(self, hand, history, worlds, named):
        wins, questions = 0, defaultdict(dict)
        for down, (weight, notes) in worlds.items():
            plan = self.player.plan(Counter(notes))
            for card, note in enumerate(notes):
                share = Fraction(weight, notes.count(note))
                if card == down:
                    wins += share * plan.get((Action.GUESS, note), 0)
                if card not in named and plan.get((Action.NAME, note)):
                    questions[card][down] = share * plan[Action.NAME, note], notes
        return wins + sum(self.ask(hand, history, w, card, True) for card, w in questions.items())

    def ask(self, hand, history, worlds, card, by_player):
        answers = defaultdict(dict)
        for down, (weight, notes) in worlds.items():
            asked = hand if by_player else set(self.deck) - hand - {down}
            shown = card in asked and (card, True) not in history
            question = Question(by_player, shown)
            notes = [
                self.player.next_note(n, question, named=c == card) for c, n in enumerate(notes)
            ]
            answers[shown][down] = weight, notes
        return sum(
            self.turn(hand, (*history, (card, shown)), after, not by_player)
            for shown, after in answers.items()
        )


class NeverBluffs(SolverStrategy):
    def bluff(self, x, y):
        return Fraction(0)


class BluffsTooOftenAt22(SolverStrategy):
    def bluff(self, x, y):
        return super().bluff(x, y) + Fraction((x, y) == (2, 2), 100)


class AlwaysBelieves(SolverStrategy):
    def call(self, x, y):
        return Fraction(1)


class NeverBelieves(SolverStrategy):
    def call(self, x, y):
        return Fraction(0)


class GuessesAfterAPass(SolverStrategy):
    """Right on every history without a repeated question."""

    def next_note(self, note, question, *, named):
        if note == "repeated":
            return Mark.SPENT
        if named and note == Mark.SPENT:
            return "repeated"
        return super().next_note(note, question, named=named)

    def plan(self, notes):
        if "repeated" in notes and Mark.FOUND not in notes:
            return {(Action.GUESS, Mark.UNSEEN): Fraction(1)}
        return super().plan(notes)


class ForgetsItsFind(SolverStrategy):
    """Lets the opponent talk it out of a card that it knows to be face down."""

    def next_note(self, note, question, *, named):
        if named and note == Mark.FOUND:
            return Mark.SPENT
        return super().next_note(note, question, named=named)

    def plan(self, notes):
        if notes.keys() <= {Mark.HELD, Mark.SPENT}:
            return {(Action.GUESS, Mark.SPENT): Fraction(1)}
        return super().plan(notes)


class Erratic:
    """Remembers each card's whole story, and plays at random on all of it."""

    def __init__(self, seed):
        self.seed = seed

    def first_note(self, *, held):
        return "held" if held else "unseen"

    def next_note(self, note, question, *, named):
        return f"{note} {'named' if named else 'other'}{question.mine:d}{question.shown:d}"

    def plan(self, notes):
        dice = random.Random(f"{self.seed} {sorted(notes.items())}")
        odds = {(Action.GUESS, n): dice.randint(1, 2) for n in sorted(notes) if "held" not in n}
        odds |= {(Action.NAME, n): dice.randint(0, 6) for n in sorted(notes) if "named" not in n}
        return {move: Fraction(share, sum(odds.values())) for move, share in odds.items()}


class Stubborn(SolverStrategy):
    """Has one plan for every turn."""

    def __init__(self, plan):
        self.plan = lambda notes: plan


def guarantees(search, x, y):
    return search.guarantee(x, y, moves_first=True), search.guarantee(y, x, moves_first=False)


def exploitability(player, x, y, *, repeats):
    value = SolverStrategy().value(x, y)
    first, second = guarantees(BestResponse(player, repeats=repeats), x, y)
    return value - first, 1 - value - second


either_rule = pytest.mark.parametrize("repeats", [True, False], ids=["repeats", "no repeats"])
PLANTED = [
    NeverBluffs,
    BluffsTooOftenAt22,
    AlwaysBelieves,
    NeverBelieves,
    GuessesAfterAPass,
    ForgetsItsFind,
]
TINY_HANDS = [(0, 0), (0, 2), (2, 0), (1, 1), (1, 2), (2, 1)]


@either_rule
@pytest.mark.parametrize("strategy", [SolverStrategy, *PLANTED])
def test_symmetry_changes_nothing(strategy, repeats):
    for hands in [*TINY_HANDS, (2, 2)]:
        reduced = guarantees(BestResponse(strategy(), repeats=repeats), *hands)
        assert reduced == guarantees(WholeTree(strategy(), repeats), *hands), hands


@either_rule
@pytest.mark.parametrize("seed", range(2))
def test_symmetry_changes_nothing_for_a_random_player_with_perfect_recall(seed, repeats):
    for hands in TINY_HANDS:
        reduced = guarantees(BestResponse(Erratic(seed), repeats=repeats), *hands)
        assert reduced == guarantees(WholeTree(Erratic(seed), repeats), *hands), hands


def test_symmetry_changes_nothing_where_a_pass_first_matters():
    reduced = guarantees(BestResponse(GuessesAfterAPass(), repeats=True), 2, 3)
    assert reduced == guarantees(WholeTree(GuessesAfterAPass(), True), 2, 3)


def test_a_move_that_a_plan_leaves_out_is_never_made():
    class OnlyBluffs(SolverStrategy):
        def bluff(self, x, y):
            return Fraction(1)

        def plan(self, notes):
            return {move: chance for move, chance in super().plan(notes).items() if chance}

    for hands in TINY_HANDS:
        reduced = guarantees(BestResponse(OnlyBluffs(), repeats=False), *hands)
        assert reduced == guarantees(WholeTree(OnlyBluffs(), False), *hands), hands


@either_rule
def test_never_bluffing_costs_a_third(repeats):
    # Every "no" gives the card away, so the opponent guesses it first: 5/9 falls to 2/9.
    assert exploitability(NeverBluffs(), 2, 2, repeats=repeats)[0] == Fraction(1, 3)


@either_rule
def test_bluffing_too_often_costs_what_the_stage_game_says(repeats):
    # Against a doubter at (2, 2), asking honestly wins 2/3 and bluffing 1/3: 1/100 of the gap.
    assert exploitability(BluffsTooOftenAt22(), 2, 2, repeats=repeats)[0] == Fraction(1, 300)


def test_guessing_after_a_pass_shows_only_with_repeats_and_from_two_cards_against_three():
    for hands in [(x, y) for x in range(3) for y in range(3)]:
        assert exploitability(GuessesAfterAPass(), *hands, repeats=True) == (0, 0)
    assert exploitability(GuessesAfterAPass(), 2, 3, repeats=False) == (0, 0)
    assert max(exploitability(GuessesAfterAPass(), 2, 3, repeats=True)) > 0


@pytest.mark.parametrize("strategy", PLANTED)
def test_every_planted_mistake_is_caught(strategy):
    assert max(exploitability(strategy(), 2, 3, repeats=True)) > 0


@pytest.mark.parametrize(
    "plan",
    [
        {},
        {(Action.GUESS, Mark.UNSEEN): Fraction(2)},
        {(Action.GUESS, Mark.UNSEEN): Fraction(2), (Action.GUESS, Mark.HELD): Fraction(-1)},
        {(Action.GUESS, "no such card"): Fraction(1)},
    ],
    ids=["no move", "too much", "negative", "no such card"],
)
def test_a_plan_that_cannot_be_played_wins_nothing(plan):
    assert BestResponse(Stubborn(plan), repeats=True).guarantee(1, 1, moves_first=True) == 0


def test_a_player_who_would_stall_for_ever_forfeits():
    class Stalls(SolverStrategy):
        def plan(self, notes):
            return {(Action.NAME, Mark.SPENT if Mark.SPENT in notes else Mark.HELD): Fraction(1)}

    assert BestResponse(Stalls(), repeats=True).guarantee(2, 2, moves_first=True) == 0
