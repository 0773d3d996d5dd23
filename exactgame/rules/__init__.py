"""A game as its author states it, and the one place that calls the author's code."""
