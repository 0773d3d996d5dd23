"""The checker of a closed form for every state. `claim.py` has the argument as a whole.

It derives what must be shown from the game's formulas. A certificate gives only hints, and each is
checked, so that a wrong hint can make a proof fail but never succeed.
"""
