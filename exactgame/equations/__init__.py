"""Solving states that depend on each other. Only `checkers.fixed_point` accepts a result."""
