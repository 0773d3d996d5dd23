"""Exact-arithmetic verification for zero-sum games."""

__version__ = "0.1.0"
