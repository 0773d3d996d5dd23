"""Recursive games: the engine, and the card game as its first game."""
