"""A user's claim for every state, a value as a formula, and guessing a claim."""
