"""The payoffs of a matrix game, in the layouts that people save them in."""
