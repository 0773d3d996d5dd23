"""Linear programmes: a guess in floats, and exact pivoting from it."""
