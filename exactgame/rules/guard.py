"""The one place that calls a user's code. It owns the errors, places, prints and signals.

A handler in that code may catch anything. So an error of ours, or a signal, is also written down
as a *mishap*, and a call with a mishap has no result, whether it then returns or raises.
"""

import functools
import sys
import types
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout, suppress
from typing import Any

from exactgame.errors import ExactGameError, InputError, recording_errors
from exactgame.rules.handlers import may_catch, tracing_handlers
from exactgame.rules.places import code_of, describe, file_of, place_of
from exactgame.signals import raise_swallowed_signal, watching_signals
from exactgame.states import State
from exactgame.states.spelling import brief_state


class Guard:
    """One function of a user's. `file` is where its errors are placed, if not in its own."""

    def __init__(self, function: Callable[..., Any], file: str | None = None) -> None:
        self.function, self.file = function, file or file_of(function)
        self.mishaps: list[BaseException] = []
        self.may_catch = may_catch(function)

    def run(self, *arguments: Any, state: State | None = None) -> Any:
        """One call's result, or else its first mishap as an error that names the line."""
        with self.calling():
            result = self.call(arguments)
            if self.mishaps:
                raise self.located(self.mishaps[0], state)
        return result

    @contextmanager
    def calling(self) -> Iterator[None]:
        """The setting for any number of `call`s. A stray print must not spoil a table or JSON."""
        outer, self.mishaps = self.mishaps, []
        recording = recording_errors(self.mishaps)
        tracing = tracing_handlers() if self.may_catch else nullcontext()
        try:
            with watching_signals(), redirect_stdout(sys.stderr), recording, tracing:
                yield
        finally:
            self.mishaps = outer

    def call(self, arguments: tuple[Any, ...]) -> Any:
        """The result counts only if `mishaps` is then empty."""
        try:
            return self.function(*arguments)
        except (Exception, SystemExit) as error:
            self.mishaps.append(error)
            return None

    def forget_mishaps(self) -> None:
        """For those of a call that will be made again. A signal is never forgotten."""
        raise_swallowed_signal()
        self.mishaps.clear()

    def located(
        self, error: BaseException, state: State | None, place: str | None = None
    ) -> ExactGameError:
        """The error as the user should read it: by default, at the line that raised it."""
        prefix = place or place_of(error, self.file)
        if state is not None:
            prefix += f", at state {brief_state(state)}"
        if isinstance(error, ExactGameError):
            located = type(error)(f"{prefix}: {error}")
        else:
            located = InputError(f"{prefix}: {describe(error)}")
        located.__cause__ = error
        return located

    def place_of_return(self, f: Callable[..., Any], state: State) -> str:
        """Make a finished call again, to see which line it returns from."""
        code, place = code_of(self.function), self.file

        def watch(frame: types.FrameType, event: str, argument: object) -> None:
            nonlocal place
            if event == "return" and frame.f_code is code:
                place = f"{frame.f_code.co_filename}, line {frame.f_lineno}"

        profiler = sys.getprofile()
        sys.setprofile(watch)
        try:
            with suppress(ExactGameError):
                # A new `f`, so that a cache on the function does not answer for it.
                self.run(functools.partial(f), *state)
        finally:
            sys.setprofile(profiler)
        return place
