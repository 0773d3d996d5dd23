"""The card game as a tree, from its raw rules: python card_game.py X Y > cards.efg.

Nothing here knows of bluffs, stage games or f(x,y). A card may be named only once.
"""

import sys
from itertools import combinations


def card_game(x, y):
    """The lines of the .efg file in which the first player holds x cards, and the second y."""
    cards = range(x + y + 1)
    deals = [
        (mine, theirs)
        for mine in combinations(cards, x)
        for theirs in combinations([card for card in cards if card not in mine], y)
    ]
    numbers = {}, {}  # of each player's information sets

    def turn(hands, heard):
        """`heard` holds each card that was named so far, and whether it was shown."""
        player = len(heard) % 2
        unnamed = [card for card in cards if card not in dict(heard)]
        answers = "".join(f", {card} {'shown' if shown else 'no'}" for card, shown in heard)
        known = f"holds {list(hands[player])}{answers}"
        number = numbers[player].setdefault(known, len(numbers[player]) + 1)
        actions = [f'"guess {card}"' for card in cards] + [f'"name {card}"' for card in unnamed]
        yield f'p "" {player + 1} {number} "{known}" {{ {" ".join(actions)} }} 0'
        for card in cards:
            is_right = card not in hands[0] + hands[1]
            first_wins = is_right == (player == 0)
            yield 't "" 1 "first wins" { 1, 0 }' if first_wins else 't "" 2 "second wins" { 0, 1 }'
        for card in unnamed:
            yield from turn(hands, (*heard, (card, card in hands[1 - player])))

    yield f'EFG 2 R "Guess It, {x} cards against {y}" {{ "First" "Second" }}'
    chances = " ".join(f'"{list(mine)} {list(theirs)}" 1/{len(deals)}' for mine, theirs in deals)
    yield f'c "deal" 1 "" {{ {chances} }} 0'
    for hands in deals:
        yield from turn(hands, ())


if __name__ == "__main__":
    print(*card_game(int(sys.argv[1]), int(sys.argv[2])), sep="\n")
