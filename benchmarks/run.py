"""Time exactgame against its baselines, as whole processes: python benchmarks/run.py [WORD].

The two sides of a row take turns, so that both meet the same machine. Needs Linux.
"""

import argparse
import contextlib
import importlib
import math
import os
import pkgutil
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from rows.row import Row, exactgame


class Run(NamedTuple):
    seconds: float
    megabytes: float
    printed: str


def timed(command: list[str], status: int) -> tuple[float, str]:
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        ended = subprocess.run(command, stdout=output, stderr=subprocess.DEVNULL)
        seconds = time.perf_counter() - start
        if ended.returncode != status:
            raise subprocess.CalledProcessError(ended.returncode, command)
        output.seek(0)
        return seconds, output.read()


def peak_megabytes(command: list[str]) -> float:
    """The resident memory of a process and its children together, sampled until it ends."""
    peak = 0
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        time.sleep(0.005)
        with contextlib.suppress(OSError):  # one of them has just ended
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            pages = [Path(f"/proc/{pid}/statm").read_text() for pid in (process.pid, *children)]
            peak = max(peak, sum(int(sizes.split()[1]) for sizes in pages))
    return peak * os.sysconf("SC_PAGE_SIZE") / 1e6


def measure(row: Row, repeats: int) -> list[Run]:
    """Our side, then the baseline. The run that measures memory also warms the caches."""
    commands = exactgame(row.job), row.baseline
    row.reset()
    memory, rounds = [peak_megabytes(command) for command in commands], []
    for _ in range(repeats):
        row.reset()
        rounds.append([timed(command, row.status) for command in commands])
    return [
        Run(statistics.median(seconds for seconds, _ in runs), megabytes, runs[-1][1])
        for runs, megabytes in zip(zip(*rounds, strict=True), memory, strict=True)
    ]


def spelled(ratio: float) -> str:
    return f"{1 / ratio:.1f}× faster" if ratio < 1 else f"{ratio:.1f}× as long"


def report(row: Row, repeats: int) -> bool:
    """Print the row's line, and say whether it holds."""
    if not shutil.which(row.needs):
        print(f"| `{row.job}` | | {row.baseline_name} | | | | not run: needs {row.needs} |")
        return False
    row.prepare()
    ours, theirs = measure(row, repeats)
    ratio = ours.seconds / theirs.seconds
    if not row.agree(ours.printed, theirs.printed):
        verdict = "THE ANSWERS DIFFER"
    else:
        fits = ours.megabytes < min(row.megabytes, row.most_memory * theirs.megabytes)
        verdict = "met" if ratio <= row.most and fits else "MISSED"
    first, second = (f"{run.seconds:.2f} s, {run.megabytes:.0f} MB" for run in (ours, theirs))
    target = spelled(row.most) if math.isfinite(row.most) else "none"
    cells = f"`{row.job}`", first, row.baseline_name, second, spelled(ratio), target
    print(f"| {' | '.join(cells)} | {verdict} |", flush=True)
    return verdict == "met"


def all_rows() -> list[Row]:
    names = [found.name for found in pkgutil.iter_modules([str(Path(__file__).parent / "rows")])]
    modules = [importlib.import_module(f"rows.{name}") for name in names if name != "row"]
    return [row for module in modules for row in module.ROWS]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word", nargs="?", default="", help="run only the jobs that contain this")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    rows = [row for row in all_rows() if options.word in row.job]
    if not rows or options.repeats < 1:
        parser.error("nothing to run")
    print("| job | median, peak | baseline | median, peak | ratio | target | |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        # Both sides run from compiled bytecode, as installed programs do.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(folder, "bytecode"))
        held = [report(row, options.repeats) for row in rows]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
