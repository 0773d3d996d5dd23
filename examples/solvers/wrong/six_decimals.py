"""Right, but printed with six decimals."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "accepted"))
from closed_form import f

for line in sys.stdin:
    x, y = map(int, line.split())
    print(f"{f(x, y):.6f} {1 - f(x, y):.6f}")
