"""A recursive game as its author states it: one function, and perhaps a claim about it."""

import difflib
import functools
import importlib
import inspect
import os
import sys
import traceback
import types
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.numbers.enclosure import maximum, minimum
from exactgame.numbers.text import NumberLike, as_spelled

StageFunction: TypeAlias = Callable[..., Any]

# Loading any of these a second time would break the program that is running.
_NEVER_NEIGHBOURS = {*sys.stdlib_module_names, "__main__", "exactgame", "flint", "numpy", "sympy"}


@dataclass(frozen=True)
class Game:
    """`stage(f, *state)` returns a state's value, or the matrix game that is played there.

    `closed_form(f, *state)` returns what the value is claimed to be. In each, `f` gives that
    function's own result at other states.
    """

    stage: StageFunction
    closed_form: StageFunction | None = None
    name: str = "game"

    def __post_init__(self) -> None:
        arity = len(self.coordinates)
        if self.closed_form is not None and len(_parameters(self.closed_form)) != arity:
            raise InputError(
                f"{self.name}: closed_form must take the same state as "
                f"stage(f, {', '.join(self.coordinates)})"
            )

    @property
    def coordinates(self) -> tuple[str, ...]:
        names = _parameters(self.stage)
        if not names:
            raise InputError(
                f"{self.name}: stage must be a function of f and one named parameter for each "
                "coordinate, as in stage(f, x, y)"
            )
        if {"value", "fraction"} & {name.lower() for name in names}:  # a table's other columns
            return tuple(f"x{place}" for place in range(1, len(names) + 1))
        return names

    def with_parameters(self, values: Mapping[str, NumberLike]) -> "Game":
        """The game with other values for those parameters of `stage` that have a default."""
        known, given = _settings(self.stage), {}
        for name, value in values.items():
            if name not in known:
                raise InputError(
                    f"--set {name}: stage has no such parameter with a default; "
                    f"it has {', '.join(known) or 'none'}"
                )
            try:
                number = as_spelled(value)
            except InputError as error:
                raise type(error)(f"--set {name}: {error}") from None
            given[name] = number.numerator if number.denominator == 1 else number

        def bound(function: StageFunction) -> StageFunction:
            taken = {name: given[name] for name in _settings(function) if name in given}
            return functools.partial(function, **taken) if taken else function

        closed_form = self.closed_form and bound(self.closed_form)
        return replace(self, stage=bound(self.stage), closed_form=closed_form)


def _settings(function: StageFunction) -> list[str]:
    parameters = inspect.signature(function).parameters.values()
    return [p.name for p in parameters if p.default is not p.empty]


def _parameters(function: StageFunction) -> tuple[str, ...]:
    """The names after `f`. A parameter with a default is a setting, not a coordinate."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return ()
    required = [p for p in parameters if p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD]
    return tuple(parameter.name for parameter in required[1:])


def load_game(path: PathLike) -> Game:
    """Run the file, which is the user's own program, and take its `stage` and `closed_form`."""
    name = os.fspath(path)
    try:
        source = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from error
    module = types.ModuleType("__exactgame_game__")
    module.__file__ = name
    _give_min_and_max(module)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    try:
        with redirect_stdout(sys.stderr), _importing_from(Path(path).resolve().parent):
            exec(compile(_without_utf16(source), name, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(f"{place_of(error, name)}: {describe(error)}") from error
    if not hasattr(module, "stage"):
        raise InputError(f"{name} defines no stage; a game file needs def stage(f, x, y)")
    alike = difflib.get_close_matches("closed_form", vars(module), n=1, cutoff=0.8)
    if alike and alike != ["closed_form"] and callable(vars(module)[alike[0]]):
        raise InputError(f"{name} defines {alike[0]} but no closed_form; is that a misspelling?")
    return Game(module.stage, getattr(module, "closed_form", None), Path(path).name)


def _without_utf16(source: bytes) -> bytes | str:
    """Python reads any other encoding by itself; this one is what PowerShell's `>` writes."""
    return source.decode("utf-16") if source[:2] in (b"\xff\xfe", b"\xfe\xff") else source


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Let the file import its neighbours afresh, as it would if it were run as a script.

    Python knows a module by its name alone, so another game's `rules.py` must not stand in.
    """

    def take_neighbours() -> dict[str, types.ModuleType]:
        packages = {name.partition(".")[0] for name in sys.modules} - _NEVER_NEIGHBOURS
        near = {
            name
            for name in packages
            if (folder / f"{name}.py").is_file() or any((folder / name).glob("*.py"))
        }
        return {n: sys.modules.pop(n) for n in list(sys.modules) if n.partition(".")[0] in near}

    hidden, writes_no_bytecode = take_neighbours(), sys.dont_write_bytecode
    sys.path.insert(0, str(folder))
    sys.dont_write_bytecode = True  # it would go stale unnoticed within the same second
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        sys.dont_write_bytecode = writes_no_bytecode
        for module in take_neighbours().values():
            _give_min_and_max(module)
        sys.modules.update(hidden)


def _give_min_and_max(module: types.ModuleType) -> None:
    """The built-in ones compare, which overlapping enclosures cannot do."""
    vars(module).setdefault("min", minimum)
    vars(module).setdefault("max", maximum)


def code_of(function: Any) -> types.CodeType | None:
    """The user's own code, behind any decorator, `partial` or callable object."""
    while isinstance(function := inspect.unwrap(function), functools.partial):
        function = function.func
    return getattr(function, "__code__", None) or getattr(function.__call__, "__code__", None)


def place_of(error: BaseException, filename: str) -> str:
    """The last line of the user's file that the error passed through."""
    lines = [
        line
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == filename
    ]
    if isinstance(error, SyntaxError) and error.filename == filename and error.lineno:
        lines.append(error.lineno)
    return f"{filename}, line {lines[-1]}" if lines else filename


def describe(error: BaseException) -> str:
    detail = error.msg if isinstance(error, SyntaxError) else str(error)
    text = f"{type(error).__name__}: {' '.join(detail.split())}".removesuffix(": ")
    text = text if len(text) <= 300 else text[:297] + "..."
    if isinstance(error, TypeError) and ("Enclosure" in text or "Rational instance" in text):
        return (
            f"{text}\nWhat f returns is no float and no Fraction. Calculate with it directly, as "
            "in f(n - 1) / 2, and keep it in lists."
        )
    return text
