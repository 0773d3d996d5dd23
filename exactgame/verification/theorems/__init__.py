"""Holds `checker`, for programs that import it from here."""
