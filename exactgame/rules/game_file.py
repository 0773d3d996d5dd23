"""A `--game` file, which is the user's own program: running it, and taking its game."""

import ast
import difflib
import importlib
import importlib.util
import math
import numbers
import os
import sys
import types
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.numbers.choice import maximum, minimum
from exactgame.rules.game import Game
from exactgame.rules.guard import Guard
from exactgame.rules.move_names import Names, PossibleNames, is_names

# Loading any of these a second time would break the program that is running.
_NEVER_NEIGHBOURS = {*sys.stdlib_module_names, "__main__", "exactgame", "flint", "numpy", "sympy"}


def load_game(path: PathLike) -> Game:
    """Run the file, and take its `stage` and whichever other parts of a `Game` it has."""
    name = os.fspath(path)
    try:
        source = _as_text(Path(path).read_bytes(), name)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from error
    module = types.ModuleType("__exactgame_game__")
    vars(module).update(__file__=name, __source__=source)
    _give_min_and_max(module)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    tree = Guard(ast.parse, name).run(source, name)
    code = Guard(lambda: compile(tree, name, "exec", dont_inherit=True), name).run()
    with _importing_from(Path(path).resolve().parent):
        Guard(lambda: exec(code, vars(module)), name).run()
    if not hasattr(module, "stage"):
        raise InputError(f"{name} defines no stage; a game file needs def stage(f, x, y)")
    alike = difflib.get_close_matches("closed_form", vars(module), n=1, cutoff=0.8)
    if alike and alike != ["closed_form"] and callable(vars(module)[alike[0]]):
        raise InputError(f"{name} defines {alike[0]} but no closed_form; is that a misspelling?")
    return Game(
        module.stage,
        getattr(module, "closed_form", None),
        Path(path).name,
        rows=_names(module, tree, "rows"),
        columns=_names(module, tree, "columns"),
        answer=getattr(module, "answer", None),
        lemma=getattr(module, "lemma", None),
        endless=_number(getattr(module, "endless", None)),
    )


def _as_text(source: bytes, name: str) -> str:
    """Python reads UTF-8 and declared encodings. PowerShell's `>`, for one, writes neither."""
    with suppress(SyntaxError, UnicodeDecodeError):
        if b"\0" not in source:
            return importlib.util.decode_source(source)
    from exactgame.formats.source import decode

    return decode(source, name)


def _number(found: Any) -> Any:
    """A file may have an `endless` for a purpose of its own, such as a switch or an infinity."""
    is_number = isinstance(found, numbers.Real) and not isinstance(found, bool)
    return found if is_number and -math.inf < found < math.inf else None


def _names(module: types.ModuleType, tree: ast.Module, variable: str) -> Names | None:
    """A file may have a `rows` for a purpose of its own, such as the size of a board."""
    found = getattr(module, variable, None)
    if not is_names(found):
        return None
    is_read = any(
        isinstance(node, ast.Name) and node.id == variable and isinstance(node.ctx, ast.Load)
        for node in ast.walk(tree)
    )
    return PossibleNames(found, warns=not is_read)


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
