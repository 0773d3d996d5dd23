"""The entry point: the list of commands, and how errors become exit statuses."""

import gc
import importlib
import signal
import sys
import traceback
import warnings
from collections.abc import Sequence
from typing import NoReturn

import click

from exactgame import __version__
from exactgame.cli.streams import drop_unwritable_output, guard_streams
from exactgame.errors import ExactGameError
from exactgame.reports.stale import remove_junit_named_in

_COMMANDS = "verify value table explain prove audit check cases plot solve certify"

_BAD_INPUT, _OUR_FAULT = 2, 70
# As a shell reports death by SIGINT and SIGPIPE, so that neither is mistaken for a verdict.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


class _Commands(click.Group):
    """Each command is the `command` of the module with its name, imported when it is needed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS.split()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"exactgame.cli.{cmd_name}").command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="exactgame")
def _exactgame() -> None:
    """Exact-arithmetic verification for zero-sum games.

    Exit status: 0 everything holds; 1 a check failed; 2 bad usage, bad input or a limit.
    """


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    try:
        remove_junit_named_in(arguments)
        # Not click's own main(), which ends a closed pipe with 1, the status of a failed check.
        with _exactgame.make_context("exactgame", list(arguments)) as context:
            _exactgame.invoke(context)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return _BAD_INPUT
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "exactgame"
        return _refuse(f"{error.format_message()}\nSee '{command} --help'.")
    except ExactGameError as error:
        return _refuse(str(error))
    except MemoryError:
        return _refuse("out of memory; ask for fewer states or digits")
    return 0


def _refuse(message: str) -> int:
    click.echo(f"exactgame: {message}", err=True)
    return _BAD_INPUT


class _Terminated(BaseException):
    """Not SystemExit, which is an input error when it comes out of a user's game."""


def _terminate(number: int, frame: object) -> NoReturn:
    raise _Terminated(number)


def _show_warning(message: Warning | str, *place: object, **more: object) -> None:
    click.echo(f"exactgame: {message}", err=True)


def main() -> NoReturn:
    # Imports and tables make many objects, and hardly any cycles. A search of all of a large game's
    # objects would keep Ctrl-C waiting for seconds, so only the young ones are searched.
    gc.set_threshold(100_000, 10, 1_000_000)
    unwound: list[BaseException] = []  # keeps their frames: freeing a large game takes seconds too
    # Unwind on these too, so that child processes and half-written files are cleaned up.
    for stop in signal.Signals:
        if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) is signal.SIG_DFL:
            signal.signal(stop, _terminate)
    guard_streams()
    warnings.showwarning = _show_warning
    try:
        status = run(sys.argv[1:])
        if status != _BAD_INPUT:  # one cause is enough, and it may be this very stream
            sys.stdout.flush()
    except KeyboardInterrupt as stopped:
        unwound.append(stopped)
        click.echo("exactgame: interrupted", err=True)
        status = _INTERRUPTED
    except _Terminated as stopped:
        unwound.append(stopped)
        status = 128 + stopped.args[0]
    except BrokenPipeError:
        status = _PIPE_CLOSED
    except (OSError, ExactGameError) as error:
        status = _refuse(str(error))
    except Exception:  # Python's own status for this is 1, which here is a verdict
        traceback.print_exc()
        status = _OUR_FAULT
    drop_unwritable_output()
    gc.freeze()  # spares the interpreter a last search for cycles
    sys.exit(status)
