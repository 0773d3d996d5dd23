"""The lines with which `solve` and `certify` say what they read."""

from collections.abc import Sequence

from exactgame.reports.terminal import printable


def what_was_read(reading: str, notes: Sequence[str]) -> list[str]:
    return [printable(line) for line in (reading, *(f"Note: {note}" for note in notes), "")]
