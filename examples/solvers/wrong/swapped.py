"""The hands are read in the wrong order."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "accepted"))
from closed_form import f

for line in sys.stdin:
    x, y = map(int, line.split())
    print(f(y, x), 1 - f(y, x))
