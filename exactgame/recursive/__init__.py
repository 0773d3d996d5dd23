"""Recursive games: how one is stated, and the engine that evaluates it."""
