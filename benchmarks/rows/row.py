"""One comparison. Every command runs in a scratch folder that holds its inputs."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

BASELINES = Path(__file__).resolve().parents[1] / "baselines"


class Row(NamedTuple):
    job: str  # the arguments of exactgame
    baseline_name: str
    baseline: list[str]
    most: float  # the target: exactgame's time over the baseline's, at most
    agree: Callable[[str, str], bool]  # given what each side printed
    megabytes: float = float("inf")
    most_memory: float = float("inf")  # its peak over the baseline's, at most
    prepare: Callable[[], object] = lambda: None
    reset: Callable[[], object] = lambda: None  # before each run of the job
    needs: str = sys.executable  # a program that may not be installed
    status: int = 0  # with which both sides must end


def script(name: str, *arguments: str) -> list[str]:
    return [sys.executable, str(BASELINES / name), *arguments]


def exactgame(job: str) -> list[str]:
    return [sys.executable, "-m", "exactgame", *job.split()]
