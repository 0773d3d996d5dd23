"""Game trees: Gambit's .efg files, OpenSpiel's games, and strategies for them."""
