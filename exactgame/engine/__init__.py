"""The values of a user's game."""
