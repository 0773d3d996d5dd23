"""Standard output and error that may be closed, full, or a pipe that nobody reads."""

import io
import os
import sys
from typing import TextIO

from exactgame.errors import InputError


class _Messages(io.TextIOWrapper):
    """What cannot be written is dropped: a lost message must not change the exit status."""

    def write(self, text: str) -> int:
        try:
            super().write(text)
        except OSError as error:
            self._failed(error)
        return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self._failed(error)

    def _failed(self, error: OSError) -> None:
        pass


class _Results(_Messages):
    """A result that cannot be written ends the command."""

    def _failed(self, error: OSError) -> None:
        if isinstance(error, BrokenPipeError):
            raise error
        raise InputError(f"cannot write to standard output: {error.strerror}")


def guard_streams() -> None:
    sys.stdout, sys.stderr = _guarded(_Results, sys.stdout), _guarded(_Messages, sys.stderr)


def drop_unwritable_output() -> None:
    """Python flushes standard output at exit, and a failure there would replace the status."""
    try:
        sys.stdout.flush()
    except (BrokenPipeError, InputError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _guarded(kind: type[_Messages], stream: TextIO | None) -> TextIO:
    if stream is None:
        # Closed at the start. Writing to a read-only descriptor fails as to a closed one.
        return kind(io.FileIO(os.open(os.devnull, os.O_RDONLY), "w"), "utf-8", "backslashreplace")
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    # A terminal keeps the encoding that it can show; a file or a pipe gets UTF-8.
    return kind(
        stream.buffer,
        stream.encoding if stream.isatty() else "utf-8",
        "backslashreplace",
        line_buffering=stream.line_buffering,
        write_through=stream.write_through,
    )
