"""Removing an earlier run's JUnit report, which CI would take for this run's verdict."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from exactgame.errors import InputError
from exactgame.files import PathLike, real_paths

_JUNIT_START = re.compile(rb"\s*(<\?xml[^>]*>\s*)?<testsuite")
_HEAD_BYTES = 200


def remove_stale_junit(path: PathLike, inputs: Sequence[object]) -> None:
    """Only a JUnit report is removed: after a slip in the command, `path` may be anything."""
    target = Path(os.path.realpath(path))
    try:
        if os.fspath(target) in real_paths(inputs) or not target.is_file():
            return
        with target.open("rb") as stream:
            head = stream.read(_HEAD_BYTES)
        if _JUNIT_START.match(head):
            target.unlink()
    except OSError as error:
        raise InputError(f"cannot write {os.fspath(path)}: {error.strerror}") from None


def remove_junit_named_in(arguments: Sequence[str]) -> None:
    """The same for a command line that is not parsed yet, and may turn out to be bad usage."""
    if {"-h", "--help"}.intersection(arguments):
        return
    words = [w for word in arguments for w in (word.split("=", 1) if word[:2] == "--" else [word])]
    places = [place + 1 for place, word in enumerate(words[:-1]) if word == "--junit"]
    others = [word for place, word in enumerate(words) if place not in places]
    for place in places:
        remove_stale_junit(words[place], others)
