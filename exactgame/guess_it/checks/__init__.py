"""The checks that `verify` runs on the card game."""
