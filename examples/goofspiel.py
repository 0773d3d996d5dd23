"""Goofspiel, the game of pure strategy, played for the difference in points.

A random prize card is turned up. Both players bid a card from their hand at once. The higher bid
wins the prize's face value; after a tie nobody does. Play ends when a hand or the deck is empty.

A set of cards is a number whose bit k - 1 stands for card k, so 15 is the cards 1 to 4. `prize` is
the card that lies face up, or 0 before one is turned. The first bid with four cards each and the 4
turned up, so that 1, 2 and 3 are left in the deck:

    exactgame value 15 15 7 4 --game examples/goofspiel.py

With four coordinates a range grows fast: give `table` and `verify` a small --max, such as 7.
"""


def cards(hand):
    return [card for card in range(1, hand.bit_length() + 1) if hand >> (card - 1) & 1]


def without(hand, card):
    return hand ^ (1 << (card - 1))


def stage(f, mine, theirs, deck, prize):
    if not mine or not theirs or not (deck or prize):
        return 0
    if not prize:  # chance moves: the value is an average, not a game
        draws = [f(mine, theirs, without(deck, card), card) for card in cards(deck)]
        return sum(draws) / len(draws)

    def outcome(bid, reply):
        points = prize * ((bid > reply) - (bid < reply))
        return points + f(without(mine, bid), without(theirs, reply), deck, 0)

    return [[outcome(bid, reply) for reply in cards(theirs)] for bid in cards(mine)]
