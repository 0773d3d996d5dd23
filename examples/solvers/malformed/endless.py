"""It never sees the end of its input, and prints for ever."""

import sys

while sys.stdin.readline() is not None:
    print(1.0, 0.0)
