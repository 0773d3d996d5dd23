"""Read a results file and no more: python read_csv.py FILE. Prints its number of rows."""

import csv
import sys
from pathlib import Path

with Path(sys.argv[1]).open(newline="") as file:
    rows = csv.reader(file)
    next(rows)
    print(len([float(value) for _, _, value in rows]))
