"""Rationals, enclosures, and one grammar for reading and writing them."""
