"""Running a program that may hang, flood its output or leave children, within fixed bounds."""

import os
import selectors
import shlex
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import IO, cast

from exactgame.errors import InputError

MAX_LINE_BYTES = 1_000_000

_CHUNK_BYTES = 1 << 16
_KEPT_ERROR_BYTES = 2_000
_POLL_SECONDS = 0.02
_SHELL_OPERATORS = {"|", "||", "&", "&&", ";", "<", ">", ">>", "2>", "2>&1"}


class Ending(Enum):
    EXITED = auto()
    TIMED_OUT = auto()
    TOO_MANY_LINES = auto()
    TOO_MANY_BYTES = auto()
    CANCELLED = auto()


def split_command(command: str | Sequence[str | os.PathLike[str]]) -> tuple[str, ...]:
    """The words of a command, with a shell's quoting and none of its other features."""
    if os.name != "posix":
        raise InputError("running a program needs Linux, macOS or WSL; check a results file")
    if isinstance(command, str):
        try:
            words = shlex.split(command)
        except ValueError as error:
            raise InputError(f"cannot read the command: {str(error).lower()}") from None
        if found := _SHELL_OPERATORS.intersection(words, command.split()):
            raise InputError(
                f"the command runs without a shell, so {min(found)} means nothing in it; "
                "wrap it in sh -c '...'"
            )
    else:
        try:
            words = [os.fspath(word) for word in command]
        except TypeError:
            raise InputError("run takes a command or a function; give results as file") from None
    if not words:
        raise InputError("the command is empty; give a program, such as ./a.out")
    return tuple(words)


class Execution:
    """One run of a program. When `run` returns or raises, its whole process group is dead.

    Call `run` from a worker thread, and `stop.set()` to cancel it. Python raises Ctrl-C in the
    main thread only, so it can never fall between starting the program and guarding it.
    """

    def __init__(
        self,
        command: Sequence[str],
        *,
        timeout: float,
        timeout_is_per_line: bool,
        max_lines: int,
        max_bytes: int,
        stop: threading.Event,
        max_line_bytes: int = MAX_LINE_BYTES,
    ) -> None:
        self._command, self._stop = command, stop
        self._timeout, self._timeout_is_per_line = timeout, timeout_is_per_line
        self._max_lines, self._bytes_left = max_lines, max_bytes
        self._max_line_bytes = max_line_bytes
        self._deadline = 0.0
        self._unfinished_line = b""
        self._error_tail = b""
        self.lines: list[bytes] = []  # standard output, without blank lines
        self.status = 0  # the exit status, or minus the signal; it counts only after EXITED

    @property
    def last_error_line(self) -> str:
        return self._error_tail.decode(errors="replace").strip().rpartition("\n")[2].strip()

    def run(self, question: bytes) -> Ending:
        with self._start(question) as process:
            try:
                ending = self._watch(process)
            finally:
                _kill_group(process)
        self.status = process.returncode
        if ending is Ending.EXITED and self.status == 0:
            # Only a clean exit shows that a line without a newline was not cut short.
            self._take_output(b"\n")
            return self._overflow() or ending
        return ending

    def _start(self, question: bytes) -> "subprocess.Popen[bytes]":
        # Input from a file, as contest judges give it, cannot block whether or not it is read.
        with tempfile.TemporaryFile() as stdin:
            stdin.write(question)
            stdin.seek(0)
            try:
                return subprocess.Popen(
                    self._command,
                    stdin=stdin,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    start_new_session=True,
                )
            except (OSError, ValueError) as error:
                raise InputError(_cannot_start(self._command[0], error)) from None

    def _watch(self, process: "subprocess.Popen[bytes]") -> Ending:
        self._deadline = time.monotonic() + self._timeout
        takers = ((process.stdout, self._take_output), (process.stderr, self._take_error))
        with selectors.DefaultSelector() as pipes:
            for pipe, take in takers:
                pipes.register(cast(IO[bytes], pipe), selectors.EVENT_READ, take)
            exited = False
            while not self._stop.is_set():
                if not exited and process.poll() is not None:
                    exited = True
                    _kill_group(process)  # its children may hold the pipes open for ever
                if pipes.get_map():
                    busy = _read_ready(pipes, 0 if exited else _POLL_SECONDS)
                else:
                    busy = False
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(_POLL_SECONDS)
                if overflow := self._overflow():
                    return overflow
                if exited and not busy:
                    return Ending.EXITED
                if time.monotonic() > self._deadline:
                    return Ending.TIMED_OUT
        return Ending.CANCELLED

    def _take_output(self, chunk: bytes) -> None:
        self._bytes_left -= len(chunk)
        *finished, self._unfinished_line = (self._unfinished_line + chunk).split(b"\n")
        lines = [line for line in finished if line.strip()]
        self.lines += lines
        if lines and self._timeout_is_per_line:
            self._deadline = time.monotonic() + self._timeout

    def _take_error(self, chunk: bytes) -> None:
        self._error_tail = (self._error_tail + chunk)[-_KEPT_ERROR_BYTES:]

    def _overflow(self) -> Ending | None:
        if len(self.lines) > self._max_lines:
            return Ending.TOO_MANY_LINES
        if self._bytes_left < 0 or len(self._unfinished_line) > self._max_line_bytes:
            return Ending.TOO_MANY_BYTES
        return None


def _read_ready(pipes: selectors.BaseSelector, patience: float) -> bool:
    """Hand one chunk of each readable pipe to its taker; tell whether any was readable."""
    ready = pipes.select(patience)
    for key, _ in ready:
        if chunk := os.read(key.fd, _CHUNK_BYTES):
            key.data(chunk)
        else:
            pipes.unregister(key.fd)
    return bool(ready)


def _kill_group(process: "subprocess.Popen[bytes]") -> None:
    # macOS answers PermissionError for a group that holds only zombies.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)


def _cannot_start(program: str, error: OSError | ValueError) -> str:
    message = f"cannot start {program!r}: {getattr(error, 'strerror', None) or error}"
    if not os.path.isfile(program):  # noqa: PTH113  # Path.is_file raises on an overlong name
        return f"{message}; check the command's first word"
    if isinstance(error, FileNotFoundError) and Path(program).name == program:
        return f"{message}; for a program in this folder, write ./{program}"
    return f"{message}; compile it, make it executable, or put its interpreter first"
