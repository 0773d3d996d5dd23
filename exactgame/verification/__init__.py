"""Checks and proofs. Everything here returns frozen records and never prints."""
