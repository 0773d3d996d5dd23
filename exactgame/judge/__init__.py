"""Judging someone else's answers: a stored file, a program or a Python function."""
