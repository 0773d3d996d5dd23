"""A value as a formula in a parameter, piece by piece. `pieces.py` is the way in."""
