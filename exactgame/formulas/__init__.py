"""A game's functions, read once as formulas with conditions. `read.py` is the way in."""
