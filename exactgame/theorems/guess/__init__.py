"""Guessing a closed form from a table of exact values. A guess is then proved like any claim."""
